local count = tonumber(redis.call('GET', KEYS[1]) or 0)
if count >= tonumber(ARGV[1]) then
  return count
end
return redis.call('INCR', KEYS[1])
