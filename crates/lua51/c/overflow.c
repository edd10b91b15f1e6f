/* What a stack overflow leaves behind. */
#define LUA_CORE

#include "lua.h"

#include "lstate.h"

/* The array of calls only doubles and halves, until an overflow trims it to the limit. */
int evalpad_hasoverflowed(lua_State *L) { return (L->size_ci & (L->size_ci - 1)) != 0; }
