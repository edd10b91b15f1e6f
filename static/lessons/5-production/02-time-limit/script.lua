local count = tonumber(ARGV[1])
local issued = redis.call('LLEN', KEYS[1])
for number = issued + 1, issued + count do
  redis.call('RPUSH', KEYS[1], number)
end
return issued + count
