local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local prefix, ttl = ARGV[1], positive_integer(ARGV[2])
local last_serial = 999999
if not (#KEYS == 1 and ttl and prefix ~= '') then
  return redis.error_reply('ERR usage: counter , prefix ttl_seconds')
end

if (tonumber(redis.call('GET', KEYS[1])) or 0) >= last_serial then
  return redis.error_reply('ERR ids are exhausted for this prefix')
end

local serial = redis.call('INCR', KEYS[1])
redis.call('EXPIRE', KEYS[1], ttl, 'NX')
return prefix .. string.format('%06d', serial)
