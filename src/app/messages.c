#include "app/messages.h"

#include "core/printable.h"

#include <string.h>

// An @ stands for the last name that the message quotes before the phrase.
static const struct {
    const char *phrase, *flags;
} advice[] = {
    {"can be drawn as cubes", "--style cubes"},
    {"choose another device", "--device"},
    {"choose the buffer that holds the points", "--points-buffer NAME"},
    {"choose what is shown", "--show NAME"},
    {"choose the entry to run", "--entry NAME"},
    {"compare its results with values of your own", "wavegrid kernel --expect"},
    {"Evaluate it on the CPU", "--evaluate cpu"},
    {"for a matrix, set the kind to heights", "--kind heights"},
    {"set the kind to points or curve", "--kind"},
    {"give its length or its data", "--buffer @=COUNT or --buffer @=FILE"},
    {"give its size or its file", "--image @=WxH or --image @=FILE"},
    {"leave the evaluation at its default", "leave out --evaluate"},
    {"let it switch to doubles", "--evaluate auto"},
    {"A lower resolution is quicker", "--resolution"},
    {"lower the resolution or the picture's size", "--resolution, --size"},
    {"name the entries in the passes", "--step 'A; B'"},
    {"raise the time limit", "--timeout SECONDS"},
    {"run it as a filter", "wavegrid filter IMAGE --kernel FILE"},
    {"set a value by name", "--set NAME=VALUE"},
    {"turn debugging off", "leave out --debug"},
};

static void add_quoted_name(const char *message, const char *before, text *out) {
    const char *quotes[2] = {NULL, NULL};
    for (const char *at = message; at < before; at++) {
        if (*at == '\'') {
            quotes[0] = quotes[1];
            quotes[1] = at;
        }
    }
    if (quotes[0])
        text_add_bytes(out, quotes[0] + 1, (size_t)(quotes[1] - quotes[0] - 1));
    else
        text_add(out, "NAME");
}

// The row whose phrase starts here; past the last if there is none.
static size_t find_advice(const char *at) {
    size_t row = 0;
    while (row < COUNT_OF(advice) && strncmp(at, advice[row].phrase, strlen(advice[row].phrase)) != 0)
        row++;
    return row;
}

void message_add_flags(const char *message, text *out) {
    for (const char *at = message; *at;) {
        const size_t row = find_advice(at);
        if (row == COUNT_OF(advice)) {
            text_add_bytes(out, at++, 1);
            continue;
        }
        text_printf(out, "%s (", advice[row].phrase);
        for (const char *flag = advice[row].flags; *flag; flag++) {
            if (*flag == '@')
                add_quoted_name(message, at, out);
            else
                text_add_bytes(out, flag, 1);
        }
        text_add(out, ")");
        at += strlen(advice[row].phrase);
    }
}

void message_print(const char *message) {
    text shown = {0};
    message_add_flags(message, &shown);
    print_harmlessly(stderr, "wavegrid: %s\n", shown.failed ? message : text_string(&shown));
    text_free(&shown);
}

void print_harmlessly(FILE *stream, const char *format, ...) {
    text raw = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    text shown = {0};
    text_add_printable(&shown, text_string(&raw));
    (void)fputs(raw.failed || shown.failed ? "(out of memory)\n" : text_string(&shown), stream);
    text_free(&raw);
    text_free(&shown);
}
