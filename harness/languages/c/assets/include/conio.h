/* Stands in for the header of this name on Windows. */
#pragma once
#pragma GCC system_header
#include <stdio.h>

#ifdef __cplusplus
extern "C"
#endif
void *stepgrade_find(void *, const char *) __asm__("dlsym");

static __inline__ int getch(void) {
    int (*key)(void) = (int (*)(void))stepgrade_find(0, "stepgrade_key");
    return key ? key() : getchar();
}

/* What is typed is never part of the output, so there is nothing to echo. */
static __inline__ int getche(void) { return getch(); }
static __inline__ int _getch(void) { return getch(); }
static __inline__ int _getche(void) { return getch(); }

/* A key is always there to be asked for. */
static __inline__ int kbhit(void) { return 1; }
static __inline__ int _kbhit(void) { return 1; }

static __inline__ int putch(int letter) { return putchar(letter); }
static __inline__ int _putch(int letter) { return putchar(letter); }
