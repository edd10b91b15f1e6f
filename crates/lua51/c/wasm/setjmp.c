/* The run-time half of LLVM's setjmp lowering. */
#include "setjmp.h"

#define C_LONGJMP_TAG 1

void __wasm_setjmp(jmp_buf target, unsigned label, void *frame) {
  target->frame = frame;
  target->label = label;
}

unsigned __wasm_setjmp_test(jmp_buf target, void *frame) {
  return target->frame == frame ? target->label : 0;
}

void __wasm_longjmp(jmp_buf target, int value) {
  target->thrown.target = target;
  target->thrown.value = value ? value : 1;
  __builtin_wasm_throw(C_LONGJMP_TAG, &target->thrown);
}
