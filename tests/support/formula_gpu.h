// Runs the GLSL of several formulas at chosen points, in one shader.
#pragma once

#include "gpu/gpu.h"
#include "support/formula_samples.h"

// As the shader sees it.
typedef struct probe {
    float u[4], v[4]; // the patch to bound
    float at[2];
    uint32_t formula; // its index in the batch
    uint32_t is_defined;
    float point[3]; // for a colour or an equation, also the position that goes in
    uint32_t may_be_defined;
    float bounds[3][4]; // the first also takes a gradient, or the four outputs of a signature
    struct {
        float plane[4], bend[4];
    } forms[3]; // from which the bounds were flattened
    uint32_t breaks, padding[3];
} probe;

enum { BATCH_SIZE = 64 };

// Vulkan lets fma() round once or twice. On lavapipe a test can have either kind.
typedef enum fma_kind { FMA_OF_DRIVER, FMA_FUSED, FMA_SPLIT, FMA_KINDS } fma_kind;

typedef struct batch {
    formula *formulas[BATCH_SIZE];
    formula_evaluator *evaluators[BATCH_SIZE];
    text sources[BATCH_SIZE]; // for messages
    uint32_t count;
    bool is_quadratic; // its bounds have FORM_QUADRATIC
    fma_kind fma;
} batch;

// The batch takes the formula over. Gives its index.
uint32_t batch_add(batch *b, formula *parsed, const char *source, double time);

// Fills in the probes' results.
void batch_run(gpu *device, const batch *b, bool with_bounds, probe *probes, size_t count);

// Leaves the batch empty.
void batch_clear(batch *b);
