redis.setresp(3)
return redis.call('GET', KEYS[1]) == nil
