// Turns this:   void put(RWStructuredBuffer<float> all, uint k) { all[k] = 1; }   ...   put(heights, 7);
// into this:    void put_in_heights(int unused0, uint k) { heights[k] = 1; }      ...   put_in_heights(0, 7);
#include "shader/hlsl/repairs.h"
#include "shader/source.h"

#include <stdlib.h>

enum { MAX_BUFFERS = 8, MAX_COPIES = 256, MAX_FUNCTIONS = 256 };

// An argument or parameter, from its first token to its last.
typedef struct span {
    token first, last;
} span;

// A declaration or function at the top level.
typedef struct item {
    token first;
    const char *end;
    token name;
    size_t buffer_count;
    size_t places[MAX_BUFFERS]; // of its buffer parameters, among all its parameters
    span parameters[MAX_BUFFERS];
} item;

// An item as it is being copied, and the globals that stand for its buffer parameters.
typedef struct instance {
    const item *item;
    const char *name;
    token buffers[MAX_BUFFERS];
} instance;

// A line of the text, with its number and file as the directives above it give them.
typedef struct place {
    const char *line;
    unsigned long number;
    token file; // with its quotes
} place;

typedef struct binder {
    const char *source;
    place place;                   // the one that was last asked for
    item functions[MAX_FUNCTIONS]; // those that take buffers
    size_t function_count;
    name_list copies;
    text *out;
} binder;

// The part of the bracketed list after `name` at this place. False if the list is shorter.
static bool find_in_list(token name, size_t place, span *found) {
    int depth = 0;
    *found = (span){0};
    for (token word = next_token(next_token(name)); word.length; word = next_token(word)) {
        depth += bracket_change(word);
        if (depth < 0 || (depth == 0 && token_is(word, ",") && place-- == 0))
            break;
        if (place == 0 && (depth > 0 || !token_is(word, ",")))
            *found = (span){found->first.at ? found->first : word, word};
    }
    return found->first.at != NULL;
}

static bool is_buffer_parameter(span parameter) {
    for (token word = parameter.first; word.at < parameter.last.at; word = next_token(word))
        if (token_is_one_of(word, "StructuredBuffer RWStructuredBuffer AppendStructuredBuffer "
                                  "ConsumeStructuredBuffer ByteAddressBuffer RWByteAddressBuffer"))
            return true;
    return false;
}

static item read_item(token first) {
    item found = {.first = first};
    token word = first;
    for (int depth = 0; word.length; word = next_token(word)) {
        depth += bracket_change(word);
        if (depth == 0 && !found.name.at && is_name_character(*word.at) && token_is(next_token(word), "("))
            found.name = word;
        if (depth == 0 && (token_is(word, ";") || token_is(word, "}")))
            break;
    }
    found.end = word.at + word.length;
    span parameter;
    for (size_t place = 0; found.name.at && find_in_list(found.name, place, &parameter); place++) {
        if (is_buffer_parameter(parameter) && found.buffer_count < MAX_BUFFERS) {
            found.places[found.buffer_count] = place;
            found.parameters[found.buffer_count++] = parameter;
        }
    }
    return found;
}

static token resolve(const instance *in, token name) {
    for (size_t k = 0; k < in->item->buffer_count; k++)
        if (same_token(name, in->item->parameters[k].last))
            return in->buffers[k];
    return name;
}

static void copy_item(binder *b, const instance *in);

// Makes the copy that a call needs, unless it exists. `arguments` gets the places of the buffers in the call.
static void bind_call(binder *b, const instance *caller, token call, const item *function, text *name,
                      const char *arguments[MAX_BUFFERS]) {
    instance copy = {.item = function};
    text_printf(name, "%.*s_in", (int)call.length, call.at);
    for (size_t k = 0; k < function->buffer_count; k++) {
        span argument;
        copy.buffers[k] =
            find_in_list(call, function->places[k], &argument) ? resolve(caller, argument.first) : call;
        arguments[k] = argument.first.at;
        text_printf(name, "_%.*s", (int)copy.buffers[k].length, copy.buffers[k].at);
    }
    copy.name = text_string(name);
    if (name_list_has(&b->copies, copy.name) || b->copies.count == MAX_COPIES || b->copies.failed)
        return;
    name_list_add(&b->copies, copy.name, name->length);
    for (copy.item = b->functions; copy.item < b->functions + b->function_count; copy.item++)
        if (same_token(copy.item->name, call) && copy.item->buffer_count == function->buffer_count)
            copy_item(b, &copy);
}

