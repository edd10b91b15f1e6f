local price = tonumber(ARGV[1])
local quantity = tonumber(ARGV[2])

return price * quantity
