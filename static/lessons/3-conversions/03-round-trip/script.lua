local count = redis.call('GET', KEYS[1]) or 0
if tonumber(count) >= tonumber(ARGV[1]) then
  return count
end
return redis.call('INCR', KEYS[1])
