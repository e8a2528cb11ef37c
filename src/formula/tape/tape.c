// Puts a formula's values in an order that needs few registers, and gives them those.
#include "formula/tape/tape.h"

#include "formula/compiled.h"
#include "formula/tape/values.h"

enum { MOST_REGISTERS = 1 << TAPE_REGISTER_BITS, FEWEST_CHOICES = 24, MOST_STEPS_PER_CHOICE = 64 };

bool formula_suits_tape(const formula *parsed) {
    size_t steps = 0;
    size_t choices = 0;
    for (uint32_t k = 0; k < parsed->lowered.count; k++) {
        const node *n = &parsed->graph.nodes[parsed->lowered.steps[k].id];
        steps += (n->uses & USES_INPUTS) != 0;
        choices += n->uses & USES_INPUTS && (n->op == OP_MIN || n->op == OP_MAX);
    }
    return formula_is_implicit(parsed) && choices >= FEWEST_CHOICES &&
           steps <= choices * MOST_STEPS_PER_CHOICE;
}

// ---- Order ----

typedef struct facts {
    uint32_t size; // in instructions, with nothing shared
    uint32_t need; // of registers, likewise
    uint32_t turn; // at which it was last worked out; 0 for never
} facts;

// A value in the order of the tape, whose operands are now earlier turns.
typedef struct ordered {
    tape_value value;
    uint32_t last_use, reg;
} ordered;

typedef LIST(ordered) order;

// A value whose operands are being worked out.
typedef struct pending {
    uint32_t index;
    tape_value value;
    unsigned waits_for; // a bit for each operand
} pending;

static void find_facts(const tape_values *values, facts *all) {
    for (size_t k = TAPE_INPUTS; k < values->count; k++) {
        facts own = {.size = 1};
        for (size_t i = 0; i < MAX_ARITY; i++) {
            const facts *operand = &all[values->items[k].operands[i]];
            own.size = MIN(own.size + operand->size, TAPE_MOST_INSTRUCTIONS);
            own.need = MAX(MAX(own.need, operand->need), MIN(own.need, operand->need) + 1);
        }
        all[k] = own;
    }
}

static pending start_value(const tape_values *values, uint32_t index) {
    pending started = {index, values->items[index], 0};
    for (size_t k = 0; k < MAX_ARITY; k++)
        started.waits_for |= (unsigned)(started.value.operands[k] >= TAPE_INPUTS) << k;
    return started;
}

// The operand that needs most registers goes first, while none are held for the others.
static size_t next_operand(const pending *p, const facts *all) {
    size_t best = MAX_ARITY;
    for (size_t k = 0; k < MAX_ARITY; k++)
        if (p->waits_for >> k & 1 &&
            (best == MAX_ARITY || all[p->value.operands[k]].need > all[p->value.operands[best]].need))
            best = k;
    return best;
}

static void settle_operand(pending *p, size_t slot, uint32_t turn) {
    p->value.operands[slot] = turn;
    p->waits_for &= ~(1U << slot);
}

// Goes depth first from the result. Shapes that have nothing to do with each other may well share x - 0.3, so
// what takes no more than `cheap` instructions is worked out again for each use, and holds no register in
// between.
static void put_in_order(const tape_values *values, uint32_t result, uint32_t cheap, facts *all, order *out) {
    LIST(pending) stack = {0};
    out->count = 0;
    for (size_t k = 0; k < values->count; k++)
        all[k].turn = 0;
    for (size_t k = 0; k < TAPE_INPUTS; k++)
        LIST_ADD(*out, (ordered){.value = values->items[k], .reg = (uint32_t)k});
    LIST_ADD(stack, start_value(values, result));
    while (stack.count > 0 && out->count <= TAPE_MOST_INSTRUCTIONS && !stack.failed && !out->failed) {
        pending *top = &stack.items[stack.count - 1];
        const size_t slot = next_operand(top, all);
        if (slot == MAX_ARITY) {
            const uint32_t turn = all[top->index].turn = (uint32_t)out->count;
            LIST_ADD(*out, (ordered){.value = top->value});
            if (--stack.count > 0)
                settle_operand(top - 1, next_operand(top - 1, all), turn);
            continue;
        }
        const uint32_t operand = top->value.operands[slot];
        if (all[operand].turn > 0 && all[operand].size > cheap)
            settle_operand(top, slot, all[operand].turn);
        else
            LIST_ADD(stack, start_value(values, operand));
    }
    out->failed |= stack.failed;
    free(stack.items);
}

