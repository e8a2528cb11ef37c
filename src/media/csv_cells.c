#include "media/csv_cells.h"

#include "core/number.h"
#include "core/strings.h"

#include <math.h>
#include <string.h>

static size_t prefix_length(const char *at, const char *const *prefixes, size_t count) {
    for (size_t k = 0; k < count; k++)
        if (*at == *prefixes[k] && strncmp(at, prefixes[k], strlen(prefixes[k])) == 0)
            return strlen(prefixes[k]);
    return 0;
}

// Also no-break, thin and zero-width spaces, and the end-of-file character of DOS.
static size_t blank_length(const char *at) {
    static const char *const blanks[] = {
        " ", "\t", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x89", "\xE2\x80\x8B", "\x1A"};
    return prefix_length(at, blanks, COUNT_OF(blanks));
}

static const char *skip_blanks(const char *at, char separator) {
    while (blank_length(at) > 0 && (*at != separator || separator == ' '))
        at += blank_length(at);
    return at;
}

// ---- Comments, and the rows that look like them ----

// A '#' and what follows it in capitals, digits and signs. Letters of two bytes are Latin, Greek or Cyrillic.
static size_t error_name_length(const char *at) {
    size_t length = 0;
    for (; *at == '#'; length += 2) {
        length += strspn(at + length, "#/_!?.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        if ((uint8_t)at[length] < 0xC2 || (uint8_t)at[length] > 0xD3 || blank_length(at + length) > 0)
            break;
    }
    return length;
}

// #N/A, #DIV/0! or ####, in any language that spreadsheets speak.
static bool is_spreadsheet_error(const char *at) {
    static const char *const bare_names[] = {
        "#NV", "#ND", "#NB", "#YOK", "#HI\xC3\x81NYZIK", "#NEN\xC3\x8D_K_DISPOZICI", "#NEDOSTUPN\xC3\x9D"};
    const size_t length = error_name_length(at);
    if (length < 2)
        return false;
    const bool has_slash = !strchr("/.0123456789", at[1]) && memchr(at, '/', length);
    return at[length - 1] == '!' || at[length - 1] == '?' || has_slash || strspn(at, "#") >= 4 ||
           prefix_length(at, bare_names, COUNT_OF(bare_names)) == length;
}

// Whether the rest of the line is numbers and errors, with no words.
static bool holds_no_words(const char *at) {
    while (*at && *at != '\n') {
        const size_t length = error_name_length(at) + strspn(at, " \t;,|\"'.+-eE0123456789");
        if (length == 0)
            return false;
        at += length;
    }
    return true;
}

// Any other line that starts with '#' is a row whose first number is missing.
static bool is_comment(const char *line) {
    if (*line != '#')
        return false;
    const char *rest = line + error_name_length(line);
    if (strncmp(line, "#N/A", 4) == 0 || (is_spreadsheet_error(line) && holds_no_words(rest)))
        return false;
    const bool is_name = rest > line + 1 && !strchr(".0123456789", line[1]);
    const bool has_numbers =
        *rest && strchr(";,\t|", *rest) && strcspn(rest, "0123456789") < strcspn(rest, "\n");
    return !(is_name && has_numbers && holds_no_words(rest));
}

// ---- Rows and cells ----

bool csv_next_row(csv_cursor *cursor) {
    char rest[CSV_CELL_SIZE];
    while (cursor->line > 0 && csv_next_cell(cursor, rest)) {
    }
    while (is_comment(cursor->at)) {
        cursor->at += strcspn(cursor->at, "\n");
        cursor->at += *cursor->at != '\0';
        cursor->line++;
        if (cursor->comments++ == 0)
            cursor->first_comment = cursor->line;
    }
    cursor->line++;
    cursor->row_ended = *cursor->at == '\0';
    return !cursor->row_ended;
}

static bool ends_cell(const csv_cursor *cursor) {
    const char c = *cursor->at;
    return c == '\0' || c == '\n' || c == cursor->separator || (c == '\t' && cursor->separator == ' ');
}

static void trim_end(char *cell) {
    char *end = cell;
    for (char *at = cell; *at;) {
        const size_t blank = blank_length(at);
        at += blank ? blank : 1;
        end = blank ? end : at;
    }
    *end = '\0';
}

bool csv_next_cell(csv_cursor *cursor, char cell[CSV_CELL_SIZE]) {
    if (cursor->row_ended)
        return false;
    cursor->at = skip_blanks(cursor->at, cursor->separator);
    const bool may_quote = *cursor->at == '"';
    size_t length = 0;
    for (bool quoted = false; *cursor->at && (quoted || !ends_cell(cursor)); cursor->at++) {
        cursor->line += *cursor->at == '\n';
        if (may_quote && *cursor->at == '"')
            quoted = !quoted;
        else if (length < CSV_CELL_SIZE - 1 && (length > 0 || *cursor->at != ' '))
            cell[length++] = *cursor->at;
    }
    cell[length] = '\0';
    if (length == CSV_CELL_SIZE - 1) // so that what is left cannot pass for a number
        cell[length - 1] = '?';
    trim_end(cell);
    cursor->row_ended = *cursor->at == '\0' || *cursor->at == '\n';
    cursor->at += *cursor->at != '\0';
    return true;
}

// ---- Numbers ----

static const char *skip_sign(const char *at, bool *negative) {
    static const char *const minuses[] = {"-", "\xE2\x88\x92", "\xE2\x80\x93"};
    const size_t length = prefix_length(at, minuses, COUNT_OF(minuses));
    *negative = length > 0;
    return at + (*at == '+' ? 1 : length);
}

static bool named_value(const char *name, double *value) {
    static const struct {
        const char *name;
        double value;
    } table[] = {{"nan", NAN}, {"inf", INFINITY}, {"infinity", INFINITY}, {"true", 1}, {"false", 0}};
    for (size_t k = 0; k < COUNT_OF(table); k++) {
        if (caseless_equal(name, table[k].name)) {
            *value = table[k].value;
            return true;
        }
    }
    return false;
}

static size_t grouping_length(const char *at, char mark) {
    static const char *const apostrophes[] = {"'", "\xE2\x80\x99"};
    const size_t length =
        *at == (mark == '.' ? ',' : '.') ? 1 : prefix_length(at, apostrophes, COUNT_OF(apostrophes));
    return length ? length : blank_length(at);
}

// Copies the digits before the decimal mark. Groups have three digits, after a first of one to three.
static const char *copy_whole_part(const char *at, char mark, char **out) {
    const char *digits = "0123456789";
    size_t count = strspn(at, digits);
    const bool may_group = count >= 1 && count <= 3 && *at != '0';
    const char grouping = at[count];
    for (;;) {
        memcpy(*out, at, count);
        *out += count;
        at += count;
        const size_t gap = may_group && *at == grouping ? grouping_length(at, mark) : 0;
        if (gap == 0 || strspn(at + gap, digits) != 3)
            return at;
        at += gap;
        count = 3;
    }
}

bool csv_number(const char *cell, char mark, double *value) {
    bool negative = false;
    const char *at = skip_sign(cell, &negative);
    if (is_digit(*at) || *at == mark) {
        char plain[CSV_CELL_SIZE], *end = plain;
        at = copy_whole_part(at, mark, &end);
        if (*at == (mark == '.' ? ',' : '.'))
            return false;
        memcpy(end, at, strlen(at) + 1);
        if (*end == mark)
            *end = '.';
        if (!number_parse(plain, value))
            return false;
    } else if (!named_value(at, value)) {
        return false;
    }
    *value = negative ? -*value : *value;
    return true;
}

static bool holds_decimal_or_wide_digit(const char *at) {
    for (; *at; at++) {
        const bool is_wide =
            strncmp(at, "\xEF\xBC", 2) == 0 && (uint8_t)at[2] >= 0x90 && (uint8_t)at[2] <= 0x99;
        if (is_wide || (is_digit(at[0]) && (at[1] == '.' || at[1] == ',') && is_digit(at[2])))
            return true;
    }
    return false;
}

bool csv_looks_numeric(const char *cell) {
    bool negative = false;
    double value = 0;
    static const char *const openers[] = {"$", "(", "<", ">", "=", "'", "\xC2\xA3", "\xE2\x82\xAC"};
    const char *at = skip_sign(cell + prefix_length(cell, openers, COUNT_OF(openers)), &negative);
    return is_digit(*at) || ((*at == '.' || *at == ',') && is_digit(at[1])) || named_value(at, &value) ||
           holds_decimal_or_wide_digit(at);
}

bool csv_is_missing_value(const char *cell) {
    static const char *const names[] = {"N/A", "NA", "null", "None", "-", "?"};
    for (size_t k = 0; k < COUNT_OF(names); k++)
        if (caseless_equal(cell, names[k]))
            return true;
    return is_spreadsheet_error(cell);
}
