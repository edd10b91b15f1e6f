local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local function unix_ms(text)
  return text and #text == 13 and text:match('^[1-9]%d*$') and tonumber(text)
end

local page, now = ARGV[1], unix_ms(ARGV[2])
local keep, ttl = positive_integer(ARGV[3]), positive_integer(ARGV[4])
if not (#KEYS == 1 and page ~= '' and now and keep and ttl) then
  return redis.error_reply('ERR usage: timeline , page now_ms keep ttl_seconds')
end

local length = redis.call('LPUSH', KEYS[1], cjson.encode({now, page}))
redis.call('LTRIM', KEYS[1], 0, keep - 1)
redis.call('EXPIRE', KEYS[1], ttl)
return math.min(length, keep)
