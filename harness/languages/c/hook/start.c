#include "hook.h"

#include <sys/personality.h>

char *token;
sg_json *job;
bool has_call, is_loaded;

/* A shell or make that starts the program loads this library too, and must pass the job on. */
static bool is_student_program(void) {
    char program[PATH_MAX] = {0}, folder[PATH_MAX];
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0 || !getcwd(folder, sizeof folder)) return true;
    return strncmp(program, folder, strlen(folder)) == 0;
}

static char *take(const char *name) {
    char *value = getenv(name);
    unsetenv(name);
    return value;
}

/*
 * The library is linked with -z initfirst, because the C++ library of gcc 13 and later binds std::cin to `stdin` as it
 * is loaded. So this runs before the C library has set `environ`.
 */
__attribute__((constructor)) static void install(UNUSED int argc, char **argv, char **environment) {
    if (!environ) environ = environment;
    if (!getenv("STEPGRADE_TOKEN") || !is_student_program()) return;
    job = parse_json(getenv("STEPGRADE_JOB"));
    int64_t shift = sg_get(job, "shift") ? strtoll(sg_get(job, "shift")->sg_text, NULL, 10) : 0;
    /* A seed may be an address, so the program starts again with the random ones of a plain run. */
    if (shift && personality(PER_LINUX) == (PER_LINUX | ADDR_NO_RANDOMIZE)) execv("/proc/self/exe", argv);
    take("STEPGRADE_JOB");
    token = take("STEPGRADE_TOKEN");
    has_call = sg_get(job, "call") != NULL;
    take("LD_PRELOAD");
    open_frames();
    if (take("STEPGRADE_UNLINKED") && !has_call) sg_refuse();
    find_program();
    setvbuf(stdout, NULL, _IONBF, 0);
    hook_input();
    hook_chance(take("STEPGRADE_DRAWS"), shift);
    hook_clock(take("STEPGRADE_NOW"), shift);
    hook_crashes(strtol(sg_get(job, "cpuMs")->sg_text, NULL, 10));
    errno = 0;
}

typedef int main_function(int, char **, char **);
static main_function *program_main;
static bool is_over;

bool has_returned(void) { return is_over; }

static int driven_main(int argc, char **argv, char **environment) {
    if (has_call || sg_get(job, "variables")->sg_count > 0) run_driver();
    errno = 0;
    int status = program_main(argc, argv, environment);
    is_over = true;
    return status;
}

/* Statements and variables need the moment when the program's globals are made, and its main has not begun. */
int __libc_start_main(main_function *start, int argc, char **argv, void *init, void *fini, void *loader, void *stack) {
    if (token) hook_checks();
    program_main = start;
    return REAL(__libc_start_main)(token ? driven_main : start, argc, argv, init, fini, loader, stack);
}
