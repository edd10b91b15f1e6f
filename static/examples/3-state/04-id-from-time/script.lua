if not (#KEYS == 1) then
  return redis.error_reply('ERR usage: last_id')
end

local last = tonumber(redis.call('GET', KEYS[1]) or 0)
if not last then
  return redis.error_reply('ERR the last id is not a number')
end

local time = redis.call('TIME')
local micros = tonumber(time[1]) * 1000000 + tonumber(time[2])
-- The clock can repeat a reading, or be set back.
local next_id = math.max(micros, last + 1)
if next_id >= 2 ^ 53 then
  return redis.error_reply('ERR ids are exhausted')
end

-- tostring would keep 14 digits of the 16.
local id = string.format('%.0f', next_id)
redis.call('SET', KEYS[1], id)
return id
