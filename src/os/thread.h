// Threads, and a lock that they can wait on. C11's own are missing from MinGW and macOS.
#pragma once

#include <stdint.h>

// Linux's usual size. Parsers recurse, and macOS would give a thread a sixteenth of this.
enum { THREAD_STACK_SIZE = 8 << 20 };

typedef struct thread thread;

// NULL, with errno set, on failure.
thread *thread_start(void (*run)(void *user), void *user);

// Waits for it to end, and frees it.
void thread_join(thread *started);

// The processors that this process may use; at least 1.
uint32_t processor_count(void);

// A mutex with one condition variable.
typedef struct monitor monitor;

// NULL if memory runs out.
monitor *monitor_create(void);
void monitor_destroy(monitor *lock);

void monitor_enter(monitor *lock);
void monitor_leave(monitor *lock);

// Leaves, sleeps until woken, and enters again. It may also wake for no reason.
void monitor_wait(monitor *lock);
void monitor_wake_all(monitor *lock);
