/* Outside its domain a function gives NaN, whose sign shows when printed. It depends on the libm and the
   processor, so each function gets the sign that it has in Redis. Only lmathlib.c includes this file. */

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
#define log10(x) positive_if_nan(log10, x)
#define cos(x) negative_if_nan(cos, x)
#define sin(x) negative_if_nan(sin, x)
#define sqrt(x) negative_if_nan(sqrt, x)
#define tan(x) negative_if_nan(tan, x)
#define fmod(x, y) negative_if_nan2(fmod, x, y)
#define pow(x, y) negative_if_nan2(pow, x, y)
