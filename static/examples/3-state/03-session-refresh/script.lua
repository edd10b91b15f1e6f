local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local function unix_ms(text)
  return text and #text == 13 and text:match('^[1-9]%d*$') and tonumber(text)
end

local session, online = KEYS[1], KEYS[2]
local ttl, now = positive_integer(ARGV[1]), unix_ms(ARGV[2])
if not (#KEYS == 2 and ttl and now) then
  return redis.error_reply('ERR usage: session online , ttl_seconds now_ms')
end

local user = redis.call('GET', session)
if user then
  -- GT: another session of this user may last longer.
  redis.call('ZADD', online, 'GT', now + ttl * 1000, user)
  redis.call('EXPIRE', session, ttl)
end

-- A bounded sweep keeps the call short after many users have left.
local lapsed = redis.call('ZCOUNT', online, '-inf', now)
if lapsed > 0 then
  redis.call('ZREMRANGEBYRANK', online, 0, math.min(lapsed, 100) - 1)
end
return {user and 1 or 0, redis.call('ZCOUNT', online, now + 1, '+inf')}
