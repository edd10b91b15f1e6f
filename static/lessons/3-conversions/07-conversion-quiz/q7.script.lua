local reply = redis.call('SET', KEYS[1], 'on')
return reply == 'OK'
