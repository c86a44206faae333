#include <stdint.h>
extern void print_i64(long long);

enum { SLOTS = 512 };
static const char *const SYLLABLES[] = {"ka", "lo", "mi", "ren", "tu", "vos", "e", "dra"};
typedef struct { const char *word; int length, count; } Entry;
typedef struct { short slots[SLOTS]; Entry entries[SLOTS]; int used; } Counts;

static char *append(char *end, const char *part) {
    while (*part) *end++ = *part++;
    return end;
}
static int make_text(char *text, int count) {
    char *end = text;
    for (int i = 0, seed = 1; i < count; i++) {
        seed = (seed * 1237 + 12345) & 0xFFFFF;
        if (i) *end++ = ' ';
        end = append(append(append(end, SYLLABLES[seed >> 17]), SYLLABLES[seed >> 12 & 7]), SYLLABLES[seed >> 8 & 3]);
    }
    return end - text;
}
static int is_word(const Entry *entry, const char *word, int length) {
    if (entry->length != length) return 0;
    for (int i = 0; i < length; i++)
        if (entry->word[i] != word[i]) return 0;
    return 1;
}
static Entry *find(Counts *counts, const char *word, int length) {
    uint32_t hash = 2166136261u;
    for (int i = 0; i < length; i++) hash = (hash ^ (uint8_t)word[i]) * 16777619u;
    for (;; hash++) {
        short *slot = &counts->slots[hash % SLOTS];
        if (*slot < 0) counts->entries[*slot = counts->used++] = (Entry){word, length, 0};
        if (is_word(&counts->entries[*slot], word, length)) return &counts->entries[*slot];
    }
}
static void count_words(Counts *counts, const char *text, int length) {
    counts->used = 0;
    for (int i = 0; i < SLOTS; i++) counts->slots[i] = -1;
    for (int start = 0, end = 0; start <= length; start = ++end) {
        while (end < length && text[end] != ' ') end++;
        find(counts, text + start, end - start)->count++;
    }
}
int bench_main(void) {
    char text[10000];
    Counts counts;
    int length = make_text(text, 1000), check = 0;
    for (int r = 0; r < 30; r++) {
        count_words(&counts, text, length);
        for (Entry *entry = counts.entries; entry < counts.entries + counts.used; entry++)
            check = (check * 31 + entry->length * entry->count + entry->word[0]) & 0xFFFFFF;
    }
    print_i64(check);
    return 0;
}
