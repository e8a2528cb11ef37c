// The C library's heap.
#pragma once

// Gives free memory back to the system, where the C library would keep it. It can take milliseconds.
void heap_trim(void);
