local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local total, duration = positive_integer(ARGV[1]), positive_integer(ARGV[2])
if not (#KEYS == 1 and total and duration) then
  return redis.error_reply('ERR usage: sale , total seconds')
end

if redis.call('EXISTS', KEYS[1]) == 1 then
  return 0
end
redis.call('HSET', KEYS[1], 'total', total, 'sold', 0)
redis.call('EXPIRE', KEYS[1], duration)
return 1
