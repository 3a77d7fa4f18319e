/* A loop spread over threads. */
#pragma once

#include <stddef.h>

/* `worker` is below sg_thread_count(threads); no two calls with the same one overlap. */
typedef void (*SgParallelBody)(size_t item, unsigned worker, void *data);

/* The number of threads for a `threads` setting, in which 0 means one for each processor. */
unsigned sg_thread_count(unsigned threads);

/* Calls `body` for each item below `count`, handing items out in order as workers come free, and
 * returns when all are done. The caller is worker 0. Make an item worth ten microseconds or more.
 */
void sg_parallel_for(size_t count, unsigned threads, SgParallelBody body, void *data);
