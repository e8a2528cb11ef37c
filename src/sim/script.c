#include "sim/script.h"

#include "core/number.h"
#include "core/text.h"

#define BLANKS " \t\r"
#define ENDS ";\n{}"

typedef struct parser {
    const char *at;
    const char *pass_start;
    pool *pool;
    script *passes;
    wg_error *error;
} parser;

size_t parse_extent(const char *text, size_t length, uint32_t extent[3]) {
    extent[0] = extent[1] = extent[2] = 1;
    const char *end = text + length;
    for (size_t axis = 0; axis < 3; axis++) {
        uint64_t value = 0;
        for (; text < end && *text >= '0' && *text <= '9' && value <= UINT32_MAX; text++)
            value = 10 * value + (uint64_t)(*text - '0');
        if (value == 0 || value > UINT32_MAX)
            return 0;
        extent[axis] = (uint32_t)value;
        if (text == end)
            return axis + 1;
        if (!strchr(",xX", *text++))
            return 0;
    }
    return 0;
}

// ---- Words ----

static void skip_blanks(parser *p) {
    p->at += strspn(p->at, BLANKS);
    p->at += *p->at == '#' ? strcspn(p->at, "\n") : 0;
}

static bool at_end_of_pass(parser *p) {
    skip_blanks(p);
    return strchr(ENDS, *p->at) != NULL;
}

static int pass_length(const parser *p) {
    size_t length = MIN(strcspn(p->pass_start, ENDS), 200);
    while (length > 0 && strchr(BLANKS, p->pass_start[length - 1]))
        length--;
    return (int)length;
}

static wg_status fail_pass(const parser *p, const char *problem) {
    return fail_input(p->error, "in the pass '%.*s': %s", pass_length(p), p->pass_start, problem);
}

// Blanks do not end a word inside quotes or brackets, or beside a comma or an equals sign.
static wg_status scan_word(parser *p, text *word) {
    int depth = 0;
    for (char last = '\0'; !strchr(ENDS, *p->at);) {
        const char next = p->at[strspn(p->at, BLANKS)];
        if (*p->at == '"' || *p->at == '\'') {
            const char *end = strchr(p->at + 1, *p->at);
            if (!end)
                return fail_pass(p, "a quotation mark is not closed");
            text_add_bytes(word, p->at + 1, (size_t)(end - p->at - 1));
            last = *end;
            p->at = end + 1;
        } else if (next == *p->at) {
            depth += (next == '(' || next == '[') - (next == ')' || next == ']');
            text_add_bytes(word, p->at++, 1);
            last = next;
        } else if (depth > 0 || last == ',' || last == '=' || next == ',' || next == '=') {
            p->at += strspn(p->at, BLANKS);
        } else {
            break;
        }
    }
    return text_check(word, p->error);
}

// At the end of the pass it gives NULL.
static wg_status read_word(parser *p, const char **word) {
    *word = NULL;
    if (at_end_of_pass(p))
        return WG_OK;
    text scanned = {0};
    const wg_status status = scan_word(p, &scanned);
    *word = pool_keep(p->pool, text_string(&scanned));
    text_free(&scanned);
    TRY(status);
    if (!*word)
        return fail_memory(p->error);
    return **word ? WG_OK : fail_pass(p, "a name is empty");
}

// ---- Passes ----

static wg_status read_target(parser *p, const char *word, script_pass *pass) {
    const char *colon = strrchr(word, ':');
    if (strchr(word, '=') && !strchr(word, '.'))
        return fail_pass(p, "a pass starts with an entry or a file, and its uniforms follow that");
    if (!colon || strpbrk(colon, "./\\")) {
        *(strchr(word, '.') ? &pass->file : &pass->entry) = word;
        return WG_OK;
    }
    if (colon == word || colon[1] == '\0')
        return fail_pass(p, "write FILE:ENTRY, with both names");
    pass->file = pool_keep_start(p->pool, word, (size_t)(colon - word));
    pass->entry = colon + 1;
    return pass->file ? WG_OK : fail_memory(p->error);
}

static wg_status read_over(parser *p, script_pass *pass) {
    if (pass->over || pass->threads[0])
        return fail_pass(p, "'over' is given twice");
    const char *word = NULL;
    TRY(read_word(p, &word));
    if (word && !strchr("0123456789-+.,", *word) && !strchr(word, '='))
        pass->over = word;
    else if (!word || !parse_extent(word, strlen(word), pass->threads))
        return fail_pass(p, "'over' takes a buffer, an image, or threads X[,Y[,Z]] from 1 up");
    return WG_OK;
}

