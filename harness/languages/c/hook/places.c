/* A place is sent as the addresses on the stack, which the toolchain turns into lines (see refine.ts). */
#include "hook.h"

#include <link.h>
#include <unwind.h>

static uintptr_t base, end;

static int measure_first(struct dl_phdr_info *program, UNUSED size_t size, UNUSED void *data) {
    base = program->dlpi_addr;
    for (int i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &program->dlpi_phdr[i];
        if (part->p_type == PT_LOAD && part->p_flags & PF_X) end = base + part->p_vaddr + part->p_memsz;
    }
    return 1;
}

void find_program(void) { dl_iterate_phdr(measure_first, NULL); }

char *sg_address(unsigned long offset) { return (char *)base + offset; }

/* Zero for an address in a library. */
unsigned offset_in_program(const void *address) {
    return (uintptr_t)address > base && (uintptr_t)address < end ? (unsigned)((uintptr_t)address - base) : 0;
}

/* The unwinder must not get a student's own strlen either. The library is linked with --wrap=strlen. */
__attribute__((visibility("hidden"))) size_t __wrap_strlen(const char *text) { return strlen(text); }

struct walk {
    char *text;
    int wanted, steps;
};

static _Unwind_Reason_Code visit(struct _Unwind_Context *context, void *state) {
    struct walk *walk = state;
    int is_exact;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    if (address > base && address < end) {
        walk->text += sprintf(walk->text, "%x,", (unsigned)(address - base - !is_exact));
        walk->wanted--;
    }
    return walk->wanted > 0 && ++walk->steps < 200 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* `depth` is at most 64. */
const char *place_here(char place[PLACE_SIZE], int depth) {
    struct walk walk = {place + sprintf(place, "{\"file\":\"%c", '@'), depth, 0};
    if (depth > 0) _Unwind_Backtrace(visit, &walk);
    sprintf(walk.text, "\",\"line\":%d}", 1);
    return place;
}
