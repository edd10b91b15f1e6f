local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local item, quantity = ARGV[1], positive_integer(ARGV[2])
local limit, ttl = positive_integer(ARGV[3]), positive_integer(ARGV[4])
if not (#KEYS == 1 and item ~= '' and quantity and limit and ttl) then
  return redis.error_reply('ERR usage: cart , item quantity limit ttl_seconds')
end

local held = tonumber(redis.call('HGET', KEYS[1], item) or 0)
if not held then
  return redis.error_reply('ERR the stored quantity is not a number')
end
if held + quantity > limit then
  return {0, held}
end

held = redis.call('HINCRBY', KEYS[1], item, quantity)
redis.call('EXPIRE', KEYS[1], ttl)
return {1, held}
