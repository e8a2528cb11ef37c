#include "formula/graph/rule.h"

typedef struct reader {
    const char *next;
    rule *rule;
    size_t letters[26]; // the step that each stands for, plus one
    bool failed;
} reader;

static size_t read_comparison(reader *r);

static bool accept(reader *r, const char *text) {
    r->next += strspn(r->next, " ");
    const bool found = strncmp(r->next, text, strlen(text)) == 0;
    r->next += found ? strlen(text) : 0;
    return found;
}

static size_t add(reader *r, rule_step step) {
    r->failed = r->failed || r->rule->count == RULE_STEPS;
    if (r->failed)
        return 0;
    r->rule->steps[r->rule->count] = step;
    return r->rule->count++;
}

static size_t join(reader *r, operation op, size_t a, size_t b) {
    return add(r, (rule_step){.op = op, .args = {(uint16_t)a, (uint16_t)b}});
}

static size_t read_call(reader *r, const char *name, size_t length) {
    rule_step call = {0};
    for (operation op = 0; op < OP_COUNT && !call.op; op++)
        if (operations[op].name && strncmp(operations[op].name, name, length) == 0 &&
            !operations[op].name[length])
            call.op = op;
    size_t count = 0;
    do
        call.args[count++] = (uint16_t)read_comparison(r);
    while (count < MAX_ARITY && accept(r, ","));
    r->failed = r->failed || !accept(r, ")") || count != operations[call.op].arity;
    return add(r, call);
}

static size_t read_name(reader *r) {
    const char *name = r->next;
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz_0123456789");
    r->next += length;
    if (length > 1 && accept(r, "("))
        return read_call(r, name, length);
    if (length == 2 && name[0] == 'p' && name[1] == 'i')
        return add(r, (rule_step){.value = M_PI});
    if (length == 2 && name[0] == 'd' && name[1] >= 'a' && name[1] <= 'c')
        return RULE_DIFFERENTIALS + (size_t)(name[1] - 'a');
    r->failed = r->failed || length != 1 || name[0] < 'a' || !r->letters[name[0] - 'a'];
    return r->failed ? 0 : r->letters[name[0] - 'a'] - 1;
}

static size_t read_primary(reader *r) {
    if (accept(r, "(")) {
        const size_t inside = read_comparison(r);
        r->failed = r->failed || !accept(r, ")");
        return inside;
    }
    if (*r->next >= '0' && *r->next <= '9')
        return add(r, (rule_step){.value = c_strtod(r->next, &r->next)});
    return read_name(r);
}

static size_t read_power(reader *r) {
    if (accept(r, "-"))
        return join(r, OP_NEG, read_power(r), 0);
    const size_t base = read_primary(r);
    return accept(r, "^") ? join(r, OP_POW, base, read_power(r)) : base;
}

// A run of operands with any of `ops` between them. The list ends with 0.
static size_t read_run(reader *r, const operation *ops, size_t (*read_operand)(reader *)) {
    size_t left = read_operand(r);
    for (const operation *op = ops; *op;) {
        if (accept(r, operations[*op].symbol)) {
            left = join(r, *op, left, read_operand(r));
            op = ops;
        } else {
            op++;
        }
    }
    return left;
}

static size_t read_product(reader *r) {
    return read_run(r, (const operation[]){OP_MUL, OP_DIV, 0}, read_power);
}

static size_t read_sum(reader *r) {
    return read_run(r, (const operation[]){OP_ADD, OP_SUB, 0}, read_product);
}

static size_t read_comparison(reader *r) {
    static const operation ops[] = {OP_LESS_EQUAL, OP_GREATER_EQUAL, OP_LESS, OP_GREATER,
                                    OP_EQUAL,      OP_NOT_EQUAL,     0};
    return read_run(r, ops, read_sum);
}

bool rule_read(const char *text, rule *read) {
    reader r = {.next = text, .rule = read, .letters = {1, 2, 3, 4}};
    r.letters['f' - 'a'] = RULE_VALUE + 1;
    r.letters['i' - 'a'] = RULE_I + 1;
    read->count = RULE_GIVEN;
    read->result_count = 0;
    while (accept(&r, "") && *r.next >= 'a' && *r.next <= 'z' && strncmp(r.next + 1, " = ", 3) == 0) {
        size_t *letter = &r.letters[*r.next - 'a'];
        r.next += 4;
        *letter = read_comparison(&r) + 1;
        r.failed = r.failed || !accept(&r, ";");
    }
    do
        read->results[read->result_count++] = read_comparison(&r);
    while (read->result_count < RULE_RESULTS && accept(&r, ","));
    return !r.failed && *r.next == '\0';
}
