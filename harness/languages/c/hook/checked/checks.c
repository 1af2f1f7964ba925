/*
 * Passes on what the sanitizers find, and tells of reads of unset memory. The toolchain turns
 * these notes into errors (see memory/errors.ts).
 */
#include "../hook.h"

#include <sys/resource.h>

#include "sanitizer.h"

enum { PATTERN = 0xfe, LONGEST_SCAN = 1 << 22, MOST_NULLS = 5, LEAST_REDZONE = 16 };

static long most_mib;

__attribute__((format(printf, 2, 3))) static void tell(const char *code, const char *format, ...) {
    char detail[200];
    va_list values;
    va_start(values, format);
    vsnprintf(detail, sizeof detail, format, values);
    va_end(values);
    send_note(code, detail);
}

/* Unset memory holds the pattern. A real char or short may hold it too, so the first wider read is told as well. */
static void look_at(const unsigned char *address, size_t size) {
    static bool is_told[2];
    bool is_wide = size > 2;
    for (size_t i = 0; i < size; i++)
        if (address[i] != PATTERN) return;
    if (size == 0 || is_told[is_wide] || !token) return;
    is_told[is_wide] = true;
    char name[64] = "";
    void *start = NULL;
    size_t length = 0;
    __asan_locate_address(address, name, sizeof name, &start, &length);
    tell(is_wide ? "@unset" : "@unset-narrow", "%zu %td %zu %s", size, address - (unsigned char *)start, length, name);
}

/* The checked build calls these before each read. */
#define CHECK_LOAD(size)                      \
    void __asan_load##size(void *address) {   \
        REAL(__asan_load##size)(address);     \
        look_at(address, size);               \
    }
CHECK_LOAD(1)
CHECK_LOAD(2)
CHECK_LOAD(4)
CHECK_LOAD(8)
CHECK_LOAD(16)

/* The start of what the compiler passes to the handlers below. */
struct site {
    const char *file;
    unsigned line, column;
    const struct type {
        unsigned short kind, facts;
        char name[];
    } *type, *index_type;
};

void __ubsan_handle_out_of_bounds(struct site *site, uintptr_t index) {
    unsigned bits = 1u << (site->index_type->facts >> 1), spare = bits < 64 ? 64 - bits : 0;
    long long value = site->index_type->facts & 1 ? (long long)(index << spare) >> spare : (long long)index;
    if (token) tell("@index", "%u %lld %s", site->column, value, site->type->name);
}

/* It is an error only if the program then crashes. The last one before that says which pointer it was. */
void __ubsan_handle_type_mismatch_v1(struct site *site, UNUSED uintptr_t pointer) {
    static int told;
    char code[] = {'@', 'n', 'u', 'l', 'l', (char)('0' + told), 0};
    if (token && told < MOST_NULLS) told++, tell(code, "%u", site->column);
}

/* The report gives no size for a variable-length array or a vector. It is that of the usable bytes before the address. */
static void tell_room(const char *address) {
    size_t gap = 0, length = 0;
    while (gap < 4096 && __asan_address_is_poisoned(address - gap - 1)) gap++;
    while (length < LONGEST_SCAN && !__asan_address_is_poisoned(address - gap - length - 1)) length++;
    if (length > 0 && length < LONGEST_SCAN) tell("@room", "%zu %zu", length + gap, length);
}

static void on_report(const char *text) {
    if (__asan_get_report_access_size() > 0) tell_room(__asan_get_report_address());
    flush_output();
    send_note("@report", text);
    _exit(1);
}

/* The kernel cannot hold the sanitizer to a limit, and a runaway gets far between two looks from outside. */
static void hold_to_limit(UNUSED const void *start, size_t size) {
    static size_t since_look;
    struct rusage usage;
    since_look += size + LEAST_REDZONE;
    if (since_look < 1 << 20) return;
    since_look = 0;
    if (getrusage(RUSAGE_SELF, &usage) != 0 || usage.ru_maxrss / 1024 <= most_mib) return;
    if (token) send_frame("{\"t\":\"fault\",\"fault\":{\"kind\":\"limit\",\"limit\":\"memory\"}}");
    _exit(1);
}

void *allocate_argument(size_t size) { return calloc(1, size); }

void hook_checks(void) {
    if (!__asan_set_error_report_callback) return;
    __asan_set_error_report_callback(on_report);
    watch_allocations();
    const char *limit = getenv("STEPGRADE_MEMORY_MIB");
    most_mib = limit ? atol(limit) : LONG_MAX;
    __sanitizer_install_malloc_and_free_hooks(hold_to_limit, ignore_free);
    send_note("@checking", "");
}
