// The files from which a simulation's buffers and images start.
#pragma once

#include "api/sim.h"

sim_reader sim_read_file;
