local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local stream, group, consumer = KEYS[1], ARGV[1], ARGV[2]
local timeout = positive_integer(ARGV[3])
if not (#KEYS == 1 and timeout and consumer ~= '') then
  return redis.error_reply('ERR usage: stream , group consumer timeout_ms')
end

-- Abandoned jobs come first, so that new ones can't starve them.
local overdue = redis.call('XPENDING', stream, group, 'IDLE', timeout, '-', '+', 10)
for _, pending in ipairs(overdue) do
  local id, deliveries = pending[1], pending[4]
  -- XCLAIM gives nothing for an entry that has been deleted.
  local entry = redis.call('XCLAIM', stream, group, consumer, timeout, id)[1]
  if entry then
    return {id, deliveries + 1, entry[2]}
  end
end

local fresh = redis.call('XREADGROUP', 'GROUP', group, consumer, 'COUNT', 1, 'STREAMS', stream, '>')
if not fresh then
  return {}
end
local entry = fresh[1][2][1]
return {entry[1], 1, entry[2]}
