#include "core/text.h"

#include "core/number.h"

#include <stdlib.h>
#include <string.h>

static bool reserve(text *out, size_t extra) {
    if (out->failed || extra > SIZE_MAX / 4 - out->length) {
        out->failed = true;
        return false;
    }
    const size_t needed = out->length + extra + 1;
    if (needed <= out->capacity)
        return true;
    const size_t capacity = MAX(needed, 2 * out->capacity + 64);
    char *data = realloc(out->data, capacity);
    if (!data) {
        out->failed = true;
        return false;
    }
    out->data = data;
    out->capacity = capacity;
    return true;
}

void text_add_bytes(text *out, const void *bytes, size_t count) {
    if (!reserve(out, count))
        return;
    if (count > 0)
        memcpy(out->data + out->length, bytes, count);
    out->length += count;
    out->data[out->length] = '\0';
}

void text_add(text *out, const char *string) {
    text_add_bytes(out, string, strlen(string));
}

void text_vprintf(text *out, const char *format, va_list arguments) {
    va_list trial;
    va_copy(trial, arguments);
    const int length = c_vsnprintf(NULL, 0, format, trial);
    va_end(trial);
    if (length < 0)
        out->failed = true;
    if (!reserve(out, (size_t)length))
        return;
    c_vsnprintf(out->data + out->length, (size_t)length + 1, format, arguments);
    out->length += (size_t)length;
}

void text_printf(text *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(out, format, arguments);
    va_end(arguments);
}

void text_add_utf8(text *out, uint32_t code_point) {
    static const uint8_t lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    const size_t extra = (size_t)(code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    uint8_t bytes[4] = {(uint8_t)(lead[extra] | code_point >> (6 * extra))};
    for (size_t k = 1; k <= extra; k++)
        bytes[k] = (uint8_t)(0x80U | (code_point >> (6 * (extra - k)) & 0x3FU));
    text_add_bytes(out, bytes, extra + 1);
}

const char *text_string(const text *source) {
    return source->data ? source->data : "";
}

wg_status text_check(const text *source, wg_error *error) {
    return source->failed ? fail_memory(error) : WG_OK;
}

void text_free(text *source) {
    free(source->data);
    *source = (text){0};
}
