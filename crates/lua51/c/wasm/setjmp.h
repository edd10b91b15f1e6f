/* wasi-libc has no setjmp.h. LLVM rewrites these two calls into wasm exceptions and setjmp.c. */
#ifndef evalpad_setjmp_h
#define evalpad_setjmp_h

typedef struct evalpad_JumpTarget {
  void *frame;
  unsigned label;
  struct { void *target; int value; } thrown;
} jmp_buf[1];

int setjmp(jmp_buf target) __attribute__((returns_twice));
_Noreturn void longjmp(jmp_buf target, int value);

#endif
