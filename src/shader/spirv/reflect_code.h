// The part of an interface that SPIRV-Cross does not list.
#pragma once

#include "shader/spirv/interface.h"
#include "shader/spirv/module.h"

// Fills in what only the instructions tell: `used`, `written`, the group size, shared memory and loops.
wg_status reflect_code(const spirv *module, shader_interface *interface, wg_error *error);

// The id of the constant that gives the group's size along an axis; 0 if a literal does.
uint32_t reflect_group_size_id(const spirv *module, size_t axis);