static const item *called_function(const binder *b, token word) {
    for (size_t k = 0; k < b->function_count; k++)
        if (same_token(b->functions[k].name, word) && token_is(next_token(word), "("))
            return &b->functions[k];
    return NULL;
}

static place place_after(place here) {
    place next = {source_next_line(here.line), here.number + 1, here.file};
    const char *given = source_directive(here.line, "line");
    if (given) {
        char *end = NULL;
        next.number = strtoul(given, &end, 10);
        next.file = end[strspn(end, " ")] == '"' ? token_at(end) : here.file;
    }
    return next;
}

// Copies go out of order, so each line says where it came from, for the notes on races and loops.
static void start_line(binder *b, token word, text *out) {
    const char *start = word.at;
    while (start > b->source && strchr(" \t", start[-1]))
        start--;
    if (start > b->source && start[-1] != '\n')
        return;
    if (!b->place.line || b->place.line > start)
        b->place = (place){b->source, 1, {"", 0}};
    while (b->place.line < start)
        b->place = place_after(b->place);
    text_printf(out, "\n#line %lu %.*s\n", b->place.number, (int)b->place.file.length, b->place.file.at);
}

// Copies the tokens from `word` up to `end`, and returns the next. `arguments` are those to be replaced by 0.
static token copy_tokens(binder *b, const instance *in, token word, const char *end,
                         const char *const *arguments, text *out) {
    token previous = {"", 0};
    for (; word.length && word.at < end; previous = word, word = next_token(word)) {
        text_add(out, previous.at + previous.length == word.at ? "" : " ");
        start_line(b, word, out);
        const bool is_member = token_is(previous, ".");
        const item *function = is_member ? NULL : called_function(b, word);
        token spelling = is_member ? word : resolve(in, word);
        for (size_t k = 0; arguments && k < MAX_BUFFERS; k++)
            spelling = arguments[k] == word.at ? (token){"0", 1} : spelling;
        if (!function) {
            text_add_bytes(out, spelling.at, spelling.length);
            continue;
        }
        text name = {0};
        const char *inner[MAX_BUFFERS] = {0};
        bind_call(b, in, word, function, &name, inner);
        text_add(out, text_string(&name));
        text_free(&name);
        const token opening = next_token(word);
        word = closing_bracket(opening);
        copy_tokens(b, in, opening, word.at + word.length, inner, out);
    }
    return word;
}

// The copies that an item calls go out before it.
static void copy_item(binder *b, const instance *in) {
    const item *it = in->item;
    text own = {0};
    token word = it->first;
    if (in->name) {
        word = next_token(copy_tokens(b, in, word, it->name.at, NULL, &own));
        text_printf(&own, " %s", in->name);
    }
    for (size_t k = 0; k < it->buffer_count; k++) {
        copy_tokens(b, in, word, it->parameters[k].first.at, NULL, &own);
        text_printf(&own, " int unused%zu", k);
        word = next_token(it->parameters[k].last);
    }
    copy_tokens(b, in, word, it->end, NULL, &own);
    text_printf(b->out, "%s\n", text_string(&own));
    b->out->failed |= own.failed;
    text_free(&own);
}

// Other directives have done their work by now.
static void copy_pack_matrix(const char *source, text *out) {
    const char *pragma = strstr(source, "#pragma pack_matrix");
    if (pragma)
        text_printf(out, "%.*s\n", (int)strcspn(pragma, "\n"), pragma);
}

void hlsl_bind_buffer_parameters(const char *source, text *out) {
    binder *b = calloc(1, sizeof *b);
    out->failed |= !b;
    if (!b)
        return;
    b->out = out;
    b->source = source;
    copy_pack_matrix(source, out);
    for (int add_argument = 0; add_argument < 2; add_argument++) {
        for (token word = next_token((token){source, 0}); word.length;) {
            const item it = read_item(word);
            if (add_argument == 0 && it.buffer_count > 0 && b->function_count < MAX_FUNCTIONS)
                b->functions[b->function_count++] = it;
            if (add_argument == 1 && it.buffer_count == 0)
                copy_item(b, &(instance){.item = &it});
            word = next_token((token){it.end, 0});
        }
    }
    name_list_free(&b->copies);
    free(b);
}
