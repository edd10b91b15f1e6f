local time, tenths = tonumber(ARGV[1]), tonumber(ARGV[2])
local record = cmsgpack.pack({time, tenths})
return redis.call('APPEND', KEYS[1], record)
