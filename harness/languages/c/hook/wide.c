/* Wide input, which std::wcin uses too. See wide_stream. */
#include "hook.h"

#include <wchar.h>

wint_t fgetwc(FILE *stream) { return REAL(fgetwc)(wide_stream(stream)); }
wint_t getwc(FILE *stream) { return fgetwc(stream); }
wint_t getwchar(void) { return fgetwc(stdin); }
wint_t ungetwc(wint_t letter, FILE *stream) { return REAL(ungetwc)(letter, wide_stream(stream)); }
wchar_t *fgetws(wchar_t *text, int size, FILE *stream) { return REAL(fgetws)(text, size, wide_stream(stream)); }
int fwide(FILE *stream, int mode) { return REAL(fwide)(wide_stream(stream), mode); }

wchar_t *__fgetws_chk(wchar_t *text, size_t room, int size, FILE *stream) {
    return REAL(__fgetws_chk)(text, room, size, wide_stream(stream));
}

#define SCAN(stream)                                              \
    va_list places;                                               \
    va_start(places, format);                                     \
    int count = vfwscanf(wide_stream(stream), format, places);    \
    va_end(places);                                               \
    return count

/* The headers give these another name for each standard of C. */
#define SCANNERS(prefix)                                                                    \
    int prefix##scan(const wchar_t *, ...) __asm__(#prefix "wscanf");                       \
    int prefix##scan_from(FILE *, const wchar_t *, ...) __asm__(#prefix "fwscanf");         \
    int prefix##scan(const wchar_t *format, ...) { SCAN(stdin); }                           \
    int prefix##scan_from(FILE *stream, const wchar_t *format, ...) { SCAN(stream); }

SCANNERS()
SCANNERS(__isoc99_)
SCANNERS(__isoc23_)
