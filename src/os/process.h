// Running another program, with no shell involved.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// The names under which the program can open `process_desc.files`.
#define PROCESS_FILE_0 "/dev/fd/3"
#define PROCESS_FILE_1 "/dev/fd/4"
#define PROCESS_FILE_2 "/dev/fd/5"

enum { PROCESS_MAX_FILES = 3 };

typedef struct process_desc {
    char *const *arguments;         // the first is the program, absolute or on the PATH; the last is NULL
    FILE *files[PROCESS_MAX_FILES]; // or NULL. Windows cannot hand them over, and fails with ENOSYS
} process_desc;

typedef struct process {
    int64_t id;     // 0 unless it is running
    void *job;      // on Windows, what ends it when this process ends
    FILE *input;    // its standard input
    FILE *messages; // its standard output and error; what does not fit in the pipe is lost
} process;

typedef struct process_ending {
    int status;
    const char *signal; // in words, if one ended it
} process_ending;

// False, with errno set, on failure; ENOENT if there is no such program. Ctrl-C does not reach the child. On
// Linux it dies with the thread that started it, and on Windows with this process.
bool process_start(process *child, const process_desc *desc);

void process_end_input(process *child);

// Waits up to `seconds` for messages, and sets `count` to the bytes read. False once there will be no more.
bool process_read_messages(const process *child, double seconds, char *out, size_t size, size_t *count);

// Ends its input, and waits for it to end.
process_ending process_wait(process *child);

// Does nothing unless it is running.
void process_kill(process *child);

// This process's number.
long process_own_id(void);
