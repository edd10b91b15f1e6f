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

local ok, earlier = pcall(cjson.decode, redis.call('GET', KEYS[1]) or '[]')
if not ok or type(earlier) ~= 'table' or (#earlier == 0 and next(earlier)) then
  return redis.error_reply('ERR the timeline is not a JSON array')
end

-- cjson keeps 14 digits, enough for milliseconds but not microseconds.
local visits = {{now, page}}
for i = 1, math.min(#earlier, keep - 1) do
  visits[i + 1] = earlier[i]
end
redis.call('SET', KEYS[1], cjson.encode(visits), 'EX', ttl)
return #visits
