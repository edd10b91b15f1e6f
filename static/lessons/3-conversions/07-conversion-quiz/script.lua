return tonumber(ARGV[1]) / 2
