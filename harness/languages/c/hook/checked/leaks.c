/*
 * When main has returned, finds a block that the program allocated and that no global variable
 * leads to. The leak sanitizer would need ptrace, which the sandbox refuses.
 */
#include "../hook.h"

#include <link.h>

#include "sanitizer.h"

enum { MOST_BLOCKS = 1 << 16, DEPTH = 8 };

static struct block {
    const char *start;
    size_t size;
    bool is_reached;
} blocks[MOST_BLOCKS];
static size_t count;

static void on_malloc(const void *start, size_t size) {
    size_t index = __atomic_fetch_add(&count, 1, __ATOMIC_RELAXED);
    if (index < MOST_BLOCKS) blocks[index] = (struct block){start, size, false};
    note_allocation(start, size);
}

void watch_allocations(void) { __sanitizer_install_malloc_and_free_hooks(on_malloc, ignore_free); }

static int by_start(const void *a, const void *b) {
    const char *one = ((const struct block *)a)->start, *other = ((const struct block *)b)->start;
    return (one > other) - (one < other);
}

static int by_holding(const void *pointer, const void *item) {
    const struct block *block = item;
    return (const char *)pointer < block->start ? -1 : (const char *)pointer > block->start + block->size;
}

static void reach_from(const char *start, size_t size) {
    for (const char *const *word = (const void *)start; (const char *)(word + 1) <= start + size; word++) {
        struct block *block = *word ? REAL(bsearch)(*word, blocks, count, sizeof *blocks, by_holding) : NULL;
        if (!block || block->is_reached) continue;
        block->is_reached = true;
        reach_from(block->start, block->size);
    }
}

static int reach_from_globals(struct dl_phdr_info *program, UNUSED size_t size, UNUSED void *data) {
    for (int i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &program->dlpi_phdr[i];
        if (part->p_type == PT_LOAD && part->p_flags & PF_W)
            reach_from((const char *)((program->dlpi_addr + part->p_vaddr) & -8), part->p_memsz);
    }
    return 1;
}

/* The addresses in the program that led to the block. There are none if a library allocated it for itself. */
static bool origin_of(const void *start, char *text) {
    void *trace[DEPTH];
    size_t depth = __asan_get_alloc_stack(start, trace, DEPTH, &(int){0});
    for (size_t i = 1; i < depth && offset_in_program(trace[i]); i++)
        text += sprintf(text, "%x,", offset_in_program(trace[i]) - 1);
    return depth > 1 && offset_in_program(trace[1]);
}

__attribute__((destructor)) static void find_leak(void) {
    char origin[DEPTH * 10];
    size_t live = 0, all = count;
    if (!has_returned() || all > MOST_BLOCKS) return;
    for (size_t i = 0; i < all; i++)
        if (__sanitizer_get_ownership(blocks[i].start) && origin_of(blocks[i].start, origin))
            blocks[live++] = (struct block){blocks[i].start, __sanitizer_get_allocated_size(blocks[i].start), false};
    if (live == 0) return;
    REAL(qsort)(blocks, live, sizeof *blocks, by_start);
    /* An address that was used again is listed twice. */
    count = 0;
    for (size_t i = 0; i < live; i++)
        if (count == 0 || blocks[i].start != blocks[count - 1].start) blocks[count++] = blocks[i];
    dl_iterate_phdr(reach_from_globals, NULL);
    for (size_t i = 0; i < count; i++) {
        if (blocks[i].is_reached || !origin_of(blocks[i].start, origin)) continue;
        send_note("@leak", origin);
        return;
    }
}
