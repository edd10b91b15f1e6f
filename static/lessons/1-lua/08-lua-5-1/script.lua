local waiting = redis.call('RPUSH', KEYS[1], table.unpack(ARGV))

return waiting // 3
