// All that is said about a simulation, as text: by the caller, and where that is silent, by the file's
// pragmas.
#pragma once

#include "core/error.h"
#include "core/list.h"
#include "core/pool.h"

// The numbers of a file. One of `values` and `pixels` is set, and the receiver frees it.
typedef struct sim_file {
    double *values;
    uint8_t *pixels;       // RGBA
    bool is_wide;          // the pixels' samples have 16 bits, with the high byte first
    size_t count;          // of numbers
    size_t rank, shape[4]; // slowest axis first; the rank is 0 where the file has no shape
} sim_file;

// `components` is that of a buffer's element, or 0 for an image.
typedef wg_status sim_reader(const char *path, size_t components, bool whole_numbers, const wg_notes *notes,
                             sim_file *file, wg_error *error);

// What the program can say beyond wg_sim_desc.
typedef struct sim_request {
    wg_sim_desc desc;
    bool has_steps;                 // some option that is no part of `desc` asks for a simulation
    const char *scene_path;         // files are looked for beside it first
    uint32_t threads[3], groups[3]; // of a pass without `over`
    sim_reader *read;               // NULL where no file format is linked in
} sim_request;

typedef struct recipe_pair {
    const char *name, *value;
    bool is_pragma;
} recipe_pair;

typedef LIST(recipe_pair) recipe_list;

typedef enum recipe_key {
    RECIPE_INIT,
    RECIPE_STEP,
    RECIPE_SHOW,
    RECIPE_COLOR,
    RECIPE_KIND,
    RECIPE_DT,
    RECIPE_STEPS,
    RECIPE_BUFFER, // from here on they are lists of NAME=VALUE
    RECIPE_IMAGE,
    RECIPE_FILL,
    RECIPE_ALIAS,
    RECIPE_SET,
    RECIPE_MACRO,
    RECIPE_KEYS
} recipe_key;

typedef struct recipe {
    pool pool;
    const char *path, *source; // of the main file; `source` is NULL if that is on the disk
    const char *scene_path;
    recipe_list lists[RECIPE_KEYS]; // the pragmas come first, so a later item overrules an earlier one
    bool has_pragmas;
} recipe;

// Free the recipe even after a failure.
wg_status recipe_read(const sim_request *request, recipe *recipe, wg_error *error);
void recipe_free(recipe *recipe);

// The value that counts of a key that has one; NULL if it was not given.
const recipe_pair *recipe_last(const recipe *recipe, recipe_key key);

// Replaces the item of that name, or adds one. `name` is NULL for a key that is no list.
wg_status recipe_put(recipe *recipe, recipe_key key, recipe_pair pair, wg_error *error);

// Where a file is looked for, in this order. A pragma means one beside its own.
typedef enum file_place { BESIDE_SCENE, AS_GIVEN, BESIDE_KERNEL } file_place;

// The path lasts as long as the recipe, and is NULL if memory runs out.
const char *recipe_locate(recipe *recipe, const char *name, file_place first);

#define FOR_EACH_PAIR(pair, recipe, key)                                                                     \
    for (const recipe_pair *(pair) = (recipe)->lists[key].items;                                             \
         (pair) && (pair) < (recipe)->lists[key].items + (recipe)->lists[key].count; (pair)++)
