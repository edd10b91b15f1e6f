local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local item, max_length = ARGV[1], positive_integer(ARGV[2])
if not (#KEYS == 1 and max_length) then
  return redis.error_reply('ERR usage: list , item max_length')
end

-- LPOS gives false for an absent item. Position 0 is true in Lua.
local position = redis.call('LPOS', KEYS[1], item)
if position then
  return {'present', position}
end

local length = redis.call('LLEN', KEYS[1])
if length >= max_length then
  return {'full', length}
end
redis.call('RPUSH', KEYS[1], item)
return {'added', length}
