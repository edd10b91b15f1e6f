local results = {}
for i, key in ipairs(KEYS) do
  local reply = redis.call('INCR', key)
  results[i] = reply
end
return results
