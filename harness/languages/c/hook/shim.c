/* Preloaded into a student's C or C++ program. See harness/run/protocol.ts. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { UNSCRIPTED_TOLD = 100, LONGEST_LINE = 65536 };

static char *token;
static char *draws = "";
static char line[LONGEST_LINE];
static size_t line_start, line_end;
static unsigned unscripted;
static uint64_t state = 1;

static void send_frame(const char *kind) {
    char frame[128] = {0};
    int length = snprintf(frame + 1, sizeof frame - 1, "%s{\"t\":\"%s\"}\n", token, kind);
    fflush(stdout);
    syscall(SYS_write, STDOUT_FILENO, frame, length + 1);
}

static ssize_t read_typed(void *cookie, char *buffer, size_t size) {
    (void)cookie;
    if (line_start == line_end) {
        send_frame("read");
        line_start = line_end = 0;
        while (line_end == 0 || (line[line_end - 1] != '\n' && line_end < sizeof line)) {
            long got = syscall(SYS_read, STDIN_FILENO, line + line_end, sizeof line - line_end);
            if (got <= 0) _exit(0);
            line_end += (size_t)got;
        }
        if (line_end == strlen(token) + 1 && memcmp(line, token, line_end - 1) == 0) _exit(0);
    }
    if (size > line_end - line_start) size = line_end - line_start;
    memcpy(buffer, line + line_start, size);
    line_start += size;
    return (ssize_t)size;
}

/* A shell or make that starts the program loads this library too, and must pass the job on. */
static int is_student_program(void) {
    char program[PATH_MAX] = {0}, folder[PATH_MAX];
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0 || !getcwd(folder, sizeof folder)) return 1;
    return strncmp(program, folder, strlen(folder)) == 0;
}

__attribute__((constructor)) static void install(void) {
    if (!getenv("STEPGRADE_TOKEN") || !is_student_program()) return;
    token = strdup(getenv("STEPGRADE_TOKEN"));
    draws = strdup(getenv("STEPGRADE_DRAWS"));
    unsetenv("STEPGRADE_TOKEN");
    unsetenv("STEPGRADE_DRAWS");
    unsetenv("STEPGRADE_JOB");
    unsetenv("LD_PRELOAD");
    setvbuf(stdout, NULL, _IONBF, 0);
    stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_typed});
#ifdef __GLIBC__
    /* After sync_with_stdio(false), std::cin reads from fileno(stdin). */
    stdin->_fileno = STDIN_FILENO;
#endif
}

ssize_t read(int descriptor, void *buffer, size_t size) {
    if (token && descriptor == STDIN_FILENO && size > 0) return read_typed(NULL, buffer, size);
    return syscall(SYS_read, descriptor, buffer, size);
}

int rand(void) {
    if (token && (*draws || unscripted++ < UNSCRIPTED_TOLD)) send_frame("draw");
    if (*draws) {
        uint64_t index = strtoull(draws, &draws, 10);
        uint64_t count = strtoull(draws + 1, &draws, 10);
        uint64_t middle = (2 * index + 1) * ((uint64_t)RAND_MAX + 1) / (2 * count);
        if (*draws) draws++;
        /* One number serves both a program that scales it and one that takes a remainder. */
        return (int)(count * count <= RAND_MAX / 2 ? middle - middle % count + index : middle);
    }
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (int)(state >> 33);
}

long random(void) { return rand(); }
long lrand48(void) { return rand(); }
double drand48(void) { return rand() / (RAND_MAX + 1.0); }
void srand(unsigned seed) { (void)seed; }
void srandom(unsigned seed) { (void)seed; }

unsigned sleep(unsigned seconds) {
    (void)seconds;
    return 0;
}

int usleep(useconds_t microseconds) {
    (void)microseconds;
    return 0;
}

int nanosleep(const struct timespec *wanted, struct timespec *left) {
    if (!token) return (int)syscall(SYS_nanosleep, wanted, left);
    return 0;
}

int system(const char *command) {
    if (token && command && (strcmp(command, "clear") == 0 || strcmp(command, "cls") == 0)) return 0;
    if (token && command && strncmp(command, "sleep ", 6) == 0 && !strpbrk(command, ";&|")) return 0;
    int (*real)(const char *);
    *(void **)&real = dlsym(RTLD_NEXT, "system");
    return real(command);
}
