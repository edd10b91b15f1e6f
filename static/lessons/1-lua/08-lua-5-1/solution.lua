local waiting = redis.call('RPUSH', KEYS[1], unpack(ARGV))

return math.floor(waiting / 3)
