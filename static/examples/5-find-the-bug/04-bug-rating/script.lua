local stars = ARGV[1]
if not (#KEYS == 1 and stars and stars:match('^[1-5]$')) then
  return redis.error_reply('ERR usage: rating , stars')
end

local total = redis.call('HINCRBY', KEYS[1], 'total', stars)
local votes = redis.call('HINCRBY', KEYS[1], 'votes', 1)
return total / votes
