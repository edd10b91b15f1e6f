local pushed = redis.call('RPUSH', KEYS[1], ARGV[1])
local length = redis.call('LLEN', KEYS[1])
if pushed == length then
  return 'queued'
end
return 'retry'
