/* Conversions between numbers and text. libc is exact but slow, so whole numbers take a short cut. */
#include <stdio.h>
#include <stdlib.h>

#include "lua.h"

#include "lauxlib.h"

void evalpad_number2str(char *text, double number) {
  long long whole = evalpad_toint64(number);
  /* Zero may be negative, and from 15 digits on there is an exponent. */
  if (whole != number || whole == 0 || number >= 1e14 || number <= -1e14) {
    sprintf(text, LUA_NUMBER_FMT, number);
    return;
  }
  char reversed[14];
  int length = 0;
  if (whole < 0) *text++ = '-';
  for (unsigned long long rest = llabs(whole); rest > 0; rest /= 10) reversed[length++] = '0' + rest % 10;
  while (length > 0) *text++ = reversed[--length];
  *text = '\0';
}

double evalpad_str2number(const char *text, char **end) {
  long long whole = 0;
  int length = 0;
  while (length < 15 && text[length] >= '0' && text[length] <= '9') whole = whole * 10 + (text[length++] - '0');
  if (length == 0 || text[length] != '\0') return strtod(text, end);
  *end = (char *)text + length;
  return whole;
}

long long evalpad_checkint64(lua_State *L, int argument) {
  return evalpad_toint64(luaL_checknumber(L, argument));
}

long long evalpad_optint64(lua_State *L, int argument, long long absent) {
  return lua_isnoneornil(L, argument) ? absent : evalpad_checkint64(L, argument);
}
