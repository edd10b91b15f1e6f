local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local function unix_ms(text)
  return text and #text == 13 and text:match('^[1-9]%d*$') and tonumber(text)
end

local limit, window = positive_integer(ARGV[1]), positive_integer(ARGV[2])
local now = unix_ms(ARGV[3])
if not (#KEYS == 1 and limit and window and now) then
  return redis.error_reply('ERR usage: log , limit window_ms now_ms')
end

redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - window)
local used = redis.call('ZCARD', KEYS[1])
if used >= limit then
  -- There is room again once this entry has left the window.
  local entry = redis.call('ZRANGE', KEYS[1], -limit, -limit, 'WITHSCORES')
  return {0, tonumber(entry[2]) + window - now}
end

-- Requests of one millisecond each need a member of their own.
local serial = used
while redis.call('ZADD', KEYS[1], 'NX', now, ARGV[3] .. ':' .. serial) == 0 do
  serial = serial + 1
end
redis.call('PEXPIRE', KEYS[1], window)
return {1, limit - used - 1}
