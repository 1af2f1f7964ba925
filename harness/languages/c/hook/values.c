/* The forms of harness/core/model/value.ts. */
#include "hook.h"

#include <locale.h>
#include <math.h>

/* The program may have chosen a locale with a decimal comma. */
static locale_t plain_locale(void) {
    static locale_t plain;
    return plain ? plain : (plain = newlocale(LC_ALL_MASK, "C", 0));
}

static sg_json *spelt(enum sg_kind kind, const char *text) {
    sg_json *value = sg_name(text);
    value->sg_is = kind;
    return value;
}

sg_json *sg_boolean(int truth) { return spelt(SG_BOOLEAN, truth ? "true" : "false"); }
sg_json *sg_tagged(const char *tag, sg_json *value) { return sg_set(sg_new(SG_RECORD), tag, value); }

sg_json *sg_object(const char *name, sg_json *fields) {
    return sg_set(sg_tagged("$object", sg_name(name)), "fields", fields);
}

sg_json *sg_other(const char *type, const char *text) {
    return sg_set(sg_tagged("$other", sg_name(type)), "text", sg_name(text));
}

sg_json *sg_whole(int is_negative, unsigned long long size) {
    char text[32];
    snprintf(text, sizeof text, "%s%llu", is_negative ? "-" : "", size);
    return size >> 53 ? sg_tagged("$int", sg_name(text)) : spelt(SG_NUMBER, text);
}

/* It is spelt with the fewest digits that give it back, so that 0.1f is 0.1. */
sg_json *sg_real(double number, int is_single) {
    if (__builtin_isnan(number)) return sg_tagged("$float", sg_name("nan"));
    if (__builtin_isinf(number)) return sg_tagged("$float", sg_name(number > 0 ? "inf" : "-inf"));
    char text[400];
    bool is_whole = number >= 0x1p53 || number <= -0x1p53 || number == (double)(long long)number;
    locale_t before = uselocale(plain_locale());
    if (is_whole) snprintf(text, sizeof text, "%.1f", number + 0.0);
    for (int digits = 1; !is_whole && digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if ((is_single ? strtof(text, NULL) : strtod(text, NULL)) == number) break;
    }
    uselocale(before);
    return is_whole ? sg_tagged("$float", sg_name(text)) : spelt(SG_NUMBER, text);
}

int sg_read_whole(const sg_json *value, int *is_negative, unsigned long long *size) {
    const sg_json *digits = value->sg_is == SG_NUMBER ? value : sg_get(value, "$int");
    *is_negative = digits && digits->sg_text[0] == '-';
    *size = value->sg_text[0] == 't';
    if (!digits) return value->sg_is == SG_BOOLEAN;
    char *end;
    errno = 0;
    *size = strtoull(digits->sg_text + *is_negative, &end, 10);
    return errno == 0 && !*end;
}

static sg_json *either(sg_json *one, sg_json *other) { return one ? one : other; }

int sg_read_real(const sg_json *value, double *number) {
    const sg_json *digits =
        value->sg_is == SG_NUMBER ? value : either(sg_get(value, "$float"), sg_get(value, "$int"));
    if (digits) *number = strtod_l(digits->sg_text, NULL, plain_locale());
    return digits != NULL;
}

/* The items of a list, a tuple or a set, or the pairs of a map. */
sg_json *sg_sequence(sg_json *value) {
    if (value->sg_is == SG_ARRAY) return value;
    return either(sg_get(value, "$tuple"), either(sg_get(value, "$set"), sg_get(value, "$map")));
}

int sg_spells(const sg_json *value, const char *text) {
    return value->sg_is == SG_STRING && strcmp(value->sg_text, text) == 0;
}

/* A field of an object, a value of a map, or an item by its index. */
sg_json *sg_part(sg_json *value, const char *name) {
    sg_json *pairs = sg_get(value, "$map"), *items = sg_sequence(value);
    for (unsigned long i = 0; pairs && i < pairs->sg_count; i++)
        if (sg_spells(pairs->sg_items[i]->sg_items[0], name)) return pairs->sg_items[i]->sg_items[1];
    if (pairs || !items) return sg_get(sg_get(value, "fields"), name);
    char *end;
    unsigned long index = strtoul(name, &end, 10);
    return !*end && index < items->sg_count ? items->sg_items[index] : NULL;
}
