local amount = tonumber(ARGV[1])

local left = redis.call('DECRBY', KEYS[1], amount)
if left < 0 then
  return redis.error_reply('FUNDS not enough points')
end

redis.call('INCRBY', KEYS[2], amount)
return left
