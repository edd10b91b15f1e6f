local time, tenths = tonumber(ARGV[1]), tonumber(ARGV[2])
local record = struct.pack('>I4h', time, tenths)
return redis.call('APPEND', KEYS[1], record)
