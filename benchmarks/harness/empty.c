extern void print_i64(long long);

int bench_main(void) {
    print_i64(1);
    return 0;
}
