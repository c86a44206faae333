/* What littlefs needs of a C library. The functions are private, so that they cannot clash with a user's. */
#pragma once
#include <stddef.h>

#define memcpy __builtin_memcpy
#define memset __builtin_memset

static inline int memcmp(const void *first, const void *second, size_t length) {
    for (const unsigned char *left = first, *right = second; length--; left++, right++)
        if (*left != *right) return *left - *right;
    return 0;
}

static inline char *strchr(const char *text, int wanted) {
    for (; *text != wanted; text++)
        if (!*text) return NULL;
    return (char *)text;
}

static inline size_t strspn(const char *text, const char *accepted) {
    size_t length = 0;
    while (text[length] && strchr(accepted, text[length])) length++;
    return length;
}

static inline size_t strcspn(const char *text, const char *rejected) {
    size_t length = 0;
    while (!strchr(rejected, text[length])) length++;
    return length;
}

static inline size_t strlen(const char *text) { return strcspn(text, ""); }

static inline char *strcpy(char *target, const char *source) { return memcpy(target, source, strlen(source) + 1); }
