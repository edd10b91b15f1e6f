local function unix_ms(text)
  return text and #text == 13 and text:match('^[1-9]%d*$') and tonumber(text)
end

local delayed, ready, now = KEYS[1], KEYS[2], unix_ms(ARGV[1])
if not (#KEYS == 2 and now) then
  return redis.error_reply('ERR usage: delayed ready , now_ms')
end

local due = redis.call('ZRANGE', delayed, '-inf', now, 'BYSCORE', 'LIMIT', 0, 100)
redis.call('RPUSH', ready, unpack(due))
redis.call('ZREM', delayed, unpack(due))
return #due
