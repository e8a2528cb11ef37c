// The cases of the interpreter, from the patterns in the table of operations.
#include "formula/tape/tape.h"
#include "formula/tape/values.h"

// When the result is that argument all over a box, if the others have no hole there. Dropping a sum with 0
// and a product with 1 takes apart the blends of a smooth union.
#define CHOICE                                                                                               \
    {                                                                                                        \
        NULL, "!form_branches($0, true, true).y && !has_hole(c)",                                            \
            "!form_branches($0, true, true).x && !has_hole(c)"                                               \
    }
static const char *const takes[OP_COUNT][MAX_ARITY] = {
    [OP_MIN] = {"form_difference($0, $1).y <= 0.0", "form_difference($0, $1).x >= 0.0"},
    [OP_MAX] = {"form_difference($0, $1).x >= 0.0", "form_difference($0, $1).y <= 0.0"},
    [OP_ADD] = {"$1.range == vec2(0.0)", "$0.range == vec2(0.0)"},
    [OP_SUB] = {"$1.range == vec2(0.0)"},
    [OP_MUL] = {"$1.range == vec2(1.0)", "$0.range == vec2(1.0)"},
    [OP_IF] = CHOICE,
    [OP_SPLICE] = CHOICE,
};

// How each marker of a pattern is written. The operands are a, b, c and the constant k, and the result is r.
typedef struct spelling {
    const char *value, *is_defined, *flags; // what follows the letter; or for ?, what takes it
    bool has_float_constant;                // also for $
} spelling;

static const spelling in_floats = {"", "f_is_number", "", true};
static const spelling in_forms = {".form", "may_exist", ".state & FORM_FLAGS", false};
static const spelling at_low_ends = {".form.range.x", "", "", true};

typedef struct case_writer {
    operation op;
    constant_place place;
    bool has_plateaus; // the tape has an operation that makes them
    text *out;
} case_writer;

static size_t slot_of(const case_writer *c, size_t argument) {
    return operand_slot(c->op, c->place, argument);
}

static void write_operand(const case_writer *c, const spelling *how, char marker, char letter) {
    if (marker == '?')
        text_printf(c->out, "%s(%c)", how->is_defined, letter);
    else if (marker == '@')
        text_printf(c->out, "(%c%s)", letter, how->flags);
    else if (letter == 'k' && (marker == '#' || how->has_float_constant))
        text_add(c->out, c->op == OP_TURNS ? "constant" : "constant.x");
    else
        text_printf(c->out, "%c%s", letter, how->value);
}

// The markers are described in operations.h.
static void expand(const case_writer *c, const spelling *how, const char *before, const char *pattern,
                   const char *after) {
    text_add(c->out, before);
    for (const char *at = pattern; *at; at++) {
        if (strchr("$#?@", *at) && at[1] && strchr("012r", at[1])) {
            const size_t place = at[1] == 'r' ? MAX_ARITY + 1 : slot_of(c, (size_t)(at[1] - '0'));
            write_operand(c, how, *at, "abckr"[place]);
            at++;
        } else {
            text_add_bytes(c->out, at, 1);
        }
    }
    text_add(c->out, after);
}

static void write_value(const case_writer *c) {
    const operation_row *row = &operations[c->op];
    expand(c, &in_floats, "r = ", row->glsl, "; ");
    if (row->flags & (IS_CHOICE | SEES_HOLES))
        text_add(c->out, row->flags & IS_CHOICE ? "exists = f_is_number(c); " : "exists = true; ");
    if (row->domain)
        expand(c, &in_floats, "exists = all(bvec2(exists, ", row->domain, ")); ");
}

static void write_slopes(const case_writer *c) {
    const operation_row *row = &operations[c->op];
    for (size_t k = 0; k < row->arity && row->slopes[k]; k++)
        if (slot_of(c, k) < 2)
            expand(c, &in_floats, slot_of(c, k) ? "slopes.y = " : "slopes.x = ", row->slopes[k], "; ");
}

