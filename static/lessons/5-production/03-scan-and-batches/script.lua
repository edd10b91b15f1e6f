local expired = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE')
return redis.call('ZREM', KEYS[1], unpack(expired))
