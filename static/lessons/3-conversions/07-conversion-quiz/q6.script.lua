return type(redis.call('GET', KEYS[1]))
