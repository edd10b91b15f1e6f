local product = cjson.decode(ARGV[1])
local title = product.label
if title == nil or title == cjson.null then
  title = product.name
end
return cjson.encode({title = title})
