/* The interpreter's short cuts for tables. interpreter.h includes this file. */

/* The value of a string key, which may be nil, or null if the key isn't there. */
evalpad_inline TValue *named_slot(Table *table, const TString *name) {
  for (Node *node = gnode(table, lmod(name->tsv.hash, sizenode(table))); node; node = gnext(node))
    if (ttisstring(gkey(node)) && rawtsvalue(gkey(node)) == name) return gval(node);
  return NULL;
}

/* The slot of a string key or of a position in the array part, or null. */
evalpad_inline TValue *usual_slot(Table *table, const TValue *key) {
  if (ttisstring(key)) return named_slot(table, rawtsvalue(key));
  if (!ttisnumber(key)) return NULL;
  unsigned position = evalpad_low32(nvalue(key));
  return position - 1 < (unsigned)table->sizearray && (int)position == nvalue(key) ? &table->array[position - 1] : NULL;
}

/* A method that a string, or a table without such a key, finds in the table that is its `__index`. */
evalpad_inline TValue *inherited_slot(lua_State *L, const TValue *object, const TValue *key) {
  Table *metatable = ttisstring(object) ? G(L)->mt[LUA_TSTRING] : ttistable(object) ? hvalue(object)->metatable : NULL;
  if (!metatable || !ttisstring(key)) return NULL;
  const TValue *index = named_slot(metatable, G(L)->tmname[TM_INDEX]);
  return index && ttistable(index) ? named_slot(hvalue(index), rawtsvalue(key)) : NULL;
}

#define take_if_found(find) { \
  const TValue *slot = (find); \
  if (evalpad_likely(slot && !ttisnil(slot))) { setobj2s(L, ra, slot); continue; } }

#define get_quickly(object, key) if (evalpad_likely(ttistable(object))) take_if_found(usual_slot(hvalue(object), key))

#define set_quickly(key, value) \
  if (evalpad_likely(ttistable(ra) && !hvalue(ra)->readonly && !G(L)->evalpad.frozen_serial)) { \
    Table *table = hvalue(ra); \
    TValue *slot = usual_slot(table, key); \
    if (evalpad_likely(slot && (!ttisnil(slot) || !table->metatable))) { \
      const TValue *stored = (value); \
      setobj2t(L, slot, stored); \
      table->flags = 0; \
      if (evalpad_unlikely(valiswhite(stored) && isblack(obj2gco(table)))) Protect(luaC_barrierback(L, table)); \
      continue; } }

/* A round of `for … in ipairs(t)` within the array part, in place of the call. */
#define iterate_quickly() \
  if (ttisfunction(ra) && clvalue(ra)->c.isC && clvalue(ra)->c.f == evalpad_ipairsstep && ttistable(ra + 1) && \
      ttisnumber(ra + 2) && GETARG_C(i) == 2 && can_call_native(L) && L->nCcalls + 1 < LUAI_MAXCCALLS) { \
    const Table *table = hvalue(ra + 1); \
    unsigned done = evalpad_low32(nvalue(ra + 2)); \
    if (done < (unsigned)table->sizearray && (int)done == nvalue(ra + 2) && !ttisnil(&table->array[done])) { \
      lua_Number position = (int)done + 1; \
      setnvalue(ra + 2, position); \
      setnvalue(ra + 3, position); \
      setobj2s(L, ra + 4, &table->array[done]); \
      dojump(L, pc, GETARG_sBx(*pc) + 1); \
      continue; } }
