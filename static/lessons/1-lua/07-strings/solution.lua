local region, number = string.match(ARGV[1], '^(%a+):(%d+)$')
if not region then
  return 'invalid'
end

return string.format('%s-%05d', string.upper(region), tonumber(number))
