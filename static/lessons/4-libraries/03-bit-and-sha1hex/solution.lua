local granted = tonumber(redis.call('HGET', KEYS[1], redis.sha1hex(ARGV[1])) or 0)
local wanted = tonumber(ARGV[2])
if bit.band(granted, wanted) == wanted then
  return 1
end
return 0
