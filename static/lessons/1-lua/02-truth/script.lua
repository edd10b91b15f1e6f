local member = redis.call('SISMEMBER', KEYS[1], ARGV[1])

if member then
  return 'allowed'
end
return 'denied'
