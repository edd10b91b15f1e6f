local expected, replacement = ARGV[1], ARGV[2]
if not (#KEYS == 1 and #ARGV == 2) then
  return redis.error_reply('ERR usage: key , expected replacement')
end

local current = redis.call('GET', KEYS[1])
if current ~= expected then
  -- A missing key is false here, and nil in the reply.
  return {0, current}
end
redis.call('SET', KEYS[1], replacement, 'KEEPTTL')
return {1, replacement}
