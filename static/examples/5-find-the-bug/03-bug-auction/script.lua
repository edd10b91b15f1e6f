local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local bidder, bid = ARGV[1], ARGV[2]
if not (#KEYS == 1 and positive_integer(bid)) then
  return redis.error_reply('ERR usage: lot , bidder bid')
end

local highest = redis.call('HGET', KEYS[1], 'bid') or '0'
if bid <= highest then
  return 0
end
redis.call('HSET', KEYS[1], 'bid', bid, 'bidder', bidder)
return 1
