local from = redis.call('DECRBY', KEYS[1], ARGV[1])
local to = redis.call('INCRBY', KEYS[2], ARGV[1])

return {from, to}
