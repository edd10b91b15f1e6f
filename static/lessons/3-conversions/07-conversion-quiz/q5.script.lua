redis.call('SET', KEYS[1], 10)
return redis.call('GET', KEYS[1])
