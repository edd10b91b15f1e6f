local results = {}
for i, key in ipairs(KEYS) do
  local reply = redis.pcall('INCR', key)
  if type(reply) == 'table' and reply.err then
    reply = 'skipped'
  end
  results[i] = reply
end
return results
