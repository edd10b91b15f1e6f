redis.call('INCR', KEYS[1])
local id = redis.call('GET', KEYS[1])
local total = tonumber(redis.call('INCRBYFLOAT', KEYS[2], ARGV[1]))
return {id, string.format('%.2f', total)}
