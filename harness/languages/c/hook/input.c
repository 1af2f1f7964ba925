/* Standard input: a typed line at a time, or all that is piped in at once. */
#include "hook.h"

#include <signal.h>
#include <stdio_ext.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <termios.h>

static FILE *typed, *original;
static int channel;
static ino_t keyboard;
static char line[65536];
static size_t line_start, line_end;
static bool is_mid_line, has_ended, is_in_getch;
static char *piped;
static size_t piped_size, piped_taken;
static struct termios terminal = {.c_lflag = ICANON | ECHO | ISIG};

/* Our own pipes are sockets. Anything else has no identity. */
static ino_t identity(int descriptor) {
    struct stat facts;
    return fstat(descriptor, &facts) == 0 && S_ISSOCK(facts.st_mode) ? facts.st_ino : 0;
}

/* False once the `run` line or the program has put a file or a pipe in its place. */
static bool is_keyboard(int descriptor) {
    return keyboard && descriptor == STDIN_FILENO && identity(descriptor) == keyboard;
}

static bool is_signal(const char *ending) {
    size_t length = strlen(token);
    return line_end == length + strlen(ending) && memcmp(line, token, length) == 0 &&
           memcmp(line + length, ending, line_end - length) == 0;
}

static void receive(void) {
    char place[PLACE_SIZE];
    const char *key = is_in_getch || !(terminal.c_lflag & ICANON) ? ",\"key\":true" : "";
    if (!is_mid_line) flush_output(), send_frame("{\"t\":\"read\",\"at\":%s%s}", place_here(place, 12), key);
    line_start = line_end = 0;
    while (line_end == 0 || (line[line_end - 1] != '\n' && line_end < sizeof line)) {
        long got = syscall(SYS_read, channel, line + line_end, sizeof line - line_end);
        if (got > 0) line_end += (size_t)got;
        else if (got == 0) {
            has_ended = true;
            return;
        }
        else if (errno != EINTR) _exit(0);
    }
    is_mid_line = line[line_end - 1] != '\n';
}

/* Whether the input is piped in. It is fetched at the first need, into memory that is no part of the program's heap. */
static bool has_piped(void) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const sg_json *size = piped ? NULL : sg_get(job, "pipedBytes");
    if (!size) return piped != NULL;
    size_t room = strtoul(size->sg_text, NULL, 10), skipped = strlen(token) + 1;
    piped = mmap(NULL, room + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    unsigned bits = 0, held = 0;
    do {
        receive();
        if (is_signal("\n")) _exit(0);
        for (size_t at = skipped; at < line_end && piped_size < room; at++) {
            const char *digit = strchr(digits, line[at]);
            if (!digit) break;
            bits = bits << 6 | (unsigned)(digit - digits);
            if ((held += 6) >= 8) piped[piped_size++] = (char)(bits >> (held -= 8));
        }
        skipped = 0;
    } while (is_mid_line && !has_ended);
    return true;
}

static ssize_t read_piped(char *buffer, size_t size) {
    size_t left = piped_taken < piped_size ? piped_size - piped_taken : 0;
    if (size > left) size = left;
    memcpy(buffer, piped + piped_taken, size);
    piped_taken += size;
    return (ssize_t)size;
}

/* Whether the read goes on afterwards, as it does unless a handler was set without SA_RESTART. */
static bool interrupt(void) {
    struct sigaction action;
    sigaction(SIGINT, NULL, &action);
    REAL(raise)(SIGINT);
    return action.sa_handler == SIG_IGN || action.sa_handler == SIG_DFL || action.sa_flags & SA_RESTART;
}

static ssize_t read_typed(char *buffer, size_t size) {
    while (line_start == line_end && !has_ended) {
        receive();
        if (is_signal("\n")) _exit(0);
        if (is_signal("E\n")) has_ended = true, line_end = 0;
        if (is_signal("I\n")) {
            line_end = 0;
            if (!interrupt()) return errno = EINTR, -1;
        }
        /* A program that reads single keys gets no Enter after them. */
        if (!(terminal.c_lflag & ICANON) && line_end > 1 && !is_mid_line) line_end--;
    }
    if (size > line_end - line_start) size = line_end - line_start;
    memcpy(buffer, line + line_start, size);
    line_start += size;
    return (ssize_t)size;
}

static ssize_t read_any(int descriptor, void *buffer, size_t size) {
    if (size > 0 && is_keyboard(descriptor)) return has_piped() ? read_piped(buffer, size) : read_typed(buffer, size);
    return REAL(read)(descriptor, buffer, size);
}

ssize_t read(int descriptor, void *buffer, size_t size) { return read_any(descriptor, buffer, size); }

static ssize_t read_stream(UNUSED void *cookie, char *buffer, size_t size) {
    return read_any(STDIN_FILENO, buffer, size);
}

static int seek_stream(UNUSED void *cookie, off64_t *offset, int whence) {
    if (!is_keyboard(STDIN_FILENO) || !has_piped()) return (*offset = lseek64(STDIN_FILENO, *offset, whence)) < 0 ? -1 : 0;
    *offset += (off64_t)(whence == SEEK_END ? piped_size : whence == SEEK_CUR ? piped_taken : 0);
    if (*offset < 0) return errno = EINVAL, -1;
    piped_taken = (size_t)*offset;
    return 0;
}

FILE *open_typed(void) {
    FILE *stream = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_stream, .seek = seek_stream});
    /* After sync_with_stdio(false), std::cin reads from fileno(stdin). */
    stream->_fileno = STDIN_FILENO;
    return stream;
}

void hook_input(void) {
    channel = private_copy(STDIN_FILENO);
    keyboard = identity(STDIN_FILENO);
    original = stdin;
    stdin = typed = open_typed();
}

/* A stream made by fopencookie cannot be wide. The real one can, and its reads are seen from outside. */
FILE *wide_stream(FILE *stream) {
    if (!typed || stream != typed) return stream;
    flush_output();
    return original;
}

/* Nor can it be reopened. Reopening the real one puts the file on descriptor 0, where ours then finds it. */
FILE *freopen(const char *path, const char *mode, FILE *stream) {
    if (!typed || stream != typed) return REAL(freopen)(path, mode, stream);
    if (!path) return typed;
    __fpurge(typed);
    clearerr(typed);
    return REAL(freopen)(path, mode, original) ? typed : NULL;
}

FILE *freopen64(const char *, const char *, FILE *) __attribute__((alias("freopen")));

int tcgetattr(int descriptor, struct termios *settings) {
    return is_keyboard(descriptor) ? (*settings = terminal, 0) : REAL(tcgetattr)(descriptor, settings);
}

int tcsetattr(int descriptor, int when, const struct termios *settings) {
    return is_keyboard(descriptor) ? (terminal = *settings, 0) : REAL(tcsetattr)(descriptor, when, settings);
}

char *getpass(const char *prompt) {
    static char secret[4096];
    if (!token) return REAL(getpass)(prompt);
    fputs(prompt, stdout);
    ssize_t length = read_any(STDIN_FILENO, secret, sizeof secret - 1);
    secret[length > 0 ? length - (secret[length - 1] == '\n') : 0] = 0;
    return secret;
}

/* getch of assets/include/conio.h. As on Windows, it goes past what stdio holds, and Enter is a carriage return. */
int stepgrade_key(void) {
    char keys[256];
    send_note("getch", "");
    is_in_getch = true;
    ssize_t length = read_any(STDIN_FILENO, keys, sizeof keys);
    is_in_getch = false;
    if (length <= 0) return EOF;
    return keys[0] == '\n' ? '\r' : (unsigned char)keys[0];
}
