/* Scripted draws, and seeds. assets/first/random calls the functions named stepgrade_. */
#include "hook.h"

enum { UNSCRIPTED_TOLD = 100 };

static char *script = "", *next = "";
static unsigned unscripted;

void hook_chance(const char *draws) { next = script = strdup(draws ? draws : ""); }
void restart_draws(void) { next = script, unscripted = 0; }

/* Tells of a draw. `facts` are further members of its frame, each after a comma. */
void stepgrade_drew(const char *facts) {
    char place[PLACE_SIZE];
    if (token && (*next || unscripted++ < UNSCRIPTED_TOLD))
        send_frame("{\"t\":\"draw\",\"at\":%s%s}", place_here(place, 12), facts);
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

bool stepgrade_shuffles_to_last(void) { return sg_spells(sg_get(job, "shuffleTo"), "last"); }

/* A seed from the clock is replaced, so that a run can be repeated. It still changes when the clock has moved. */
uint64_t stepgrade_seed(uint64_t seed) {
    static uint64_t last, replacement;
    if (!token || !is_from_clock(seed)) return seed;
    if (seed != last) replacement++;
    last = seed;
    return replacement;
}

static bool scripted(uint64_t *drawn) { return stepgrade_drew(""), stepgrade_draw(0, RAND_MAX, drawn); }

int rand(void) {
    uint64_t drawn;
    return scripted(&drawn) ? (int)drawn : REAL(rand)();
}

int rand_r(unsigned *state) {
    uint64_t drawn;
    return scripted(&drawn) ? (int)drawn : REAL(rand_r)(state);
}

long random(void) {
    uint64_t drawn;
    return scripted(&drawn) ? (long)drawn : REAL(random)();
}

long lrand48(void) {
    uint64_t drawn;
    return scripted(&drawn) ? (long)drawn : REAL(lrand48)();
}

double drand48(void) {
    uint64_t drawn;
    return scripted(&drawn) ? drawn / (RAND_MAX + 1.0) : REAL(drand48)();
}

/* With a script, seeds are ignored: one that is set before each draw would hang a loop that draws until it is new. */
void srand(unsigned seed) {
    if (!*script) REAL(srand)((unsigned)stepgrade_seed(seed));
}

void srandom(unsigned seed) {
    if (!*script) REAL(srandom)((unsigned)stepgrade_seed(seed));
}

void srand48(long seed) {
    if (!*script) REAL(srand48)((long)stepgrade_seed((uint64_t)seed));
}

/* std::random_device::operator(), made repeatable. */
unsigned device_value(void *) __asm__("_ZNSt13random_device9_M_getvalEv");
unsigned device_value(UNUSED void *device) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(state >> 32);
}
