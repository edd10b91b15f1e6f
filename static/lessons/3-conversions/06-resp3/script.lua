local product = redis.call('HGETALL', KEYS[1])
local price = tonumber(product.price) or 0
return price * tonumber(ARGV[1])
