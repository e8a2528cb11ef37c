#include "kernel/printed.h"

#include "core/number.h"
#include "core/scalar.h"

// ---- Formats ----

// One of C's conversions, perhaps with the "v3" of a vector or the "l" of 64 bits. The argument's own type
// makes those two needless.
typedef struct conversion {
    char start[16]; // "%", and any flags, width and precision
    char letter;    // 0 if the text is no conversion
    size_t length;
} conversion;

static size_t digits_at(const char *at) {
    return MIN(strspn(at, "0123456789"), 3);
}

static conversion read_conversion(const char *at) {
    conversion found = {.length = 1 + MIN(strspn(at + 1, "-+ 0"), 4)};
    found.length += digits_at(at + found.length);
    if (at[found.length] == '.')
        found.length += 1 + digits_at(at + found.length + 1);
    memcpy(found.start, at, found.length);
    if (at[found.length] == 'v')
        found.length += 1 + digits_at(at + found.length + 1);
    found.length += strspn(at + found.length, "l");
    if (!at[found.length] || !strchr("diuoxXfFeEgGaA", at[found.length]))
        return (conversion){.length = 1};
    found.letter = at[found.length++];
    found.length += found.letter == 'u' && at[found.length] == 'l'; // debugPrintfEXT also spells it %ul
    return found;
}

static uint64_t whole_number(wg_scalar type, const uint32_t *words, bool keeps_sign) {
    if (scalar_size(type) == sizeof(uint64_t))
        return words[0] | (uint64_t)words[1] << 32;
    return keeps_sign ? (uint64_t)(int64_t)(int32_t)words[0] : words[0];
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" // read_conversion has checked all of it

// A letter that does not suit the type still shows the true value.
static void add_number(text *out, const conversion *how, wg_scalar type, const uint32_t *words) {
    const bool wants_real = strchr("diuoxX", how->letter) == NULL;
    char format[sizeof how->start + 4];
    if (wants_real || scalar_is_real(type)) {
        c_snprintf(format, sizeof format, "%s%c", how->start, wants_real ? how->letter : 'g');
        text_printf(out, format, scalar_load(type, words));
    } else if (strchr("di", how->letter) && (type == WG_INT32 || type == WG_INT64)) {
        c_snprintf(format, sizeof format, "%slld", how->start);
        text_printf(out, format, (long long)whole_number(type, words, true));
    } else {
        c_snprintf(format, sizeof format, "%sll%c", how->start,
                   strchr("di", how->letter) ? 'u' : how->letter);
        text_printf(out, format, (unsigned long long)whole_number(type, words, false));
    }
}

#pragma GCC diagnostic pop

// A conversion with no argument left stays as it is written.
static void format_line(const print_site *site, const uint32_t *words, text *out) {
    uint32_t next = 0;
    for (const char *at = site->format; *at;) {
        const conversion how =
            *at == '%' && next < site->count ? read_conversion(at) : (conversion){.length = 1};
        if (!how.letter)
            text_add_bytes(out, at, 1);
        for (uint32_t k = 0, width = how.letter ? site->widths[next] : 0; k < width; k++) {
            const wg_scalar type = (wg_scalar)site->types[next++];
            text_add(out, k ? ", " : "");
            add_number(out, &how, type, words);
            words += scalar_size(type) / sizeof *words;
        }
        at += how.length + (strncmp(at, "%%", 2) == 0);
    }
}

// ---- Lines ----

typedef struct line {
    const uint32_t *record;
    const guard_site *site;
} line;

static int compare_lines(const void *first, const void *second) {
    const line *a = first, *b = second;
    for (size_t word = RECORD_GROUP; word <= RECORD_THREAD; word++)
        if (a->record[word] != b->record[word])
            return a->record[word] < b->record[word] ? -1 : 1;
    return (a->record > b->record) - (a->record < b->record);
}

static size_t list_lines(const kernel_monitor *monitor, line *lines) {
    const uint32_t *at = (const uint32_t *)monitor->fetched.mapped + CHECK_FIRST_SLOT;
    size_t count = 0;
    for (const uint32_t *end = at + kernel_monitor_log_length(monitor); at < end; count++) {
        const guard_site *site = kernel_monitor_site_of(monitor, at);
        if (!site || !site->print.format)
            break;
        lines[count] = (line){at, site};
        at += RECORD_HEAD_WORDS + site->log_words;
    }
    qsort(lines, count, sizeof *lines, compare_lines);
    return count;
}

// Each call is a line, whether or not its format ends in a line feed.
static wg_status print_line(const line *one, const wg_notes *lines, wg_error *error) {
    text words = {0};
    format_line(&one->site->print, one->record + RECORD_HEAD_WORDS, &words);
    const wg_status status = text_check(&words, error);
    if (status == WG_OK)
        note(lines, "%.*s", (int)words.length - (words.length && words.data[words.length - 1] == '\n'),
             text_string(&words));
    text_free(&words);
    return status;
}

wg_status kernel_monitor_print(kernel_monitor *monitor, const wg_notes *lines, const wg_notes *notes,
                               wg_error *error) {
    if (!monitor->desc.prints || kernel_monitor_log_length(monitor) == 0 ||
        monitor->lines_printed > MAX_PRINTED_LINES)
        return WG_OK;
    line *list = calloc(kernel_monitor_log_length(monitor) / RECORD_HEAD_WORDS + 1, sizeof *list);
    if (!list)
        return fail_memory(error);
    const size_t count = list_lines(monitor, list);
    wg_status status = WG_OK;
    for (size_t k = 0; k < count && status == WG_OK && monitor->lines_printed++ < MAX_PRINTED_LINES; k++)
        status = print_line(&list[k], lines, error);
    if (monitor->lines_printed > MAX_PRINTED_LINES)
        note(notes, "printf stops after 1,000 lines, and there were more; print from fewer threads");
    free(list);
    return status;
}
