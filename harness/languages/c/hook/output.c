/* Tells which statement prints. std::cout comes through fwrite and putc. */
#include "hook.h"

#undef putc
#undef putchar

/* A program that prints more often than this is not slowed down for it. */
enum { MOST_PLACED = 5000 };

static void before_print(FILE *stream) {
    static __thread char last[PLACE_SIZE];
    static int prints;
    char place[PLACE_SIZE];
    if (!token || stream != stdout || prints > MOST_PLACED) return;
    if (strcmp(place_here(place, ++prints > MOST_PLACED ? 0 : 8), last) == 0) return;
    memcpy(last, place, sizeof last);
    send_frame("{\"t\":\"at\",\"at\":%s}", place);
}

int puts(const char *text) { return before_print(stdout), REAL(puts)(text); }
int putchar(int letter) { return before_print(stdout), REAL(putchar)(letter); }
int putc(int letter, FILE *stream) { return before_print(stream), REAL(putc)(letter, stream); }
int fputc(int letter, FILE *stream) { return before_print(stream), REAL(fputc)(letter, stream); }
int fputs(const char *text, FILE *stream) { return before_print(stream), REAL(fputs)(text, stream); }
int vprintf(const char *format, va_list values) { return vfprintf(stdout, format, values); }

size_t fwrite(const void *items, size_t size, size_t count, FILE *stream) {
    return before_print(stream), REAL(fwrite)(items, size, count, stream);
}

int vfprintf(FILE *stream, const char *format, va_list values) {
    return before_print(stream), REAL(vfprintf)(stream, format, values);
}

#define PRINT(stream)                              \
    va_list values;                                \
    va_start(values, format);                      \
    int count = vfprintf(stream, format, values);  \
    va_end(values);                                \
    return count

int printf(const char *format, ...) { PRINT(stdout); }
int fprintf(FILE *stream, const char *format, ...) { PRINT(stream); }
int __printf_chk(UNUSED int level, const char *format, ...) { PRINT(stdout); }
int __fprintf_chk(FILE *stream, UNUSED int level, const char *format, ...) { PRINT(stream); }
