/* What a program written on Windows takes for granted, in its paths and its commands. */
#include "hook.h"

#include <dirent.h>
#include <fcntl.h>

/* Adds to `found` the entry that has this name in any case of letters. */
static bool add_entry(char found[PATH_MAX], const char *name) {
    DIR *folder = opendir(found);
    struct dirent *entry = NULL;
    while (folder && (entry = readdir(folder)) && strcasecmp(entry->d_name, name) != 0) continue;
    size_t length = strlen(found);
    if (entry) snprintf(found + length, PATH_MAX - length, "/%s", entry->d_name);
    if (folder) closedir(folder);
    return entry != NULL;
}

/* After an open has failed: the file that Windows would have opened, if there is one. */
static bool find_as_windows(const char *path, char found[PATH_MAX]) {
    if (!token || errno != ENOENT || !path || !*path || *path == '/') return false;
    char name[NAME_MAX + 1];
    bool exists = true;
    memcpy(found, ".", 2);
    for (const char *rest = path; exists && *rest; rest += *rest != 0) {
        int length = (int)strcspn(rest, "/\\");
        snprintf(name, sizeof name, "%.*s", length, rest);
        exists = length == 0 || add_entry(found, name);
        rest += length;
    }
    if (exists) send_note("windows-path", path);
    errno = ENOENT;
    return exists;
}

FILE *fopen(const char *path, const char *mode) {
    char found[PATH_MAX];
    /* Our pipes are sockets, which cannot be opened by name. */
    if (token && path && strcmp(path, "/dev/stdin") == 0) return open_typed();
    if (token && path && strcmp(path, "/dev/stdout") == 0) return fdopen(dup(STDOUT_FILENO), "w");
    FILE *file = REAL(fopen64)(path, mode);
    return !file && find_as_windows(path, found) ? REAL(fopen64)(found, mode) : file;
}

int open(const char *path, int flags, ...) {
    char found[PATH_MAX];
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    int descriptor = REAL(open64)(path, flags, mode);
    return descriptor < 0 && find_as_windows(path, found) ? REAL(open64)(found, flags, mode) : descriptor;
}

FILE *fopen64(const char *, const char *) __attribute__((alias("fopen")));
int open64(const char *, int, ...) __attribute__((alias("open")));

int system(const char *command) {
    static const char *const for_console[] = {"cls", "pause", "color", "title", "chcp", "mode"};
    char word[16];
    if (!token || !command || command[strcspn(command, ";&|")]) return REAL(system)(command);
    snprintf(word, sizeof word, "%.*s", (int)strcspn(command, " >"), command);
    for (size_t i = 0; i < sizeof for_console / sizeof *for_console; i++)
        if (strcasecmp(word, for_console[i]) == 0) return send_note("windows-command", command), 0;
    if (strcmp(word, "clear") == 0 || strcmp(word, "sleep") == 0) return 0;
    return REAL(system)(command);
}
