local user = ARGV[1]
if not (#KEYS == 2 and user) then
  return redis.error_reply('ERR usage: codes claimed , user')
end

if redis.call('SISMEMBER', KEYS[2], user) then
  return {'already'}
end
local code = redis.call('LPOP', KEYS[1])
if not code then
  return {'empty'}
end
redis.call('SADD', KEYS[2], user)
return {'won', code}
