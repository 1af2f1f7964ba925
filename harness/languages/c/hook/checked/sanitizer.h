/* What the address sanitizer offers. Weak, since a shell that starts the program has no sanitizer. */
#pragma once

#define WEAK __attribute__((weak))

WEAK const char *__asan_locate_address(const void *, char *name, size_t, void **start, size_t *length);
WEAK int __asan_address_is_poisoned(const void *);
WEAK void __asan_set_error_report_callback(void (*)(const char *));
WEAK void *__asan_get_report_address(void);
WEAK size_t __asan_get_report_access_size(void);
WEAK size_t __asan_get_alloc_stack(const void *, void **trace, size_t, int *thread);
WEAK int __sanitizer_get_ownership(const void *);
WEAK size_t __sanitizer_get_allocated_size(const void *);
WEAK int __sanitizer_install_malloc_and_free_hooks(void (*)(const void *, size_t), void (*)(const void *));

/* The sanitizer takes a hook for malloc only together with one for free. */
static void ignore_free(UNUSED const void *start) {}
