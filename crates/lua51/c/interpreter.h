/* Included into lvm.c. Calls are dear in wasm, so the usual case of an instruction is done in place.
 * Each short cut does exactly what Lua's own code would, or nothing. The macros use the loop's variables. */

#define likely(condition) __builtin_expect(!!(condition), 1)

/* `traceexec` looks at the mask, so the count may run without a hook. */
#define hook_is_due(L) (!likely(--(L)->hookcount != 0 && !((L)->hookmask & LUA_MASKLINE)))

/* The interpreter returns for each hook, and is called again. That leaves its loop more registers. Also, a browser
 * optimizes a hot function only for its later calls, which one long loop would never get to. */
typedef struct Pause {
  const Instruction *next; /* Null once the interpreter has finished. */
  int nexeccalls;
  int is_traced; /* The hook will seem due at `next`, but has run. */
} Pause;

static void interpret(lua_State *L, int nexeccalls, Pause *pause);

/* Our hooks never yield. */
void luaV_execute(lua_State *L, int nexeccalls) {
  static void (*volatile const never_inlined)(lua_State *, int, Pause *) = interpret;
  Pause pause = {L->savedpc, nexeccalls, 0};
  for (;;) {
    never_inlined(L, pause.nexeccalls, &pause);
    if (!pause.next) return;
    traceexec(L, pause.next + 1);
    pause.is_traced = L->hookcount == 0 || (L->hookmask & LUA_MASKLINE);
    L->hookcount++; /* The instruction is fetched, and counted, again. */
  }
}

#define pause_for_hook() \
  if (!pause->is_traced) { pause->next = pc - 1; pause->nexeccalls = nexeccalls; return; } \
  pause->is_traced = 0

/* The slot of a string key or of a position in the array part, or null. */
static inline __attribute__((always_inline)) TValue *usual_slot(Table *table, const TValue *key) {
  if (ttisstring(key)) {
    TString *name = rawtsvalue(key);
    for (Node *node = gnode(table, lmod(name->tsv.hash, sizenode(table))); node; node = gnext(node))
      if (ttisstring(gkey(node)) && rawtsvalue(gkey(node)) == name) return gval(node);
  } else if (ttisnumber(key) && nvalue(key) >= 1 && nvalue(key) <= table->sizearray) {
    int position = (int)nvalue(key);
    if (position == nvalue(key)) return &table->array[position - 1];
  }
  return NULL;
}

#define get_quickly(object, key) { \
  const TValue *slot = ttistable(object) ? usual_slot(hvalue(object), key) : NULL; \
  if (likely(slot && !ttisnil(slot))) { L->savedpc = pc; setobj2s(L, ra, slot); continue; } }

#define set_quickly(key, value) \
  if (likely(ttistable(ra) && !hvalue(ra)->readonly && !G(L)->evalpad.frozen_serial)) { \
    Table *table = hvalue(ra); \
    TValue *slot = usual_slot(table, key); \
    if (slot && (!ttisnil(slot) || !table->metatable)) { \
      const TValue *stored = (value); \
      setobj2t(L, slot, stored); \
      table->flags = 0; \
      L->savedpc = pc; \
      luaC_barriert(L, table, stored); \
      continue; } }

#define compare_quickly(holds) { \
  const TValue *left = RKB(i), *right = RKC(i); \
  if (likely(ttisnumber(left) && ttisnumber(right))) { \
    L->savedpc = pc; \
    if (holds(nvalue(left), nvalue(right)) == GETARG_A(i)) dojump(L, pc, GETARG_sBx(*pc)); \
    pc++; \
    continue; } }

/* `luaD_precall`, for a Lua function with fixed parameters when no stack has to grow. */
static inline int enter_quickly(lua_State *L, StkId function, int nresults) {
  if (!ttisfunction(function) || clvalue(function)->c.isC) return 0;
  const Proto *p = clvalue(function)->l.p;
  int room = (p->maxstacksize + p->numparams) * (int)sizeof(TValue);
  if (p->is_vararg || L->ci == L->end_ci || (char *)L->stack_last - (char *)L->top <= room) return 0;
  StkId base = function + 1, top = base + p->maxstacksize;
  for (StkId slot = L->top < base + p->numparams ? L->top : base + p->numparams; slot < top; slot++)
    setnilvalue(slot);
  L->ci->savedpc = L->savedpc;
  CallInfo *ci = ++L->ci;
  ci->depth = ci[-1].depth + 1;
  ci->func = function;
  ci->tailcalls = 0;
  ci->nresults = nresults;
  L->base = ci->base = base;
  L->top = ci->top = top;
  L->savedpc = p->code;
  return 1;
}

/* `luaD_poscall`, when one result is wanted and there is one. No hook is ever set on calls or returns. */
static inline int leave_quickly(lua_State *L, StkId result) {
  CallInfo *ci = L->ci;
  if (ci->nresults != 1 || result >= L->top) return 0;
  setobjs2s(L, ci->func, result);
  L->top = ci->func + 1;
  L->ci = ci - 1;
  L->base = ci[-1].base;
  L->savedpc = ci[-1].savedpc;
  return 1;
}
