local kind = redis.call('TYPE', KEYS[1])
if kind.ok == 'list' then
  return redis.call('LLEN', KEYS[1])
end
return -1
