local stock = redis.call('GET', KEYS[1]) or '0'
local wanted = ARGV[1]

if stock < wanted then
  return 'too few'
else
  return 'enough'
end
