local bids = redis.call('LRANGE', KEYS[1], 0, -1)
local best = 0

for i = 1, #bids do
  local bid = tonumber(bids[i])
  if bid > best then
    best = bid
  end
end
return best
