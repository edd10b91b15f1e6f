/* Included into lstrlib.c. Pattern matching recurses, and a browser's stack is small. */
#define EVALPAD_MAX_MATCH_DEPTH 2000

static const char *match_unguarded(MatchState *ms, const char *s, const char *p);

static const char *match(MatchState *ms, const char *s, const char *p) {
  if (++ms->depth > EVALPAD_MAX_MATCH_DEPTH)
    luaL_error(ms->L, "pattern too complex: evalpad's limit is %d repeated items", EVALPAD_MAX_MATCH_DEPTH);
  const char *end = match_unguarded(ms, s, p);
  ms->depth--;
  return end;
}
