local member = redis.call('SISMEMBER', KEYS[1], ARGV[1])

if member == 1 then
  return 'allowed'
end
return 'denied'
