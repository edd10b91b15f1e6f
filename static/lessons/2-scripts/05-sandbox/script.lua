function discounted(price)
  if price >= 100 then
    return pirce - 10
  end
  return price
end

amount = discounted(tonumber(ARGV[1]))
return redis.call('INCRBY', KEYS[1], amount)
