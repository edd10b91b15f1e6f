local limit = tonumber(ARGV[1])
local window = tonumber(ARGV[2])
if not limit or not window or window < 1 or window % 1 ~= 0 then
  return redis.error_reply('ERR expected a limit and a window in whole seconds')
end

local count = redis.call('INCR', KEYS[1])
redis.call('EXPIRE', KEYS[1], window, 'NX')

if count > limit then
  return 0
end
return 1
