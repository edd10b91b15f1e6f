local seat, user = ARGV[1], ARGV[2]
if not (#KEYS == 1 and user) then
  return redis.error_reply('ERR usage: seats , seat user')
end

local holder = redis.call('HGET', KEYS[1], seat)
if not holder then
  redis.call('HSET', KEYS[1], seat, user)
  return 'booked'
end
return holder == user and 'yours' or 'taken'
