// Errors that point at their place, and notes on how the text was read.
#include "core/number.h"
#include "core/utf8.h"
#include "formula/parse/parser.h"

#include <string.h>

enum { SHOWN_BEFORE = 48, SHOWN_AFTER = 24 };

static const char *after_character(const char *source) {
    return source + MAX(utf8_valid_length(source), 1);
}

// Nothing that could move a terminal's cursor gets through.
static const char *show_character(text *out, const char *source) {
    const size_t length = utf8_valid_length(source);
    if (length == 0 || utf8_is_control(source))
        text_add(out, *source == '\t' ? " " : "?");
    else
        text_add_bytes(out, source, length);
    return after_character(source);
}

static void show_place(text *out, const char *source, const char *place) {
    const char *next = place;
    while (next > source && next[-1] != '\n' && next[-1] != '\r')
        next--;
    int column = 0;
    for (const char *c = next; c < place; c = after_character(c))
        column++;
    const bool is_cut = column > SHOWN_BEFORE;
    for (; column > SHOWN_BEFORE; column--)
        next = after_character(next);
    text_add(out, is_cut ? "\n    ..." : "\n    ");
    const char *line_end = next + strcspn(next, "\r\n");
    for (int shown = 0; next < line_end && shown < SHOWN_BEFORE + SHOWN_AFTER; shown++)
        next = show_character(out, next);
    text_printf(out, "%s\n    %*s^", next < line_end ? "..." : "", column + (is_cut ? 3 : 0), "");
}

static void show_line_number(text *out, const parser *p, uint32_t at) {
    size_t line = 1;
    for (uint32_t k = 0; k < at; k++)
        line += p->source[k] == '\n';
    if (line > 1)
        text_printf(out, " (line %zu of the %s)", line, p->in_definitions ? "definitions" : "formula");
}

node_id complain(parser *p, uint32_t at, const char *format, ...) {
    if (p->status != WG_OK)
        return NODE_ZERO;
    char words[768];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);

    const size_t cause_length = strcspn(words, "\n");
    text message = {0};
    text_add(&message, p->in_definitions ? "in the definitions: " : "");
    text_add_bytes(&message, words, cause_length);
    if (at != NOWHERE) {
        show_line_number(&message, p, at);
        show_place(&message, p->source, p->source + at);
    }
    text_add(&message, words + cause_length);
    p->status = message.failed ? fail_memory(p->error) : fail_input(p->error, "%s", text_string(&message));
    text_free(&message);
    return NODE_ZERO;
}

static bool is_whole_number(const parser *p, const token *word) {
    return word->kind == TOKEN_NUMBER && strspn(p->source + word->at, "0123456789") == word->end - word->at;
}

bool complain_of_decimal_comma(parser *p, const token *first, const token *end) {
    for (const token *t = first; end - t > 2; t++) {
        if (is_whole_number(p, t) && t[1].kind == TOKEN_COMMA && is_whole_number(p, &t[2]) &&
            t[2].at == t->end + 1) {
            complain(p, t[1].at,
                     "this looks like a decimal comma\nWrite %.*s.%.*s with a point, or put a space after a "
                     "comma that separates two values.",
                     (int)MIN(t->end - t->at, 20), p->source + t->at, (int)MIN(t[2].end - t[2].at, 20),
                     p->source + t[2].at);
            return true;
        }
    }
    return false;
}

void complain_of_memory(parser *p) {
    if (p->status == WG_OK)
        p->status = p->graph->failed ? graph_check(p->graph, p->error) : fail_memory(p->error);
}

void advise_product(parser *p, const token *function, const token *first, const token *last) {
    enum { LONGEST = 32 };
    const uint32_t name = first[-1].end - function->at; // with any power
    const uint32_t argument = last->end - first->at;
    p->readings |= 1U << READ_BARE_BRACKET;
    if (last->end - function->at > LONGEST ||
        strcspn(p->source + function->at, "\t\r\n#") < last->end - function->at)
        return;
    c_snprintf(p->product_advice, sizeof p->product_advice,
               "; for the product, write %.*s(%.*s) before the bracket", (int)name, p->source + function->at,
               (int)argument, p->source + first->at);
}

void note_readings(const parser *p, const wg_notes *notes) {
    static const char *const readings[READ_COUNT] = {
        [READ_LOG] = "log is read as the natural logarithm; write log10 for base 10, or ln to be plain",
        [READ_QUOTIENT] = "a product after a division is read left to right: 1/2x is (1/2)*x, not 1/(2x)",
        [READ_EXPONENT] = "an exponent without brackets is one factor: e^2x is read as (e^2)*x, not e^(2x)",
        [READ_BARE_ARGUMENT] = "an argument without brackets ends at * or /: sin x/2 is read as sin(x)/2",
        [READ_BARE_BRACKET] =
            "an argument without brackets takes in a bracket: sin x (y) is read as sin(x*y)",
        [READ_ROOT] = "a root sign covers one factor: √2x is read as sqrt(2)*x",
        [READ_ATAN] = "atan with two arguments is read as atan2(y, x), with y first",
        [READ_ACOT] = "acot(x) is read as atan(1/x), which is negative for negative x",
        [READ_INVERSE] = "asin, acos and the like are read as inverse functions; write a*sin for a product",
        [READ_ANGLES] = "θ is read as the first variable, u, and φ as the second, v",
        [READ_PERCENT] =
            "a % b has the sign of b here; for the % of JavaScript, C# and C++, write fmod(a, b)",
        [READ_ROUND] = "round takes halves away from zero; for Python's round, write np.round",
        [READ_T_AS_VARIABLE] =
            "t is read as a variable of the surface, not as the time; to animate, write r(u, v, t)",
        [READ_CALL_AS_HEIGHT] =
            "f(x, y) = g at the end is read as the height g; for the equation, write f(x, y) - g = 0",
        [READ_CONDITION] =
            "a condition that lacks x, y or z is a height of 0 or 1; a solid is x^2 + y^2 + 0z < 1",
        [READ_REAL_Z] =
            "f(z) = ... is read as a real height; for a complex function, write w = ..., as in w = z^2",
        [READ_RADIUS_AS_HEIGHT] =
            "r(θ, φ) = ... is read as a height; for a radius, write r = ... without the brackets",
        [READ_R_AS_X] = "in f(r, θ) = ... without θ, r is read as x; for a polar height, write z = ... in r",
        [READ_LETTERS] =
            "a function spelt from your own names is read as their product; to call arg, write Arg(z)",
        [READ_BARS] = "two bars around a condition are read as an absolute value; for 'or', write ||",
        [READ_LAST_COORDINATE] =
            "a coordinate is defined twice, and the last one counts; for two surfaces, use --add",
        [READ_GRAPH_AS_FIELD] = "a list in x and y is read as a field of arrows; for a surface, use u and v",
        [READ_FIELD_AS_SURFACE] =
            "F(x, y, z) = (...) without z is read as a parametric surface; for a field, write <...>",
    };
    for (unsigned k = 0; k < READ_COUNT; k++)
        if (p->readings >> k & 1)
            note(notes, "%s%s", readings[k], k == READ_BARE_BRACKET ? p->product_advice : "");
}
