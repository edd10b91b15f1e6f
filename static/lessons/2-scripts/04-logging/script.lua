local stock = redis.call('GET', KEYS[1])
redis.log(redis.LOG_DEBUG, 'stock is', tostring(stock))

if not stock then
  redis.log(redis.LOG_WARNING, 'no such product:', KEYS[1])
  return 0
end
if tonumber(stock) < 1 then
  return 0
end

local left = redis.call('DECR', KEYS[1])
redis.log(redis.LOG_VERBOSE, 'sold one, leaving', left)
if left == 0 then
  redis.log(redis.LOG_NOTICE, 'sold out:', KEYS[1])
end
return 1
