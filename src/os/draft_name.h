// The hidden name that a file has until it is complete.
#pragma once

// An unused path beside `target`. The caller frees it. NULL if memory runs out.
char *draft_name(const char *target);
