local price = tonumber(ARGV[1])
local quantity = tonumber(ARGV[2])
local fee = tonumber(ARGV[3])

return price * quantity + fee
