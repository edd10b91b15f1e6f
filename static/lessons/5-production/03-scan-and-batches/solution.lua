local expired = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[2])
if #expired == 0 then
  return 0
end
return redis.call('ZREM', KEYS[1], unpack(expired))
