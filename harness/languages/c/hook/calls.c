/* Runs a job's statements, through the function that was compiled for jobs of its shape (see calls/shapes.ts). */
#include "hook.h"

enum { LONGEST_VALUE = 1 << 20 };

static void (*const *entries)(void);
static sg_json *shape, *inspected;
static long shape_index = -1, statement_index = -1;

void sg_register(void (*const *table)(void)) { entries = table; }

/* The toolchain knows why this statement, or with -1 this whole shape, cannot be run. */
void sg_refuse(void) {
    send_frame("{\"t\":\"fault\",\"fault\":{\"kind\":\"crash\",\"error\":\"@refused\",\"message\":\"%ld %ld\",\"frames\":[]}}",
               shape_index, statement_index);
    _exit(1);
}

sg_json *sg_variable(const char *name) { return sg_get(sg_get(job, "variables"), name); }

/* An argument of a statement, or with -1 the statement itself. */
sg_json *sg_literal(int statement, int argument) {
    sg_json *holder = sg_get(job, "call")->sg_items[statement];
    return sg_get(argument < 0 ? holder : sg_get(holder, "args")->sg_items[argument], "value");
}

static sg_json *frame_of(const char *kind) { return sg_tagged("t", sg_name(kind)); }

void sg_statement(int index) {
    sg_json *at = sg_get(shape, "definitions")->sg_items[statement_index = index];
    if (at->sg_is != SG_NULL) send_json(sg_set(frame_of("definition"), "at", at));
}

static size_t size_of(const sg_json *value) {
    size_t size = value->sg_key ? strlen(value->sg_key) + 4 : 1;
    if (value->sg_is != SG_ARRAY && value->sg_is != SG_RECORD) return size + value->sg_count;
    for (unsigned long i = 0; i < value->sg_count; i++) size += size_of(value->sg_items[i]);
    return size;
}

static sg_json *sendable(sg_json *value) {
    return size_of(value) > LONGEST_VALUE ? sg_other("value", "a value that is too large") : value;
}

/* `path` is the dotted way from `value` to what `name` means. */
void sg_inspect(const char *name, const char *path, sg_json *value) {
    for (; value && *path; path += *path == '.') {
        sg_json *part = sg_string(path, strcspn(path, "."));
        value = sg_part(value, part->sg_text);
        path += part->sg_count;
    }
    if (value && !sg_get(inspected, name)) sg_set(inspected, name, sendable(value));
}

static void send_with_inspected(sg_json *frame) {
    flush_output();
    send_json(sg_set(frame, "inspected", inspected));
    inspected = sg_new(SG_RECORD);
}

void sg_checked(sg_json *value, sg_json *raised) {
    if (raised) sg_set(raised, "frames", sg_push(sg_new(SG_ARRAY), parse_json(last_throw())));
    send_with_inspected(sg_set(frame_of("checked"), raised ? "raised" : "value", raised ? raised : sendable(value)));
}

void sg_returned(sg_json *value) { send_json(sg_set(frame_of("returned"), "value", sendable(value))); }

/* It returns only for a job that sets variables and then runs the whole program. */
void run_driver(void) {
    shape = sg_get(job, "shape");
    if (shape) shape_index = strtol(sg_get(shape, "index")->sg_text, NULL, 10);
    if (!shape || !entries || sg_get(shape, "refused")) sg_refuse();
    if (!has_call) {
        entries[shape_index]();
        return;
    }
    flush_output();
    send_json(frame_of("loaded"));
    restart_draws();
    is_loaded = true;
    for (long left = strtol(sg_get(job, "repeat")->sg_text, NULL, 10); left > 0; left--) {
        inspected = sg_new(SG_RECORD);
        entries[shape_index]();
    }
    fflush(NULL);
    send_with_inspected(frame_of("done"));
    _exit(0);
}
