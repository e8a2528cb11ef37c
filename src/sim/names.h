// Finding a simulation's resources, and parts of their elements, by the names that people type.
#pragma once

#include "sim/program.h"

// What `name` stands for once the aliases have been followed.
const char *alias_target(const sim_program *program, const char *name);

// By its own name or another that its source gives it: exactly, or else ignoring case and underscores.
// NO_RESOURCE if there is none.
size_t resource_lookup(const sim_program *program, const char *name);

// The same, with an error that lists what there is.
wg_status resource_find(const sim_program *program, const char *name, size_t *index, wg_error *error);

enum { FIELD_MAX_COMPONENTS = 16 };

// Some of the numbers in each element of a resource.
typedef struct sim_field {
    size_t resource;
    size_t count;
    size_t components[FIELD_MAX_COMPONENTS];
    bool is_struct; // they are those of several members
} sim_field;

// NAME, NAME.MEMBER, and either with components such as .xy or .rgb after it.
wg_status field_find(const sim_program *program, const char *text, sim_field *field, wg_error *error);

// Whether the text starts with the name of a resource.
bool field_is_named(const sim_program *program, const char *text);

// Where a component lies in an element that has no padding.
size_t resource_packed_offset(const sim_resource *resource, size_t component);

// "64" or "64x64". Returns `out`.
enum { EXTENT_TEXT_SIZE = 40 };
const char *resource_extent(const sim_resource *resource, char out[EXTENT_TEXT_SIZE]);

// The bytes that its elements take on the device.
size_t resource_span(const sim_resource *resource);
