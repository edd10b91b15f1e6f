local wanted = tonumber(ARGV[1])
local stock = tonumber(redis.call('GET', KEYS[1])) or 0
if stock < 1 then
  return 'sold out'
end
return redis.call('DECRBY', KEYS[1], wanted)
