local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local code, lifetime_ms = ARGV[1], positive_integer(ARGV[2])
if not (#KEYS == 1 and lifetime_ms) then
  return redis.error_reply('ERR usage: login , code lifetime_ms')
end

if redis.call('EXISTS', KEYS[1]) == 1 then
  return 0
end
redis.call('HSET', KEYS[1], 'code', code, 'attempts', 0)
redis.call('EXPIRE', KEYS[1], lifetime_ms)
return 1
