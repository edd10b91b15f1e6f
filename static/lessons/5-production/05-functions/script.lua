#!lua name=counters

local function add(keys, args)
  return redis.call('INCRBY', KEYS[1], ARGV[1])
end

local function peek(keys)
  return tonumber(redis.call('GET', keys[1]) or 0)
end

redis.register_function('counter_add', add)
redis.register_function('counter_peek', peek)
