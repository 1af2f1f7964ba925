#include "hook.h"

#include <fcntl.h>
#include <sys/uio.h>

static int channel = STDOUT_FILENO;

/* It outlasts a freopen or a dup2 by the program, and takes none of the numbers that the program would get. */
int private_copy(int descriptor) {
    long copy = syscall(SYS_fcntl, descriptor, F_DUPFD_CLOEXEC, 200);
    return copy < 0 ? descriptor : (int)copy;
}

void open_frames(void) { channel = private_copy(STDOUT_FILENO); }

void send_text(const char *json, size_t length) {
    struct iovec parts[] = {{"", 1}, {token, strlen(token)}, {(char *)json, length}, {"\n", 1}};
    int before = errno;
    syscall(SYS_writev, channel, parts, 4);
    errno = before;
}

void send_frame(const char *format, ...) {
    char json[2 * PLACE_SIZE];
    va_list values;
    va_start(values, format);
    int length = vsnprintf(json, sizeof json, format, values);
    va_end(values);
    send_text(json, (size_t)length);
}

void send_json(const sg_json *frame) {
    char *json;
    size_t length;
    FILE *out = open_memstream(&json, &length);
    print_json(out, frame);
    fclose(out);
    send_text(json, length);
    free(json);
}

void send_note(const char *code, const char *detail) {
    static sg_json *sent;
    char place[PLACE_SIZE];
    if (!sent) sent = sg_new(SG_RECORD);
    if (sg_get(sent, code)) return;
    sg_json *frame = sg_set(sg_tagged("t", sg_name("note")), "code", sg_name(code));
    sg_set(sent, code, frame);
    send_json(sg_set(sg_set(frame, "detail", sg_name(detail)), "at", parse_json(place_here(place, 12))));
}

/* std::cout, std::wcout and their flush(), which are there only in a C++ program. */
extern void *cout __asm__("_ZSt4cout") __attribute__((weak));
extern void *wcout __asm__("_ZSt5wcout") __attribute__((weak));
void flush_narrow(void *) __asm__("_ZNSo5flushEv") __attribute__((weak));
void flush_wide(void *) __asm__("_ZNSt13basic_ostreamIwSt11char_traitsIwEE5flushEv") __attribute__((weak));

/* After sync_with_stdio(false), C++ has buffers of its own. A stream that was never constructed is all zeroes. */
void flush_output(void) {
    if (&cout && cout && flush_narrow) flush_narrow(&cout);
    if (&wcout && wcout && flush_wide) flush_wide(&wcout);
    fflush(stdout);
}
