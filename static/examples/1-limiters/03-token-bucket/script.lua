local function positive_integer(text)
  return text and #text <= 9 and text:match('^[1-9]%d*$') and tonumber(text)
end

local function unix_ms(text)
  return text and #text == 13 and text:match('^[1-9]%d*$') and tonumber(text)
end

local capacity, interval = positive_integer(ARGV[1]), positive_integer(ARGV[2])
local cost, now = positive_integer(ARGV[3]), unix_ms(ARGV[4])
if not (#KEYS == 1 and capacity and interval and cost and now) then
  return redis.error_reply('ERR usage: bucket , capacity ms_per_token cost now_ms')
end
if cost > capacity or capacity * interval > 1e12 then
  return redis.error_reply('ERR cost exceeds capacity, or the refill takes decades')
end

local state = redis.call('HMGET', KEYS[1], 'tokens', 'refilled_at')
local tokens = tonumber(state[1]) or capacity
local refilled_at = tonumber(state[2]) or now

-- Advance by whole tokens only, so that time towards the next one is kept.
local earned = math.floor(math.max(0, now - refilled_at) / interval)
tokens = math.min(capacity, tokens + earned)
refilled_at = refilled_at + earned * interval
if tokens == capacity then
  refilled_at = math.max(refilled_at, now)
end

if tokens < cost then
  return {0, refilled_at + (cost - tokens) * interval - now}
end
redis.call('HSET', KEYS[1], 'tokens', tokens - cost, 'refilled_at', refilled_at)
-- By then the bucket is full, which is what a missing key means.
redis.call('PEXPIRE', KEYS[1], capacity * interval)
return {1, tokens - cost}
