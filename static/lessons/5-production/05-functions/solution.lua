#!lua name=counters

local function add(keys, args)
  return redis.call('INCRBY', keys[1], args[1])
end

local function peek(keys)
  return tonumber(redis.call('GET', keys[1]) or 0)
end

redis.register_function('counter_add', add)
redis.register_function{
  function_name = 'counter_peek',
  callback = peek,
  flags = {'no-writes'},
}
