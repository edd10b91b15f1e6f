local stream, group, consumer, id = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
if not (#KEYS == 1 and id and id:match('^%d+%-%d+$')) then
  return redis.error_reply('ERR usage: stream , group consumer id')
end

if #redis.call('XPENDING', stream, group, id, id, 1, consumer) == 0 then
  return 0
end
redis.call('XACK', stream, group, id)
redis.call('XDEL', stream, id)
return 1
