/* Included into lapi.c. Nearly every index is a plain one, and finding its slot is worth no call. */
static TValue *unusual_slot(lua_State *L, int idx);

static inline TValue *index2adr(lua_State *L, int idx) {
  if (idx > 0 && idx <= L->top - L->base) return L->base + (idx - 1);
  if (idx < 0 && idx > LUA_REGISTRYINDEX && -idx <= L->top - L->base) return L->top + idx;
  return unusual_slot(L, idx);
}

#define in_array(table, position) ((unsigned)(position) - 1 < (unsigned)(table)->sizearray)
