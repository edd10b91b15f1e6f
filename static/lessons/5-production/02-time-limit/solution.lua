local count = tonumber(ARGV[1])
if count > 1000 then
  return redis.error_reply('ERR at most 1000 tickets')
end
local issued = redis.call('LLEN', KEYS[1])
for number = issued + 1, issued + count do
  redis.call('RPUSH', KEYS[1], number)
end
return issued + count
