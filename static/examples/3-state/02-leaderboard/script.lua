local player, score = ARGV[1], tonumber(ARGV[2] or '')
-- The range also keeps out inf and nan, which tonumber accepts.
if not (#KEYS == 1 and player ~= '' and score and math.abs(score) < 2 ^ 53) then
  return redis.error_reply('ERR usage: board , player score')
end

local improved = redis.call('ZADD', KEYS[1], 'GT', 'CH', score, player)
local best = redis.call('ZSCORE', KEYS[1], player)
local ahead = redis.call('ZCOUNT', KEYS[1], '(' .. best, '+inf')
-- The score stays a string: a returned number would lose its fraction.
return {improved, best, ahead + 1}