// ---- Registers ----

// A result takes the register of an operand that is needed no longer, and best that of the oldest: a min that
// keeps its running value then leaves nothing to do. Gives how many it takes, or 0 if there are too few.
static uint32_t give_registers(order *turns) {
    ordered *all = turns->items;
    for (uint32_t turn = TAPE_INPUTS; turn < turns->count; turn++)
        for (size_t k = 0; k < MAX_ARITY; k++)
            all[all[turn].value.operands[k]].last_use = turn;
    uint32_t held_until[MOST_REGISTERS] = {0};
    uint32_t count = TAPE_INPUTS;
    for (uint32_t turn = TAPE_INPUTS; turn < turns->count; turn++) {
        uint32_t oldest = turn;
        for (size_t k = 0; k < MAX_ARITY; k++) {
            const uint32_t operand = all[turn].value.operands[k];
            oldest = operand >= TAPE_INPUTS && all[operand].last_use == turn ? MIN(oldest, operand) : oldest;
        }
        uint32_t reg = oldest < turn ? all[oldest].reg : TAPE_INPUTS;
        while (reg < MOST_REGISTERS && held_until[reg] > turn)
            reg++;
        if (reg == MOST_REGISTERS)
            return 0;
        all[turn].reg = reg;
        held_until[reg] = all[turn].last_use;
        count = MAX(count, reg + 1);
    }
    return count;
}

// ---- Instructions ----

// Codes follow the order of the operations, so that tapes with the same ones share an interpreter.
static void give_codes(tape *tape, const order *turns, uint32_t codes[OP_COUNT][CONSTANT_PLACES]) {
    bool is_used[OP_COUNT][CONSTANT_PLACES] = {0};
    for (size_t k = TAPE_INPUTS; k < turns->count; k++)
        is_used[turns->items[k].value.op][turns->items[k].value.place] = true;
    codes[OP_CONSTANT][NO_CONSTANT] = TAPE_CONSTANT;
    tape->codes = TAPE_FIRST_CASE;
    for (size_t op = OP_CONSTANT + 1; op < OP_COUNT; op++) {
        for (size_t place = 0; place < CONSTANT_PLACES; place++) {
            if (!is_used[op][place])
                continue;
            codes[op][place] = tape->codes;
            tape->cases[tape->codes++] = (tape_case){(uint8_t)op, (uint8_t)place};
        }
    }
}

static void encode(tape *tape, const order *turns) {
    uint32_t codes[OP_COUNT][CONSTANT_PLACES];
    give_codes(tape, turns, codes);
    for (size_t k = TAPE_INPUTS; k < turns->count; k++) {
        const tape_value *value = &turns->items[k].value;
        uint32_t registers = turns->items[k].reg;
        for (size_t i = 0; i < MAX_ARITY; i++)
            registers |= turns->items[value->operands[i]].reg << (i + 1) * TAPE_REGISTER_BITS;
        TapeInstruction instruction = {.word = codes[value->op][value->place] | registers << TAPE_CODE_BITS};
        memcpy(instruction.constant, value->constant, sizeof instruction.constant);
        LIST_ADD(tape->instructions, instruction);
    }
}

// False if memory runs out.
static bool write_values(tape *tape, const tape_values *values, uint32_t result) {
    facts *all = calloc(values->count, sizeof *all);
    if (!all)
        return false;
    find_facts(values, all);
    order turns = {0};
    for (uint32_t cheap = 4; cheap <= 256 && tape->registers == 0 && !turns.failed; cheap *= 4) {
        put_in_order(values, result, cheap, all, &turns);
        if (turns.count <= TAPE_MOST_INSTRUCTIONS && !turns.failed)
            tape->registers = give_registers(&turns);
    }
    if (tape->registers > 0)
        encode(tape, &turns);
    free(turns.items);
    free(all);
    return !turns.failed && !tape->instructions.failed;
}

wg_status tape_write(tape *tape, const formula_evaluator *evaluator, wg_error *error) {
    tape_release(tape);
    tape_values values = {0};
    const uint32_t result = list_values(evaluator, &values);
    const bool fits = values.count <= TAPE_MOST_INSTRUCTIONS && result >= TAPE_INPUTS;
    const bool has_memory = !values.failed && (!fits || write_values(tape, &values, result));
    free(values.items);
    if (has_memory)
        return WG_OK;
    tape_release(tape);
    return fail_memory(error);
}

void tape_release(tape *tape) {
    free(tape->instructions.items);
    *tape = (struct tape){0};
}
