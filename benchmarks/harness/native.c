// Runs a kernel's C twin on this computer, to stand beside MicroPython's port for it.
#include <stdio.h>

extern int bench_main(void);

void print_i64(long long value) { printf("%lld\n", value); }

int main(void) { return bench_main(); }