static wg_status read_setting(parser *p, const char *word, script_pass *pass) {
    const char *equals = strchr(word, '=');
    if (!equals || equals == word || equals[1] == '\0')
        return fail_input(
            p->error,
            "in the pass '%.*s': expected 'over' or NAME=VALUE, not '%.100s'. Passes are separated by ';'",
            pass_length(p), p->pass_start, word);
    if (pass->setting_count == SCRIPT_MAX_SETTINGS)
        return fail_pass(p, "it has more than the limit of 64 settings");
    if (!pass->settings)
        pass->settings = pool_allocate(p->pool, SCRIPT_MAX_SETTINGS * sizeof *pass->settings);
    const char *name = pool_keep_start(p->pool, word, (size_t)(equals - word));
    if (!pass->settings || !name)
        return fail_memory(p->error);
    pass->settings[pass->setting_count++] = (wg_setting){name, equals + 1};
    return WG_OK;
}

static wg_status read_kernel_pass(parser *p, const char *word, script_pass *pass) {
    TRY(read_target(p, word, pass));
    for (;;) {
        TRY(read_word(p, &word));
        if (!word)
            return WG_OK;
        TRY(strcmp(word, "over") == 0 ? read_over(p, pass) : read_setting(p, word, pass));
    }
}

static wg_status read_operands(parser *p, script_pass *pass) {
    const size_t count = pass->kind == PASS_CLEAR ? 1 : 2;
    for (size_t k = 0; k < count; k++)
        TRY(read_word(p, &pass->operands[k]));
    if (pass->operands[count - 1] && at_end_of_pass(p))
        return WG_OK;
    return fail_pass(p, count == 1
                            ? "it takes one buffer or image. For an entry of that name, write FILE:ENTRY"
                            : "it takes two buffers or images. For an entry of that name, write FILE:ENTRY");
}

static wg_status read_times(parser *p, script_pass *pass) {
    const char *word = NULL;
    TRY(read_word(p, &word));
    uint32_t times[3];
    const bool is_zero = word && strcmp(word, "0") == 0;
    p->at += strspn(p->at, BLANKS "\n");
    if (!word || *p->at != '{' || !(is_zero || parse_extent(word, strlen(word), times) == 1))
        return fail_pass(p, "write repeat N { PASSES }, with a whole number N");
    pass->times = is_zero ? 0 : times[0];
    return WG_OK;
}

static wg_status read_pass(parser *p, script_pass *pass) {
    static const char *const keywords[] = {"", "swap", "copy", "clear", "repeat"};
    p->pass_start = p->at;
    *pass = (script_pass){.text = pool_keep_start(p->pool, p->at, (size_t)pass_length(p))};
    if (!pass->text)
        return fail_memory(p->error);
    const char *word = NULL;
    TRY(read_word(p, &word));
    if (!word)
        return fail_input(p->error, "in the passes, '{' may only follow 'repeat N'");
    for (pass_kind kind = PASS_SWAP; kind <= PASS_REPEAT; kind++)
        pass->kind = strcmp(word, keywords[kind]) == 0 ? kind : pass->kind;
    if (pass->kind == PASS_KERNEL)
        return read_kernel_pass(p, word, pass);
    return pass->kind == PASS_REPEAT ? read_times(p, pass) : read_operands(p, pass);
}

// ---- Lists of passes ----

static wg_status read_passes(parser *p, size_t depth, uint64_t *runs);

static wg_status read_body(parser *p, size_t depth, uint64_t *runs) {
    const size_t index = p->passes->count - 1;
    if (depth == SCRIPT_MAX_DEPTH)
        return fail_pass(p, "repeats are nested past the limit of 16");
    p->at++;
    uint64_t inner = 0;
    TRY(read_passes(p, depth + 1, &inner));
    script_pass *repeat = &p->passes->items[index];
    if (*p->at != '}')
        return fail_input(p->error, "in the pass '%s': its '{' is not closed", repeat->text);
    p->at++;
    repeat->length = p->passes->count - index - 1;
    *runs = repeat->times * MAX(inner, 1);
    return WG_OK;
}

// Up to a '}' or the end.
static wg_status read_passes(parser *p, size_t depth, uint64_t *runs) {
    for (;;) {
        for (skip_blanks(p); *p->at == ';' || *p->at == '\n'; skip_blanks(p))
            p->at++;
        if (*p->at == '}' || *p->at == '\0')
            return WG_OK;
        script_pass pass;
        TRY(read_pass(p, &pass));
        if (p->passes->count >= SCRIPT_MAX_PASSES)
            return fail_pass(p, "there are more than the limit of 1,024 passes");
        LIST_ADD(*p->passes, pass);
        if (p->passes->failed)
            return fail_memory(p->error);
        uint64_t own = 1;
        if (pass.kind == PASS_REPEAT)
            TRY(read_body(p, depth, &own));
        *runs += MAX(own, 1);
        if (*runs > SCRIPT_MAX_RUNS)
            return fail_input(
                p->error, "in the pass '%s': with their repeats, the passes exceed the limit of 1,048,576",
                pass.text);
    }
}

wg_status script_parse(const char *source, pool *pool, script *passes, wg_error *error) {
    parser p = {source, source, pool, passes, error};
    uint64_t runs = 0;
    TRY(read_passes(&p, 0, &runs));
    return *p.at ? fail_input(error, "in the passes, a '}' has no 'repeat N {' before it") : WG_OK;
}
