// Runs a kernel's C twin on QEMU. With COUNT defined, a last line gives the instructions that `bench_main` took.
#include <stddef.h>
#include <stdint.h>

enum { WRITE_STRING = 0x04, EXIT = 0x20, APPLICATION_EXIT = 0x20026 };
enum { GRANULE = 8, SIZE_CLASSES = 32 };

extern int bench_main(void);
extern char heap_start[], stack_top[];
void start(void);

#ifdef __riscv

__attribute__((naked, section(".entry"))) void entry(void) { __asm__("la sp, stack_top\nj start"); }

static void prepare_processor(void) {}

static void semihost(uintptr_t operation, const void *argument) {
    register uintptr_t a0 __asm__("a0") = operation;
    register const void *a1 __asm__("a1") = argument;
    __asm__ volatile(".balign 16\n.option push\n.option norvc\nslli x0, x0, 31\nebreak\nsrai x0, x0, 7\n.option pop"
                     : "+r"(a0)
                     : "r"(a1)
                     : "memory");
}

static inline uint32_t instructions(void) {
    uint32_t count;
    __asm__ volatile("csrr %0, minstret" : "=r"(count)::"memory");
    return count;
}

#else

#define COPROCESSOR_ACCESS (*(volatile uint32_t *)0xE000ED88)
#define TIMER ((volatile struct { uint32_t control, value, reload; } *)0x40000000)

__attribute__((used, section(".entry"))) const void *const entry[] = {stack_top, start};

static void prepare_processor(void) {
    COPROCESSOR_ACCESS = 0xF << 20;
#ifdef COUNT
    TIMER->reload = UINT32_MAX;
    TIMER->control = 1;
#endif
}

static void semihost(uintptr_t operation, const void *argument) {
    register uintptr_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

// Under `-icount shift=7` an instruction takes 128 ns, and a tick of the board's timer 40 ns.
static inline uint32_t instructions(void) { return (uint64_t)(UINT32_MAX - TIMER->value) * 5 / 16; }

#endif

void print_i64(long long value) {
    char text[24];
    char *digit = text + sizeof text;
    *--digit = 0;
    *--digit = '\n';
    unsigned long long rest = value < 0 ? -(unsigned long long)value : value;
    do *--digit = '0' + rest % 10;
    while (rest /= 10);
    if (value < 0) *--digit = '-';
    semihost(WRITE_STRING, digit);
}

// One free list for each size class. A block is never split, merged or checked, so this is a floor for any heap.
typedef union Block {
    union Block *next;
    size_t size_class;
    uint64_t alignment;
} Block;

static Block *free_lists[SIZE_CLASSES];
static size_t heap_used;

void *malloc(size_t size) {
    size_t size_class = (size + GRANULE - 1) / GRANULE;
    Block *block = size_class < SIZE_CLASSES ? free_lists[size_class] : NULL;
    if (block) {
        free_lists[size_class] = block->next;
    } else {
        block = (Block *)(heap_start + heap_used);
        heap_used += sizeof(Block) + size_class * GRANULE;
    }
    block->size_class = size_class;
    return block + 1;
}

void free(void *pointer) {
    Block *block = (Block *)pointer - 1;
    size_t size_class = block->size_class;
    if (size_class >= SIZE_CLASSES) return;
    block->next = free_lists[size_class];
    free_lists[size_class] = block;
}

// Clang turns the twins' loops into calls of these. They move whole words, as a C library's would.
void *memset(void *target, int byte, size_t length) {
    char *next = target, *end = next + length;
    for (; next < end && (uintptr_t)next % 4; next++) *next = byte;
    uint32_t word = (uint8_t)byte * 0x01010101u;
    for (char *words_end = next + ((end - next) & ~3); next != words_end; next += 4) *(uint32_t *)next = word;
    for (; next < end; next++) *next = byte;
    return target;
}

void *memcpy(void *target, const void *source, size_t length) {
    char *next = target, *end = next + length;
    const char *from = source;
    if (((uintptr_t)target | (uintptr_t)source) % 4 == 0)
        for (char *words_end = next + (length & ~3); next != words_end; next += 4, from += 4)
            *(uint32_t *)next = *(const uint32_t *)from;
    while (next < end) *next++ = *from++;
    return target;
}

#ifdef __arm__
void __aeabi_memset4(void *target, size_t length, int byte) { memset(target, byte, length); }
#endif

void start(void) {
    prepare_processor();
#ifdef COUNT
    uint32_t before = instructions();
    uintptr_t status = bench_main();
    print_i64(instructions() - before);
#else
    uintptr_t status = bench_main();
#endif
    semihost(EXIT, (uintptr_t[]){APPLICATION_EXIT, status});
}
