local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local queue, receipt = KEYS[1], KEYS[2]
local job, max_length, ttl = ARGV[1], positive_integer(ARGV[2]), positive_integer(ARGV[3])
if not (#KEYS == 2 and max_length and ttl) then
  return redis.error_reply('ERR usage: queue receipt , job max_length receipt_seconds')
end

local length = redis.call('LLEN', queue)
if redis.call('EXISTS', receipt) == 1 then
  return {'duplicate', length}
end
if length >= max_length then
  return {'full', length}
end

length = redis.call('RPUSH', queue, job)
redis.call('SET', receipt, 1, 'EX', ttl)
return {'queued', length}
