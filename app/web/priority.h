/* Keeps long work from slowing the answers to requests. */
#pragma once

#include <sys/resource.h>
#include <unistd.h>

/* On Linux a thread has a priority of its own, and the threads that it starts inherit it. */
static inline void sg_lower_thread_priority(void) {
    enum { NICENESS = 10 };
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + NICENESS);
}
