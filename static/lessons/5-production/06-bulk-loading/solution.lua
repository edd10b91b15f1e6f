local lines = {'*' .. #ARGV}
for _, word in ipairs(ARGV) do
  table.insert(lines, '$' .. #word)
  table.insert(lines, word)
end
return table.concat(lines, '\r\n') .. '\r\n'
