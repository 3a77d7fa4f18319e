/* GLib builds its locks on futexes, which ThreadSanitizer cannot see. In a build with it, the
 * linker sends our calls through these, which tell it what each lock orders. */
#include <glib.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker and the sanitizer fix these names.
void __tsan_acquire(void *address);
void __tsan_release(void *address);

void __real_g_mutex_lock(GMutex *mutex);
void __real_g_mutex_unlock(GMutex *mutex);
gboolean __real_g_mutex_trylock(GMutex *mutex);
void __real_g_cond_wait(GCond *condition, GMutex *mutex);
gboolean __real_g_cond_wait_until(GCond *condition, GMutex *mutex, gint64 end);

void __wrap_g_mutex_lock(GMutex *mutex) {
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

void __wrap_g_mutex_unlock(GMutex *mutex) {
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

gboolean __wrap_g_mutex_trylock(GMutex *mutex) {
    gboolean locked = __real_g_mutex_trylock(mutex);
    if (locked)
        __tsan_acquire(mutex);
    return locked;
}

void __wrap_g_cond_wait(GCond *condition, GMutex *mutex) {
    __tsan_release(mutex);
    __real_g_cond_wait(condition, mutex);
    __tsan_acquire(mutex);
}

gboolean __wrap_g_cond_wait_until(GCond *condition, GMutex *mutex, gint64 end) {
    __tsan_release(mutex);
    gboolean signalled = __real_g_cond_wait_until(condition, mutex, end);
    __tsan_acquire(mutex);
    return signalled;
}

gboolean __real_g_once_init_enter(void *place);
void __real_g_once_init_leave(void *place, gsize value);

gboolean __wrap_g_once_init_enter(void *place) {
    gboolean is_first = __real_g_once_init_enter(place);
    __tsan_acquire(place);
    return is_first;
}

void __wrap_g_once_init_leave(void *place, gsize value) {
    __tsan_release(place);
    __real_g_once_init_leave(place, value);
}

/* A pool orders each push before its task, and each task before the wait for the pool. */
typedef struct {
    GFunc work;
    void *data;
    char pushed; /* Only the addresses of these two count. */
    char done;
} Pool;

GThreadPool *__real_g_thread_pool_new(GFunc work, void *data, int threads, gboolean exclusive,
                                      GError **error);
gboolean __real_g_thread_pool_push(GThreadPool *pool, void *task, GError **error);
void __real_g_thread_pool_free(GThreadPool *pool, gboolean immediate, gboolean wait);

static void run_task(void *task, void *data) {
    Pool *own = data;
    __tsan_acquire(&own->pushed);
    own->work(task, own->data);
    __tsan_release(&own->done);
}

GThreadPool *__wrap_g_thread_pool_new(GFunc work, void *data, int threads, gboolean exclusive,
                                      GError **error) {
    Pool own = {.work = work, .data = data};
    return __real_g_thread_pool_new(run_task, g_memdup2(&own, sizeof own), threads, exclusive,
                                    error);
}

gboolean __wrap_g_thread_pool_push(GThreadPool *pool, void *task, GError **error) {
    __tsan_release(&((Pool *)pool->user_data)->pushed);
    return __real_g_thread_pool_push(pool, task, error);
}

void __wrap_g_thread_pool_free(GThreadPool *pool, gboolean immediate, gboolean wait) {
    Pool *own = pool->user_data;
    __real_g_thread_pool_free(pool, immediate, wait);
    if (!wait)
        return;
    __tsan_acquire(&own->done);
    g_free(own);
}
// NOLINTEND(bugprone-reserved-identifier)
