/* Included into lstrlib.c. Pattern matching recurses, and a browser's stack is small. */
#include "ldo.h"

#define EVALPAD_MAX_MATCH_DEPTH 2000

static const char *match_unguarded(MatchState *ms, const char *s, const char *p);

static const char *match(MatchState *ms, const char *s, const char *p) {
  if (++ms->depth > EVALPAD_MAX_MATCH_DEPTH)
    luaL_error(ms->L, "pattern too complex: evalpad's limit is %d repeated items", EVALPAD_MAX_MATCH_DEPTH);
  /* Redis can't interrupt a match, but the debugger must get back to the lines before one that never ends. */
  static _Thread_local unsigned short steps;
  if ((ms->L->hookmask & LUA_MASKLINE) && ++steps == 0) luaD_callhook(ms->L, LUA_HOOKCALL, -1);
  const char *end = match_unguarded(ms, s, p);
  ms->depth--;
  return end;
}

/* Notes the item that any match must start with, if the pattern plainly has one, such as `%d` in `(%d+)`. */
static void find_first_item(MatchState *ms, const char *p) {
  p += *p == '(';
  int is_special = *p == L_ESC ? p[1] == 'b' || p[1] == 'f' || isdigit(uchar(p[1]))
                               : *p == '\0' || *p == '(' || *p == ')' || *p == '$';
  const char *end = is_special ? NULL : classend(ms, p);
  ms->first_item = end && *end != '?' && *end != '*' && *end != '-' ? p : NULL;
  ms->first_item_end = end;
}

/* A search tries each position, and most fail at the first item. */
evalpad_inline const char *match_from(MatchState *ms, const char *s, const char *p) {
  if (!ms->is_prepared) find_first_item(ms, p), ms->is_prepared = 1;
  if (ms->first_item && !singlematch(uchar(*s), ms->first_item, ms->first_item_end)) return NULL;
  return match(ms, s, p);
}
