/* The library that is preloaded into a student's C or C++ program. See harness/core/model/protocol.ts. */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "calls.h"

/* The C library's own function, and not the one of that name here or in the program. */
#define REAL(name)                                                       \
    __extension__({                                                      \
        static __typeof__(name) *found;                                  \
        if (!found) found = (__typeof__(name) *)dlsym(RTLD_NEXT, #name); \
        found;                                                           \
    })

/* For a parameter that the C library's signature demands. */
#define UNUSED __attribute__((unused))

/* Students are set to write these themselves, and theirs would replace the library's here too. */
#undef strchr
#undef strcmp
#undef strdup
#undef strncmp
#define memcmp(...) REAL(memcmp)(__VA_ARGS__)
#define memcpy(...) REAL(memcpy)(__VA_ARGS__)
#define memset(...) REAL(memset)(__VA_ARGS__)
#define strcasecmp(...) REAL(strcasecmp)(__VA_ARGS__)
#define strchr(...) REAL(strchr)(__VA_ARGS__)
#define strcmp(...) REAL(strcmp)(__VA_ARGS__)
#define strcspn(...) REAL(strcspn)(__VA_ARGS__)
#define strdup(...) REAL(strdup)(__VA_ARGS__)
#define strlen(...) REAL(strlen)(__VA_ARGS__)
#define strncmp(...) REAL(strncmp)(__VA_ARGS__)

#pragma GCC visibility push(hidden)

/* NULL in a process that is not the student's program, where everything here must behave as the C library does. */
extern char *token;
extern sg_json *job;
/* Whether the job has statements, and whether they have begun. */
extern bool has_call, is_loaded;

/* json.c */
sg_json *parse_json(const char *text);
void print_json(FILE *out, const sg_json *value);

/* frames.c */
enum { PLACE_SIZE = 640 };
void open_frames(void);
int private_copy(int descriptor);
void flush_output(void);
void send_text(const char *json, size_t length);
__attribute__((format(printf, 1, 2))) void send_frame(const char *format, ...);
void send_json(const sg_json *frame);
void send_note(const char *code, const char *detail);

/* places.c */
void find_program(void);
const char *place_here(char place[PLACE_SIZE], int depth);
unsigned offset_in_program(const void *address);

/* memory.c */
void *note_allocation(const void *start, size_t size);

/* graded/ and checked/ each have these. */
void hook_checks(void);
/* Zeroed, and followed by nothing that is zero, so that reading past its end does not go unseen. */
void *allocate_argument(size_t size);

/* The others */
bool has_returned(void);
void watch_allocations(void);
void hook_input(void);
FILE *open_typed(void);
FILE *wide_stream(FILE *stream);
void hook_chance(const char *script, int64_t shift);
void restart_draws(void);
void hook_clock(const char *now, int64_t shift);
bool is_from_clock(uint64_t seed);
void hook_crashes(long cpu_ms);
const char *last_throw(void);
void run_driver(void);

#pragma GCC visibility pop
