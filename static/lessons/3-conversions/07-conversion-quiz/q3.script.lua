return {name = 'pen', stock = 3}
