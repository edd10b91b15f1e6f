local stock = tonumber(redis.call('GET', KEYS[1]) or '0')
local wanted = tonumber(ARGV[1])

if stock == 0 then
  return 'sold out'
elseif stock < wanted then
  return 'too few'
else
  return 'enough'
end
