#include "base/parallel.h"

#include <glib.h>
#include <stdatomic.h>

typedef struct {
    size_t count;
    SgParallelBody body;
    void *data;
    atomic_size_t next_item;
    atomic_uint next_worker;
} Loop;

static void work(Loop *loop, unsigned worker) {
    for (size_t item = loop->next_item++; item < loop->count; item = loop->next_item++)
        loop->body(item, worker, loop->data);
}

static void *run_thread(void *data) {
    Loop *loop = data;
    work(loop, ++loop->next_worker);
    return NULL;
}

unsigned sg_thread_count(unsigned threads) {
    return threads ? threads : g_get_num_processors();
}

void sg_parallel_for(size_t count, unsigned threads, SgParallelBody body, void *data) {
    Loop loop = {.count = count, .body = body, .data = data};
    size_t workers = count > 1 ? MIN(count, sg_thread_count(threads)) : 1;
    g_autofree GThread **spawned = g_new(GThread *, workers);
    for (size_t i = 1; i < workers; i++)
        spawned[i] = g_thread_new("worker", run_thread, &loop);
    work(&loop, 0);
    for (size_t i = 1; i < workers; i++)
        g_thread_join(spawned[i]);
}
