local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local quantity = positive_integer(ARGV[1])
if not (#KEYS == 1 and quantity) then
  return redis.error_reply('ERR usage: stock , quantity')
end

local stock = tonumber(redis.call('GET', KEYS[1]) or 0)
if not stock then
  return redis.error_reply('ERR the stock is not a number')
end
if stock < quantity then
  return {0, stock}
end
return {1, redis.call('DECRBY', KEYS[1], quantity)}
