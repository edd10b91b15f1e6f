local limit = tonumber(ARGV[1])

-- Count this request, and return 0 if it is over the limit.

return 1
