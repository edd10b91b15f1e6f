local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local from, to, amount = KEYS[1], KEYS[2], positive_integer(ARGV[1])
if not (#KEYS == 2 and amount) then
  return redis.error_reply('ERR usage: from to , amount')
end

if tonumber(redis.call('HGET', from, 'points') or 0) < amount then
  return redis.error_reply('ERR too few points')
end
local left = redis.call('HINCRBY', from, 'points', -amount)
if redis.call('HGET', to, 'state') ~= 'open' then
  return redis.error_reply('ERR the receiving account is not open')
end
redis.call('HINCRBY', to, 'points', amount)
return left
