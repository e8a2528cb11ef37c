// What `export` says about the size of a mesh, and about making it a solid.
#pragma once

#include "app/output/mesh_job.h"

// WG_BAD_INPUT if the flags contradict each other, or the file is no mesh.
wg_status check_sizing(const mesh_sizing *sizing, bool is_mesh, wg_error *error);

// WG_BAD_INPUT if the file's floats cannot hold this mesh at the size that was asked for.
wg_status check_digits(const mesh_sizing *sizing, const mesh_report *report, wg_error *error);

// Whether the object's mesh is closed, its size and its volume, and what makes that volume doubtful.
void note_solid(const shape *shape, const mesh_report *report, const wg_notes *notes);

// About all the objects together: their size, flags that changed none of them, and how to print an open mesh.
void note_mesh_file(const mesh_export *job, const mesh_report *reports, const wg_notes *notes);
