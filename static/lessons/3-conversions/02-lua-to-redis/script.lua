local name = redis.call('HGET', KEYS[1], 'name')
local left = redis.call('HINCRBY', KEYS[1], 'stock', -tonumber(ARGV[1]))
return {name = name, left = left}
