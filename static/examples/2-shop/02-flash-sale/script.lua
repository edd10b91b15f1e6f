local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local quantity = positive_integer(ARGV[1])
if not (#KEYS == 1 and quantity) then
  return redis.error_reply('ERR usage: sale , quantity')
end

local sale = redis.call('HMGET', KEYS[1], 'total', 'sold')
local total, sold = tonumber(sale[1]), tonumber(sale[2])
if not (total and sold) then
  return {'closed', 0}
end
if sold + quantity > total then
  return {'short', total - sold}
end
return {'sold', total - redis.call('HINCRBY', KEYS[1], 'sold', quantity)}
