/* In the graded run, memory that was never set is zero, so that the run repeats. */
#include "../hook.h"

#include <malloc.h>

void *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);

enum { SLACK = 64 };

void *malloc(size_t size) { return note_allocation(__libc_calloc(1, size), size); }
void *calloc(size_t count, size_t size) { return note_allocation(__libc_calloc(count, size), count * size); }

void *realloc(void *start, size_t size) {
    size_t had = malloc_usable_size(start);
    char *moved = start ? __libc_realloc(start, size) : __libc_calloc(1, size);
    size_t has = malloc_usable_size(moved);
    /* A large block grows by fresh pages, which would use up memory if they were written to. */
    if (start && has > had) explicit_bzero(moved + had, has - had < 1 << 25 ? has - had : 1 << 25);
    return note_allocation(moved, size);
}

void *allocate_argument(size_t size) {
    char *start = __libc_calloc(1, size + SLACK);
    memset(start + size, 0x55, SLACK);
    return start;
}

void hook_checks(void) {}
