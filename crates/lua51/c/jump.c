/* The only code that jumps, so that for wasm only this file needs the compiler's rewriting. */
#include <setjmp.h>

#include "lua.h"

/* `_setjmp` doesn't save the signal mask, which would cost a system call for each pcall. */
#if defined(__unix__) || defined(__APPLE__)
#undef setjmp
#undef longjmp
#define setjmp _setjmp
#define longjmp _longjmp
#endif

void evalpad_try(void **target, void (*body)(lua_State *, void *), lua_State *L, void *data) {
  jmp_buf here;
  *target = &here;
  if (setjmp(here) == 0) body(L, data);
}

void evalpad_throw(void *target) { longjmp(*(jmp_buf *)target, 1); }
