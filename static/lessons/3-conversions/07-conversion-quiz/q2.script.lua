return {1, 'two', nil, 4}
