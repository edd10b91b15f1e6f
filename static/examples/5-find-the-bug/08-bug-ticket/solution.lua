local agent = ARGV[1]
if not (#KEYS == 1 and agent) then
  return redis.error_reply('ERR usage: ticket , agent')
end

local stored = redis.call('GET', KEYS[1])
if not stored then
  return 'missing'
end
local ticket = cjson.decode(stored)
if ticket.owner ~= nil and ticket.owner ~= cjson.null then
  return 'taken'
end
ticket.owner = agent
-- evalpad: allow json-empty-array (tickets hold no arrays)
redis.call('SET', KEYS[1], cjson.encode(ticket), 'KEEPTTL')
return 'assigned'
