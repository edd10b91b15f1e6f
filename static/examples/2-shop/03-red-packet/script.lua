local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local shares, claims = KEYS[1], KEYS[2]
local user, keep = ARGV[1], positive_integer(ARGV[2])
if not (#KEYS == 2 and keep and user ~= '') then
  return redis.error_reply('ERR usage: shares claims , user keep_seconds')
end

local earlier = redis.call('HGET', claims, user)
if earlier then
  return {'already', earlier}
end

local lifetime = redis.call('PTTL', shares)
local share = redis.call('LPOP', shares)
if not share then
  return {'empty', '0'}
end
redis.call('HSET', claims, user, share)
-- Claims must outlive the shares, or a user could claim again.
if lifetime >= 0 then
  redis.call('PEXPIRE', claims, lifetime + keep * 1000)
end
return {'won', share}
