/* Scripted draws, and seeds. assets/first/random calls the functions named stepgrade_. */
#include "hook.h"

enum { UNSCRIPTED_TOLD = 100 };

static char *script = "", *next = "";
static unsigned unscripted;
/* By how much the process's id and the system's entropy differ under a job's `shift`. */
static int offset;

/* A seed is told with each draw. These stand for one that is not known, for none, and for none on a new engine. */
enum { UNTOLD = -1, NO_SEED = -2, MADE_ANEW = -3 };
static int64_t rand_seed = NO_SEED, rand48_seed = NO_SEED;

void hook_chance(const char *draws, int64_t shift) {
    next = script = strdup(draws ? draws : "");
    offset = shift % 9973;
}

void restart_draws(void) { next = script, unscripted = 0; }

/* Tells of a draw. `facts` are further members of its frame, each after a comma. */
void stepgrade_drew(const char *facts, int64_t seed) {
    char place[PLACE_SIZE], told[40] = "";
    if (!token || !(*next || unscripted++ < UNSCRIPTED_TOLD)) return;
    /* A call leaves out main, which may be what gives the seed. */
    if (seed == MADE_ANEW || (seed == NO_SEED && !has_call)) snprintf(told, sizeof told, ",\"seed\":\"\"");
    if (seed >= 0) snprintf(told, sizeof told, ",\"seed\":\"%lld\"", (long long)seed);
    send_frame("{\"t\":\"draw\",\"at\":%s%s%s}", place_here(place, 12), facts, told);
}

/* Takes the next scripted draw, as a number from `least` to `most`. False when the script has run out. */
bool stepgrade_draw(uint64_t least, uint64_t most, uint64_t *drawn) {
    if (!*next) return false;
    uint64_t index = strtoull(next, &next, 10), count = strtoull(next + 1, &next, 10);
    long double size = (long double)(most - least) + 1;
    if (*next) next++;
    *drawn = least + (uint64_t)((2 * index + 1) * size / (2 * count));
    /* A generator's number must serve both a program that scales it and one that takes a remainder. */
    if (size >= 0x1p30 && (long double)count * count <= size / 2) *drawn += index - *drawn % count;
    return true;
}

/* Whether a shuffle of so many items is to fill each place by a draw of its own. */
bool stepgrade_shuffles_by_draws(uint64_t items) {
    uint64_t left = 0;
    for (const char *at = next; *at; at++) left += *at == '/';
    return left >= items && sg_spells(sg_get(job, "shuffleTo"), "drawn");
}

bool stepgrade_shuffles_to_last(void) { return sg_spells(sg_get(job, "shuffleTo"), "last"); }

/* A seed from the clock is replaced, so that a run can be repeated. It still changes when the clock has moved. */
uint64_t stepgrade_seed(uint64_t seed) {
    static uint64_t last, replacement;
    if (!token || !is_from_clock(seed)) return seed;
    if (seed != last) replacement++;
    last = seed;
    return replacement;
}

static bool scripted(uint64_t *drawn, int64_t seed) {
    return stepgrade_drew("", seed), stepgrade_draw(0, RAND_MAX, drawn);
}

int rand(void) {
    uint64_t drawn;
    return scripted(&drawn, rand_seed) ? (int)drawn : REAL(rand)();
}

int rand_r(unsigned *state) {
    uint64_t drawn;
    return scripted(&drawn, *state) ? (int)drawn : REAL(rand_r)(state);
}

long random(void) {
    uint64_t drawn;
    return scripted(&drawn, rand_seed) ? (long)drawn : REAL(random)();
}

long lrand48(void) {
    uint64_t drawn;
    return scripted(&drawn, rand48_seed) ? (long)drawn : REAL(lrand48)();
}

double drand48(void) {
    uint64_t drawn;
    return scripted(&drawn, rand48_seed) ? drawn / (RAND_MAX + 1.0) : REAL(drand48)();
}

/* With a script, seeds are ignored: one that is set before each draw would hang a loop that draws until it is new. */
void srand(unsigned seed) {
    rand_seed = seed;
    if (!*script) REAL(srand)((unsigned)stepgrade_seed(seed));
}

void srandom(unsigned seed) {
    rand_seed = seed;
    if (!*script) REAL(srandom)((unsigned)stepgrade_seed(seed));
}

void srand48(long seed) {
    rand48_seed = (uint32_t)seed;
    if (!*script) REAL(srand48)((long)stepgrade_seed((uint64_t)seed));
}

char *initstate(unsigned seed, char *state, size_t size) {
    return rand_seed = seed, REAL(initstate)(seed, state, size);
}

unsigned short *seed48(unsigned short seed[3]) {
    rand48_seed = (int64_t)seed[2] << 32 | (int64_t)seed[1] << 16 | seed[0];
    return REAL(seed48)(seed);
}

/* The hook itself never asks for them through these functions. */
pid_t getpid(void) { return REAL(getpid)() + offset; }
pid_t getppid(void) { return REAL(getppid)() + offset; }

/* std::random_device::operator(), made repeatable. */
unsigned device_value(void *) __asm__("_ZNSt13random_device9_M_getvalEv");
unsigned device_value(UNUSED void *device) {
    static uint64_t state = 1;
    state = (state + offset) * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(state >> 32);
}
