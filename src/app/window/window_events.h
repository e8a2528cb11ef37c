// GLFW's callbacks only queue events, so that the frame loop handles them in order and can fail.
#pragma once

#include "app/window/window_state.h"

// Routes the callbacks into the window's queue.
void window_listen(window *window);
