/* JSON as a tree. What is parsed comes from the harness, so it is well formed. */
#include "hook.h"

sg_json *sg_new(enum sg_kind kind) {
    sg_json *value = calloc(1, sizeof *value);
    value->sg_is = kind;
    value->sg_text = "";
    return value;
}

sg_json *sg_string(const char *bytes, unsigned long length) {
    sg_json *value = sg_new(SG_STRING);
    value->sg_text = memcpy(calloc(1, length + 1), bytes, length);
    value->sg_count = length;
    return value;
}

sg_json *sg_name(const char *text) { return sg_string(text, strlen(text)); }

sg_json *sg_push(sg_json *list, sg_json *item) {
    unsigned long count = list->sg_count++;
    bool is_full = (count & (count - 1)) == 0;
    if (is_full) list->sg_items = realloc(list->sg_items, (count ? 2 * count : 1) * sizeof item);
    list->sg_items[count] = item;
    return list;
}

sg_json *sg_set(sg_json *record, const char *key, sg_json *value) {
    sg_json *member = sg_new(SG_NULL);
    *member = *value;
    member->sg_key = key;
    return sg_push(record, member);
}

sg_json *sg_get(const sg_json *record, const char *key) {
    for (unsigned long i = 0; record && record->sg_is == SG_RECORD && i < record->sg_count; i++)
        if (strcmp(record->sg_items[i]->sg_key, key) == 0) return record->sg_items[i];
    return NULL;
}

/* JSON.stringify writes \u only for control characters and for halves of pairs, which have no UTF-8. */
static char parse_escape(const char **at) {
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    char letter = *(*at)++, digits[5] = {0};
    if (letter != 'u') return strchr(letters, letter) ? meanings[strchr(letters, letter) - letters] : letter;
    long code = strtol(memcpy(digits, *at, 4), NULL, 16);
    *at += 4;
    return code < 128 ? (char)code : '?';
}

static sg_json *parse_string(const char **at) {
    const char *end = ++*at;
    while (*end != '"') end += *end == '\\' ? 2 : 1;
    sg_json *value = sg_new(SG_STRING);
    char *bytes = calloc(1, (size_t)(end - *at) + 1);
    while (*at < end) {
        char letter = *(*at)++;
        bytes[value->sg_count++] = letter == '\\' ? parse_escape(at) : letter;
    }
    ++*at;
    value->sg_text = bytes;
    return value;
}

static sg_json *parse(const char **at) {
    char first = **at;
    if (first == '"') return parse_string(at);
    if (first != '[' && first != '{') {
        sg_json *word = sg_string(*at, strcspn(*at, ",]}"));
        *at += word->sg_count;
        word->sg_is = first == 'n' ? SG_NULL : first == 't' || first == 'f' ? SG_BOOLEAN : SG_NUMBER;
        return word;
    }
    sg_json *whole = sg_new(first == '[' ? SG_ARRAY : SG_RECORD);
    for (++*at; **at != ']' && **at != '}'; *at += **at == ',') {
        const char *key = first == '{' ? parse_string(at)->sg_text : NULL;
        if (key) ++*at;
        sg_json *part = parse(at);
        part->sg_key = key;
        sg_push(whole, part);
    }
    ++*at;
    return whole;
}

sg_json *parse_json(const char *text) { return parse(&text); }

static void print_string(FILE *out, const char *bytes, size_t length) {
    fputc('"', out);
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte < ' ' || byte == '"' || byte == '\\') fprintf(out, "\\u%04x", byte);
        else fputc(byte, out);
    }
    fputc('"', out);
}

void print_json(FILE *out, const sg_json *value) {
    if (value->sg_is == SG_NULL) fputs("null", out);
    else if (value->sg_is == SG_STRING) print_string(out, value->sg_text, value->sg_count);
    else if (value->sg_is != SG_ARRAY && value->sg_is != SG_RECORD) fputs(value->sg_text, out);
    else {
        bool is_record = value->sg_is == SG_RECORD;
        fputc(is_record ? '{' : '[', out);
        for (unsigned long i = 0; i < value->sg_count; i++) {
            const sg_json *part = value->sg_items[i];
            if (i > 0) fputc(',', out);
            if (is_record) print_string(out, part->sg_key, strlen(part->sg_key)), fputc(':', out);
            print_json(out, part);
        }
        fputc(is_record ? '}' : ']', out);
    }
}
