local prices = redis.call('HGETALL', KEYS[1])

local found = {}
for _, item in ipairs(ARGV) do
  found[#found + 1] = prices[item] or 'unknown'
end
return found
