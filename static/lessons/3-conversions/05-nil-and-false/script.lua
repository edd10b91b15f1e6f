local counts = {}
for i, value in ipairs(redis.call('MGET', KEYS[1], KEYS[2], KEYS[3])) do
  counts[i] = tonumber(value)
end
return counts
