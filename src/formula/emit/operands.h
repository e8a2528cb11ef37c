// The state of a walk, and how it writes patterns and conditions.
#pragma once

#include "formula/compiled.h"

// What is known of a node that has been written.
typedef struct written {
    uint32_t number;   // in the names, counted from 1
    uint32_t defined;  // the number of the variable that says so; 0 if it always is
    uint32_t flags;    // likewise; 0 if it has none
    bool has_plateaus; // it may well be constant over a whole patch
} written;

typedef struct writer {
    const graph *graph;
    written *written; // by node
    void (*constant)(text *out, double value);
    const char *promote; // for the $k of a uniform; may be NULL
    const char *suffix;  // for the $k of what varies; may be NULL
} writer;

// The patterns are described in operations.h. `result` is what $r stands for.
void write_pattern(const writer *w, const char *pattern, const node_id *operands, node_id result, text *out);

// Terms that must all hold.
typedef struct conjunction {
    text terms;
    unsigned count;
    uint32_t defined[MAX_OUTPUTS]; // the variables among them
    unsigned defined_count;
} conjunction;

// Gives the text to which the new term is added.
text *next_term(conjunction *all);

void require_defined(const writer *w, conjunction *all, node_id id);

// Ends the statement too, and releases the conjunction.
void write_conjunction(conjunction *all, text *out);
