return {true, false, 0}
