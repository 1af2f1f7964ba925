/* Tells where the program crashed, threw, ended itself or ran out of time. */
#include "hook.h"

#include <setjmp.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>

static const char *const names[] = {
    [SIGILL] = "SIGILL", [SIGTRAP] = "SIGTRAP", [SIGABRT] = "SIGABRT",
    [SIGBUS] = "SIGBUS", [SIGFPE] = "SIGFPE",   [SIGSEGV] = "SIGSEGV",
};

static pid_t program;
static uintptr_t stack_top;
static sigjmp_buf walk_failed;
static __thread char thrown_at[PLACE_SIZE];

/* The program outlives a child that it forked, so the child's end is not its own. */
static bool is_program(void) { return token && syscall(SYS_getpid) == program; }

static void abandon_walk(UNUSED int number) { siglongjmp(walk_failed, 1); }

/* The stack may be ruined, so that walking it crashes too. What was found until then is kept. */
static const char *place_of_crash(void) {
    static char place[PLACE_SIZE];
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = abandon_walk, .sa_flags = SA_NODEFER | SA_ONSTACK}, NULL);
    if (sigsetjmp(walk_failed, 1) == 0) return place_here(place, 64);
    sprintf(place + strlen(place), "\",\"line\":%d}", 1);
    return place;
}

/* A function that the linker did not find is at address 0. */
static bool jumped_nowhere(const ucontext_t *context) {
#if defined(__x86_64__)
    return context->uc_mcontext.gregs[REG_RIP] == 0;
#elif defined(__aarch64__)
    return context->uc_mcontext.pc == 0;
#else
    return false;
#endif
}

static const char *cause_of(int number, uintptr_t address) {
    struct rlimit stack;
    if (number != SIGSEGV) return "";
    if (address < 4096) return "null";
    bool is_past_stack = getrlimit(RLIMIT_STACK, &stack) == 0 && stack_top - address - stack.rlim_cur / 2 < stack.rlim_cur;
    return is_past_stack ? "stack" : "";
}

static void on_crash(int number, siginfo_t *facts, void *context) {
    if (is_program()) {
        const char *cause = facts->si_code == SI_KERNEL ? "" : cause_of(number, (uintptr_t)facts->si_addr);
        if (jumped_nowhere(context)) cause = "nowhere";
        send_frame("{\"t\":\"fault\",\"fault\":{\"kind\":\"crash\",\"error\":\"%s\",\"message\":\"%s\",\"frames\":[%s]%s}}",
                   names[number], cause, place_of_crash(), has_call && !is_loaded ? ",\"loading\":true" : "");
        _exit(128 + number);
    }
    REAL(raise)(number);
}

static void on_time_up(UNUSED int number) {
    send_frame("{\"t\":\"fault\",\"fault\":{\"kind\":\"limit\",\"limit\":\"cpu\",\"at\":%s}}", place_of_crash());
    _exit(1);
}

void hook_crashes(long cpu_ms) {
    static char spare_stack[1 << 16];
    program = (pid_t)syscall(SYS_getpid);
    stack_top = (uintptr_t)__builtin_frame_address(0);
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER};
    for (size_t number = 0; number < sizeof names / sizeof *names; number++)
        if (names[number]) sigaction((int)number, &action, NULL);
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_time_up, .sa_flags = SA_ONSTACK}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {cpu_ms / 1000, cpu_ms % 1000 * 1000}}, NULL);
}

void exit(int status) {
    char place[PLACE_SIZE];
    if (is_program()) send_frame("{\"t\":\"exit\",\"at\":%s}", place_here(place, 12));
    REAL(exit)(status);
    __builtin_unreachable();
}

/* By the time that a checked statement catches an exception, the stack that threw it is gone. */
void __cxa_throw(void *exception, void *type, void (*destroy)(void *)) {
    if (is_loaded) place_here(thrown_at, 64);
    REAL(__cxa_throw)(exception, type, destroy);
}

const char *last_throw(void) { return *thrown_at ? thrown_at : place_here(thrown_at, 0); }
