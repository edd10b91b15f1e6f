local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local lease = positive_integer(ARGV[2])
if not (#KEYS == 1 and lease) then
  return redis.error_reply('ERR usage: lock , token lease_ms')
end

if redis.call('GET', KEYS[1]) ~= ARGV[1] then
  return 0
end
return redis.call('PEXPIRE', KEYS[1], lease)
