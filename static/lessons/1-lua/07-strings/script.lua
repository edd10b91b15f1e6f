local region, number = string.match(ARGV[1], '^(%a+):(%d+)$')

return region .. '-' .. number
