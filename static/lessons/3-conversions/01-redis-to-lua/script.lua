local kind = redis.call('TYPE', KEYS[1])
if kind == 'list' then
  return redis.call('LLEN', KEYS[1])
end
return -1
