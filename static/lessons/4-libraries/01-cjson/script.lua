local product = cjson.decode(ARGV[1])
local title = product.label or product.name
return {title = title}
