if not (#KEYS == 1 and #ARGV == 1) then
  return redis.error_reply('ERR usage: lock , token')
end

if redis.call('GET', KEYS[1]) ~= ARGV[1] then
  return 0
end
return redis.call('DEL', KEYS[1])
