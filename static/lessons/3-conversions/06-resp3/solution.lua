redis.setresp(3)
local product = redis.call('HGETALL', KEYS[1]).map
local price = tonumber(product.price) or 0
return {double = price * tonumber(ARGV[1])}
