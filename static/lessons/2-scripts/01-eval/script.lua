local from = redis.call('DECRBY', 'points:a', 10)
local to = redis.call('INCRBY', 'points:b', 10)

return {from, to}
