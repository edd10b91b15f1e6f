local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local entry, loader = KEYS[1], KEYS[2]
local token, lease = ARGV[1], positive_integer(ARGV[2])
if not (#KEYS == 2 and lease and token ~= '') then
  return redis.error_reply('ERR usage: entry loader , token lease_ms')
end

local value = redis.call('GET', entry)
if value then
  return {'hit', value}
end
if redis.call('SET', loader, token, 'NX', 'PX', lease) then
  return {'load'}
end
return {'wait'}
