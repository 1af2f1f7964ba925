/* The job's `now`, and sleeps that move the clock and take no time. */
#include "hook.h"

#include <pthread.h>
#include <sys/time.h>
#include <time.h>

static const int64_t MILLISECOND = 1000000, SECOND = 1000000000;

/* In nanoseconds. */
static int64_t date_shift, slept, last_reading;
static clock_t last_ticks = -1;
static bool has_company;

static int64_t count_of(struct timespec time) { return time.tv_sec * SECOND + time.tv_nsec; }
static struct timespec time_of(int64_t count) { return (struct timespec){count / SECOND, count % SECOND}; }

static int64_t shift_of(clockid_t clock) {
    if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE) return date_shift + slept;
    bool counts_cpu = clock < 0 || clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
    return counts_cpu ? 0 : slept;
}

static int64_t reading(clockid_t clock) {
    struct timespec real;
    REAL(clock_gettime)(clock, &real);
    return last_reading = count_of(real) + shift_of(clock);
}

void hook_clock(const char *now, int64_t shift) {
    if (now && *now) date_shift = strtoll(now, NULL, 10) * MILLISECOND - reading(CLOCK_REALTIME);
    slept = shift * MILLISECOND;
    last_reading = 0;
}

int clock_gettime(clockid_t clock, struct timespec *time) {
    return REAL(clock_gettime)(clock, time) == 0 ? (*time = time_of(reading(clock)), 0) : -1;
}

int timespec_get(struct timespec *time, int base) { return *time = time_of(reading(CLOCK_REALTIME)), base; }
clock_t clock(void) { return last_ticks = REAL(clock)(); }

time_t time(time_t *copy) {
    time_t seconds = reading(CLOCK_REALTIME) / SECOND;
    /* The program gets no fraction, so a small seed such as 1 must not be taken for one. */
    last_reading = seconds * SECOND;
    return copy ? *copy = seconds : seconds;
}

/* The headers of different years disagree on the type of its second parameter. */
int time_of_day(struct timeval *, void *) __asm__("gettimeofday");
int time_of_day(struct timeval *time, UNUSED void *zone) {
    int64_t now = reading(CLOCK_REALTIME);
    if (time) *time = (struct timeval){now / SECOND, now % SECOND / 1000};
    return 0;
}

/* It is what the program last read from a clock, in some unit, or too large to be anything but a mix of that. */
bool is_from_clock(uint64_t seed) {
    if (last_ticks >= 0 && seed == (uint64_t)last_ticks) return true;
    for (int64_t unit = 1; last_reading && unit <= SECOND; unit *= 1000)
        if ((uint32_t)seed == (uint32_t)(last_reading / unit) ||
            (last_reading % SECOND && unit < SECOND && seed == (uint64_t)(last_reading % SECOND / unit)))
            return true;
    return last_reading && seed >= 200000000;
}

/* Threads and processes use sleeps to take turns, so among them a sleep is only shortened. */
static int pass(int64_t wanted) {
    const int64_t in_full = 100 * MILLISECOND;
    int64_t real = !token ? wanted : !has_company ? 0 : wanted < in_full ? wanted : in_full + (wanted - in_full) / 20;
    struct timespec span = time_of(real);
    if (wanted <= 0) return 0;
    if (real > 0 && REAL(nanosleep)(&span, NULL) != 0) return -1;
    __atomic_add_fetch(&slept, wanted - real, __ATOMIC_RELAXED);
    return 0;
}

unsigned sleep(unsigned seconds) { return pass(seconds * SECOND), 0; }
int usleep(useconds_t microseconds) { return pass(microseconds * (int64_t)1000); }

int nanosleep(const struct timespec *span, struct timespec *left) {
    return token ? pass(count_of(*span)) : REAL(nanosleep)(span, left);
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left) {
    if (!token) return REAL(clock_nanosleep)(clock, flags, time, left);
    return pass(count_of(*time) - (flags & TIMER_ABSTIME ? reading(clock) : 0)) == 0 ? 0 : EINTR;
}

pid_t fork(void) { return has_company = true, REAL(fork)(); }

int pthread_create(pthread_t *thread, const pthread_attr_t *options, void *(*run)(void *), void *argument) {
    return has_company = true, REAL(pthread_create)(thread, options, run, argument);
}

/* A deadline is by the program's clock, and the kernel waits by the real one. */
int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *lock, const struct timespec *deadline) {
    struct timespec real = time_of(count_of(*deadline) - shift_of(CLOCK_REALTIME));
    return REAL(pthread_cond_timedwait)(condition, lock, &real);
}

int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *lock, clockid_t clock,
                           const struct timespec *deadline) {
    struct timespec real = time_of(count_of(*deadline) - shift_of(clock));
    return REAL(pthread_cond_clockwait)(condition, lock, clock, &real);
}
