local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local entry, loader = KEYS[1], KEYS[2]
local token, value, ttl = ARGV[1], ARGV[2], positive_integer(ARGV[3])
if not (#KEYS == 2 and ttl) then
  return redis.error_reply('ERR usage: entry loader , token value ttl_seconds')
end

if redis.call('GET', loader) ~= token then
  return 0
end
redis.call('SET', entry, value, 'EX', ttl)
redis.call('DEL', loader)
return 1