static void write_bounds(const case_writer *c) {
    const operation_row *row = &operations[c->op];
    expand(c, &in_forms, "r.form = ", row->bounds, "; ");
    if (c->has_plateaus && row->error > 0) {
        expand(c, &at_low_ends, "level = ", row->glsl, "; ");
        text_printf(c->out, "r.form = form_plateau(r.form, level, a.form, %c.form); ",
                    row->arity == 2 && c->place == NO_CONSTANT ? 'b' : 'a');
    }
    if (row->flags & (IS_CHOICE | SEES_HOLES))
        text_add(c->out, row->flags & IS_CHOICE ? "r.state = c.state & ONLY_HOLES; " : "r.state = 0u; ");
    if (row->bounds_flags)
        expand(c, &in_forms, "r.state |= ", row->bounds_flags, "; ");
    if (row->bounds_domain)
        expand(c, &in_forms, "r.state |= (", row->bounds_domain, ") ? 0u : ONLY_HOLES; ");
    for (size_t k = 0; k < row->arity; k++) {
        static const char *const verdicts[] = {"VERDICT_A", "VERDICT_B", NULL, "VERDICT_CONSTANT"};
        if (!takes[c->op][k])
            continue;
        expand(c, &in_forms, "verdict = ", takes[c->op][k], "");
        if (row->arity == 2)
            text_printf(c->out, " && !has_hole(%c)", "abck"[slot_of(c, k == 0)]);
        text_printf(c->out, " ? %s : verdict; ", verdicts[slot_of(c, k)]);
    }
}

static bool tape_has(const tape *tape, unsigned flags) {
    for (uint32_t code = TAPE_FIRST_CASE; code < tape->codes; code++)
        if (operation_is(tape->cases[code].op, flags))
            return true;
    return false;
}

static void define_cases(const tape *tape, const char *name, void (*write_case)(const case_writer *),
                         text *out) {
    const bool has_plateaus = tape_has(tape, IS_STEPPED);
    text_printf(out, "#define %s", name);
    for (uint32_t code = TAPE_FIRST_CASE; code < tape->codes; code++) {
        text_printf(out, " \\\n    case %uu: ", code);
        write_case(&(case_writer){tape->cases[code].op, tape->cases[code].place, has_plateaus, out});
        text_add(out, "break;");
    }
    text_add(out, "\n");
}

// A few spare ones save compiling again after most edits.
static uint32_t declared_registers(const tape *tape) {
    return (tape->registers + 7) / 8 * 8;
}

// For arrays with something for each instruction. A GPU sets those aside for every thread that it can run.
static uint32_t declared_room(const tape *tape) {
    uint32_t room = 1024;
    while (room < tape->instructions.count)
        room *= 2;
    return room;
}

void tape_emit_glsl(const tape *tape, text *out) {
    text_printf(out, "#define TAPE_ROOM %u\n", declared_room(tape));
    text_printf(out, "#define TAPE_REGISTERS %u\n", declared_registers(tape));
    define_cases(tape, "VALUE_CASES", write_value, out);
    define_cases(tape, "SLOPE_CASES", write_slopes, out);
    define_cases(tape, "BOUND_CASES", write_bounds, out);
    text_add(out, "#include \"formula/bounds.glsl\"\n");
    if (tape_has(tape, FLOATS_ONLY))
        text_add(out, "#include \"formula/special_bounds.glsl\"\n");
    text_add(out, "#include \"formula/tape.glsl\"\n");
}

uint64_t tape_code_id(const tape *tape) {
    uint64_t id = hash64(declared_room(tape) + declared_registers(tape));
    for (uint32_t code = TAPE_FIRST_CASE; code < tape->codes; code++)
        id = hash64(id + (uint64_t)tape->cases[code].op * CONSTANT_PLACES + tape->cases[code].place);
    return id;
}
