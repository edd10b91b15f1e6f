if #KEYS ~= 1 or #ARGV ~= 1 then
  return redis.error_reply('ERR needs 1 key and 1 argument, got ' .. #KEYS .. ' and ' .. #ARGV)
end
return redis.call('DECRBY', KEYS[1], ARGV[1])
