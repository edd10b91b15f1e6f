local total = 0

for _, key in ipairs(KEYS) do
  local views = redis.call('GET', key) or '0'
  total = total + tonumber(views)
end

return total
