// Reading the files of a scene's data, which the library leaves to the program.
#pragma once

#include "scene/data/data.h"

extern const data_reader data_file_reader;
