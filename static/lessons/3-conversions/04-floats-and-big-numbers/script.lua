local id = redis.call('INCR', KEYS[1])
local total = tonumber(redis.call('INCRBYFLOAT', KEYS[2], ARGV[1]))
return {id, total}
