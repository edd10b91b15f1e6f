local function discounted(price)
  if price >= 100 then
    return price - 10
  end
  return price
end

local amount = discounted(tonumber(ARGV[1]))
return redis.call('INCRBY', KEYS[1], amount)
