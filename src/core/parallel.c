#include "core/parallel.h"

#include "core/number.h"
#include "os/thread.h"

#include <stdatomic.h>

typedef struct job_queue {
    parallel_job *job;
    void *user;
    size_t count;
    atomic_size_t next;
    atomic_uint workers;
    atomic_bool is_stopped;
} job_queue;

uint32_t parallel_workers(void) {
    const uint32_t processors = processor_count();
    return MIN(processors, MAX_WORKERS);
}

static void take_jobs(job_queue *queue, uint32_t worker) {
    while (!queue->is_stopped) {
        const size_t index = queue->next++;
        if (index >= queue->count || !queue->job(queue->user, worker, index))
            queue->is_stopped = true;
    }
}

static void run_worker(void *user) {
    job_queue *queue = user;
    take_jobs(queue, ++queue->workers);
}

size_t parallel_for(size_t count, uint32_t workers, parallel_job *job, void *user) {
    job_queue queue = {.job = job, .user = user, .count = count};
    thread *threads[MAX_WORKERS];
    size_t started = 0;
    for (size_t k = 1; k < MIN(MIN(workers, MAX_WORKERS), count); k++) {
        threads[started] = thread_start(run_worker, &queue);
        started += threads[started] != NULL;
    }
    take_jobs(&queue, 0);
    for (size_t k = 0; k < started; k++)
        thread_join(threads[k]);
    const size_t taken = queue.next;
    return MIN(taken, count);
}
