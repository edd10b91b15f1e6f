local granted = tonumber(redis.call('HGET', KEYS[1], ARGV[1]) or 0)
local wanted = tonumber(ARGV[2])
if bit.band(granted, wanted) then
  return 1
end
return 0
