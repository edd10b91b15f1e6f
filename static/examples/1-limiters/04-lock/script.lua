local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local token, lease = ARGV[1], positive_integer(ARGV[2])
if not (#KEYS == 1 and lease and token ~= '') then
  return redis.error_reply('ERR usage: lock , token lease_ms')
end

local owner = redis.call('GET', KEYS[1])
if owner and owner ~= token then
  return 0
end
-- The owner may ask again, as it will after losing a reply.
redis.call('SET', KEYS[1], token, 'PX', lease)
return 1
