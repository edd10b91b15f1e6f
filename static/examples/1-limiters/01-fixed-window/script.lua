local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local limit, window = positive_integer(ARGV[1]), positive_integer(ARGV[2])
if not (#KEYS == 1 and limit and window) then
  return redis.error_reply('ERR usage: counter , limit window_seconds')
end

local used = redis.call('INCR', KEYS[1])
-- NX: later requests don't push the window's end back.
redis.call('EXPIRE', KEYS[1], window, 'NX')

if used > limit then
  return {0, math.max(1, math.ceil(redis.call('PTTL', KEYS[1]) / 1000))}
end
return {1, limit - used}
