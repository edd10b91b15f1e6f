local bids = redis.call('LRANGE', KEYS[1], 1, -1)
local best = 0

for i = 1, #bids - 1 do
  local bid = tonumber(bids[i])
  if bid > best then
    best = bid
  end
end
return best
