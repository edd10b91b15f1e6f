/* Makes `math` answer as it does on Redis's libm and processor. Only lmathlib.c includes this file. */

/* The last digits depend on the method. glibc adds the power of two's share, in two parts, to the rest's. */
static double split_log10(double x) {
  const double log10_of_2 = 0x1.34413509f6p-2, its_tail = 0x1.9fef311f12b36p-42, log10_of_e = 0x1.bcb7b1526e50ep-2;
  if (!(x > 0) || isinf(x)) return log(x);
  int power = ilogb(x) + (x < 1);
  return power * its_tail + log10_of_e * log(ldexp(x, -power)) + power * log10_of_2;
}

/* Outside its domain a function gives NaN, whose sign shows when printed. */
static double positive_if_nan(double (*function)(double), double x) {
  double result = function(x);
  return result != result && x == x ? __builtin_nan("") : result;
}

static double negative_if_nan(double (*function)(double), double x) { return evalpad_x86nan(function(x), x, x); }

static double negative_if_nan2(double (*function)(double, double), double x, double y) {
  return evalpad_x86nan(function(x, y), x, y);
}

#define acos(x) positive_if_nan(acos, x)
#define asin(x) positive_if_nan(asin, x)
#define log(x) positive_if_nan(log, x)
#define log10(x) positive_if_nan(split_log10, x)
#define cos(x) negative_if_nan(cos, x)
#define sin(x) negative_if_nan(sin, x)
#define sqrt(x) negative_if_nan(sqrt, x)
#define tan(x) negative_if_nan(tan, x)
#define fmod(x, y) negative_if_nan2(fmod, x, y)
#define pow(x, y) negative_if_nan2(pow, x, y)
