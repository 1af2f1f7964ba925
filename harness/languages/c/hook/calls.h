/* What the hook offers to the driver that is compiled for a submission's calls (assets/calls). */
#pragma once
#ifdef __cplusplus
extern "C" {
#endif

enum sg_kind { SG_NULL, SG_BOOLEAN, SG_NUMBER, SG_STRING, SG_ARRAY, SG_RECORD };

typedef struct sg_json {
    enum sg_kind sg_is;
    /* The bytes of a string, or the spelling of a number or a boolean. */
    const char *sg_text;
    /* Of bytes, items or members. */
    unsigned long sg_count;
    struct sg_json **sg_items;
    /* Its name, if it is a member of a record. */
    const char *sg_key;
} sg_json;

/* json.c. Nothing is ever freed, as a process runs one job. */
sg_json *sg_new(enum sg_kind);
sg_json *sg_string(const char *, unsigned long);
sg_json *sg_name(const char *);
sg_json *sg_push(sg_json *, sg_json *);
sg_json *sg_set(sg_json *, const char *, sg_json *);
sg_json *sg_get(const sg_json *, const char *);

/* values.c. A reader gives 0 for a value of another kind. */
sg_json *sg_boolean(int);
sg_json *sg_whole(int, unsigned long long);
sg_json *sg_real(double, int);
sg_json *sg_tagged(const char *, sg_json *);
sg_json *sg_object(const char *, sg_json *);
sg_json *sg_other(const char *, const char *);
int sg_read_whole(const sg_json *, int *, unsigned long long *);
int sg_read_real(const sg_json *, double *);
sg_json *sg_sequence(sg_json *);
sg_json *sg_part(sg_json *, const char *);
int sg_spells(const sg_json *, const char *);

/* memory.c */
void *sg_allocate(unsigned long, unsigned long);
unsigned long sg_allocated(const void *);
int sg_readable(const void *, unsigned long);
sg_json *sg_characters(const char *, unsigned long);
char *sg_address(unsigned long);

/* calls.c */
void sg_register(void (*const *)(void));
sg_json *sg_literal(int, int);
sg_json *sg_variable(const char *);
void sg_statement(int);
__attribute__((noreturn)) void sg_refuse(void);
void sg_inspect(const char *, const char *, sg_json *);
void sg_checked(sg_json *, sg_json *);
void sg_returned(sg_json *);

#ifdef __cplusplus
}
#endif
