/* What can be known of a pointer that a student's function hands back. */
#include "hook.h"

#include <sys/mman.h>

enum { SLOTS = 1 << 14, PROBES = 64 };

/* The sizes that were asked for. Only they tell how long an array is. */
static struct block {
    const void *start;
    size_t size;
} blocks[SLOTS];

static struct block *block_of(const void *start) {
    for (size_t probe = 0; probe < PROBES; probe++) {
        struct block *block = &blocks[(((uintptr_t)start >> 4) + probe) % SLOTS];
        if (block->start == start || !block->start) return block;
    }
    return NULL;
}

void *note_allocation(const void *start, size_t size) {
    struct block *block = is_loaded && start ? block_of(start) : NULL;
    if (block) *block = (struct block){start, size};
    return (void *)start;
}

/* ULONG_MAX if the program did not allocate a block that starts here. */
unsigned long sg_allocated(const void *start) {
    struct block *block = block_of(start);
    return block && block->start ? block->size : ULONG_MAX;
}

void *sg_allocate(unsigned long count, unsigned long size) {
    return note_allocation(allocate_argument(count * size), ULONG_MAX);
}

int sg_readable(const void *start, unsigned long size) {
    uintptr_t page = (uintptr_t)start & -(uintptr_t)getpagesize();
    return syscall(SYS_msync, page, (uintptr_t)start - page + size, MS_ASYNC) == 0;
}

/* The text up to its NUL, or up to `most` bytes. */
sg_json *sg_characters(const char *start, unsigned long most) {
    unsigned long length = 0;
    for (; length < most; length++) {
        bool begins_page = length == 0 || (uintptr_t)(start + length) % 4096 == 0;
        if (begins_page && !sg_readable(start + length, 1)) return sg_other("pointer", "a pointer that is not valid");
        if (!start[length]) break;
    }
    return sg_string(start, length);
}
