local total = 0

local views = redis.call('GET', KEYS[1]) or '0'
total = total + tonumber(views)

return total
