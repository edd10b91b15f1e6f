local page = redis.call('SCAN', ARGV[1], 'MATCH', ARGV[2], 'COUNT', 100)
local cursor, names = page[1], page[2]
return {cursor, #names}
