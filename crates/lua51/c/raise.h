/* Included into ldo.c. A browser takes microseconds to throw. So when only Lua functions lie between a C
 * function and the `pcall` that will catch its error, the error goes there by returning, as a yield does. */

/* Called by `lua_pcall`, just before its call. Any C code that calls Lua from then on raises `nCcalls` further. */
void evalpad_protecting(lua_State *L) { L->errorJmp->directcalls = L->nCcalls + 1; }

/* Like `lua_error`, but a C function must return the result at once. Not for hooks. */
int evalpad_raise(lua_State *L) {
  if (L->errfunc != 0 || !L->errorJmp || L->errorJmp->directcalls != L->nCcalls) return lua_error(L);
  G(L)->evalpad.hosted = 0;
  L->errorJmp->status = LUA_ERRRUN;
  return -1;
}

#define is_raising(L) ((L)->errorJmp && (L)->errorJmp->status != 0)
