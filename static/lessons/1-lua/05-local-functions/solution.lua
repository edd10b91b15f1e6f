local function clamp(value, low, high)
  return math.max(low, math.min(value, high))
end

local page = clamp(tonumber(ARGV[1]), 1, 50)
local size = clamp(tonumber(ARGV[2]), 10, 100)
return {page, size}
