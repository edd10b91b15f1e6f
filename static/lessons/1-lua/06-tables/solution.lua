local flat = redis.call('HGETALL', KEYS[1])
local prices = {}
for i = 1, #flat, 2 do
  prices[flat[i]] = flat[i + 1]
end

local found = {}
for _, item in ipairs(ARGV) do
  found[#found + 1] = prices[item] or 'unknown'
end
return found
