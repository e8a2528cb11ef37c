#include "os/thread.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

struct thread {
    pthread_t handle;
    void (*run)(void *user);
    void *user;
};

struct monitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
};

static void *run_thread(void *argument) {
    const thread *self = argument;
    self->run(self->user);
    return NULL;
}

thread *thread_start(void (*run)(void *user), void *user) {
    thread *started = malloc(sizeof *started);
    if (!started)
        return NULL;
    *started = (thread){.run = run, .user = user};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    const int cause = pthread_create(&started->handle, &attributes, run_thread, started);
    pthread_attr_destroy(&attributes);
    if (cause == 0)
        return started;
    free(started);
    errno = cause;
    return NULL;
}

void thread_join(thread *started) {
    pthread_join(started->handle, NULL);
    free(started);
}

uint32_t processor_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
#ifdef _WIN32
    const long online = pthread_num_processors_np();
#else
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return online > 1 ? (uint32_t)online : 1;
}

monitor *monitor_create(void) {
    monitor *lock = malloc(sizeof *lock);
    if (lock)
        *lock = (monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return lock;
}

void monitor_destroy(monitor *lock) {
    if (!lock)
        return;
    pthread_cond_destroy(&lock->changed);
    pthread_mutex_destroy(&lock->mutex);
    free(lock);
}

void monitor_enter(monitor *lock) {
    pthread_mutex_lock(&lock->mutex);
}

void monitor_leave(monitor *lock) {
    pthread_mutex_unlock(&lock->mutex);
}

void monitor_wait(monitor *lock) {
    pthread_cond_wait(&lock->changed, &lock->mutex);
}

void monitor_wake_all(monitor *lock) {
    pthread_cond_broadcast(&lock->changed);
}
