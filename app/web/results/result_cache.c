#include "app/web/results/result_cache.h"

#include "app/web/messages.h"
#include "app/web/priority.h"
#include "app/web/site_files.h"
#include "app/web/table_reply.h"
#include "base/error.h"
#include "viz/web/web_map.h"

#include <fcntl.h>

enum { MAX_STORES = 3, MAX_ITEMS = 64, MAX_WORKERS = 12, REPLY_TIMEOUT_MS = 80 };

/* Stores and items are reference-counted, as a thread may use one that the cache has dropped. */
typedef struct {
    SgOpenStore opened;
    char *version;
} Store;

typedef struct {
    SgResultCache *cache;
    Store *store;
    const SgResultKind *kind;
    SgWebRequest request; /* With only the fields that the result depends on. */
    bool is_done;         /* From then on, what follows never changes. */
    SgResult result;
    GError *error;
} Item;

struct SgResultCache {
    const char *root;
    const SgAnalysisOptions *view;
    GMutex mutex;
    GCond finished;
    GQueue stores; /* Both queues have the last used first. */
    GQueue items;
    GPtrArray *workers; /* Of GThread: those not yet joined. */
    unsigned busy_workers;
};

static void clear_store(void *data) {
    Store *store = data;
    sg_open_store_clear(&store->opened);
    g_free(store->version);
}

static void release_store(void *store) {
    g_atomic_rc_box_release_full(store, clear_store);
}

static void clear_item(void *data) {
    Item *item = data;
    sg_result_clear(&item->result);
    g_clear_error(&item->error);
    json_decref(item->request.fields);
    release_store(item->store);
}

static void release_item(void *item) {
    g_atomic_rc_box_release_full(item, clear_item);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Item, release_item)

static void join_thread(void *thread) {
    g_thread_join(thread);
}

SgResultCache *sg_result_cache_new(const char *root, const SgAnalysisOptions *view) {
    SgResultCache *cache = g_new0(SgResultCache, 1);
    cache->root = root;
    cache->view = view;
    cache->workers = g_ptr_array_new_with_free_func(join_thread);
    return cache;
}

void sg_result_cache_free(SgResultCache *cache) {
    g_ptr_array_unref(cache->workers);
    g_queue_clear_full(&cache->items, release_item);
    g_queue_clear_full(&cache->stores, release_store);
    g_free(cache);
}

static void drop_item(SgResultCache *cache, Item *item) {
    if (g_queue_remove(&cache->items, item))
        release_item(item);
}

static void drop_store(SgResultCache *cache, Store *store) {
    g_autoptr(GList) items = g_list_copy(cache->items.head);
    for (GList *link = items; link; link = link->next)
        if (((Item *)link->data)->store == store)
            drop_item(cache, link->data);
    g_queue_remove(&cache->stores, store);
    release_store(store);
}

static void *move_to_front(GQueue *queue, void *data) {
    g_queue_remove(queue, data);
    g_queue_push_head(queue, data);
    return data;
}

static Store *find_store(SgResultCache *cache, const char *path) {
    g_autofree char *version = sg_site_files_version(path);
    for (GList *link = cache->stores.head; link; link = link->next) {
        Store *store = link->data;
        if (!g_str_equal(store->opened.path, path))
            continue;
        if (g_str_equal(store->version, version))
            return move_to_front(&cache->stores, store);
        drop_store(cache, store);
        break;
    }
    if (cache->stores.length == MAX_STORES)
        drop_store(cache, g_queue_peek_tail(&cache->stores));
    Store *store = g_atomic_rc_box_new0(Store);
    store->opened = (SgOpenStore){cache->root, g_strdup(path + strlen(cache->root) + 1),
                                  g_strdup(path), .options = *cache->view};
    store->version = g_steal_pointer(&version);
    return move_to_front(&cache->stores, store);
}

static void *make_item(void *data) {
    Item *item = data;
    SgResultCache *cache = item->cache;
    if (!item->kind->is_interactive)
        sg_lower_thread_priority();
    SgResultTask task = {item->kind, &item->store->opened, &item->request};
    sg_result_make(&task, &item->result, &item->error);
    g_mutex_lock(&cache->mutex);
    item->is_done = true;
    cache->busy_workers--;
    g_cond_broadcast(&cache->finished);
    g_mutex_unlock(&cache->mutex);
    release_item(item);
    return NULL;
}

/* Finds the item, or starts computing it. NULL if it is not cached and all workers are busy. */
static Item *find_item(SgResultCache *cache, Store *store, const SgResultKind *kind,
                       json_t *fields) {
    for (GList *link = cache->items.head; link; link = link->next) {
        Item *item = link->data;
        if (item->store == store && item->kind == kind && json_equal(item->request.fields, fields))
            return move_to_front(&cache->items, item);
    }
    if (cache->busy_workers == MAX_WORKERS)
        return NULL;
    if (cache->items.length == MAX_ITEMS)
        drop_item(cache, g_queue_peek_tail(&cache->items));
    Item *item = g_atomic_rc_box_new(Item);
    *item = (Item){cache, g_atomic_rc_box_acquire(store), kind,
                   .request = {.fields = json_deep_copy(fields)}};
    if (cache->busy_workers++ == 0)
        g_ptr_array_set_size(cache->workers, 0);
    g_ptr_array_add(cache->workers,
                    g_thread_new("result", make_item, g_atomic_rc_box_acquire(item)));
    return move_to_front(&cache->items, item);
}

static json_t *fields_for(const SgResultCache *cache, const SgResultKind *kind,
                          const SgWebRequest *request, GError **error) {
    json_auto_t *fields = json_object();
    for (const char *const *name = kind->fields; *name; name++)
        json_object_set_new(fields, *name, sg_json_text(sg_web_request_text(request, *name)));
    if (kind->has_snippets && sg_reply_needs_every_snippet(request))
        json_object_set_new(fields, "whole", json_string("yes"));
    if (kind->is_comparison && !sg_compared_add_inputs(cache->root, request, fields, error))
        return NULL;
    return json_incref(fields);
}

/* A reference to the finished item, or NULL. A failure is not cached, so the next request tries
 * again. */
static Item *await_item(SgResultCache *cache, const char *path, const SgResultKind *kind,
                        json_t *fields) {
    gint64 deadline = g_get_monotonic_time() + REPLY_TIMEOUT_MS * G_TIME_SPAN_MILLISECOND;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&cache->mutex);
    Item *found = find_item(cache, find_store(cache, path), kind, fields);
    g_autoptr(Item) item = found ? g_atomic_rc_box_acquire(found) : NULL;
    while (!item || !item->is_done)
        if (!g_cond_wait_until(&cache->finished, &cache->mutex, deadline))
            return NULL;
    if (item->error)
        drop_item(cache, item);
    return g_steal_pointer(&item);
}

static bool reply_with_file(const Item *item, SgReply *reply, GError **error) {
    reply->type = item->kind->type;
    if (g_str_has_prefix(reply->type, "text/html")) {
        g_autofree char *policy = sg_web_map_policy();
        reply->policy = g_strconcat(policy, "; frame-ancestors 'self'", NULL);
    }
    reply->fd = fcntl(fileno(item->result.file), F_DUPFD_CLOEXEC, 0);
    return reply->fd >= 0 || sg_fail_errno(error, "read", item->kind->name);
}

bool sg_result_cache_answer(SgResultCache *cache, const SgWebRequest *request, SgReply *reply,
                            GError **error) {
    g_autofree char *path = sg_web_store_path(cache->root, request, "store", error);
    const char *what = path ? sg_web_request_require(request, "what", error) : NULL;
    const SgResultKind *kind = what ? sg_result_kind_find(what, error) : NULL;
    json_auto_t *fields = kind ? fields_for(cache, kind, request, error) : NULL;
    if (!fields)
        return false;

    g_autoptr(Item) item = await_item(cache, path, kind, fields);
    if (!item) {
        reply->status = 202;
        return sg_reply_json(reply, json_pack("{ss}", "activity", kind->activity));
    }
    if (item->error) {
        g_propagate_error(error, g_error_copy(item->error));
        return false;
    }
    if (sg_web_request_text(request, "peek"))
        return sg_reply_json(reply, json_pack("{so}", "notes", sg_web_notes(item->result.notes)));
    if (item->result.search)
        return sg_reply_search(reply, request, item->result.search, error);
    return item->result.file
               ? reply_with_file(item, reply, error)
               : sg_reply_table(reply, request, item->result.table, item->result.notes, error);
}

bool sg_result_cache_run(SgResultCache *cache, const SgResultKind *kind,
                         const SgWebRequest *request, GError **error) {
    g_autofree char *path = sg_web_store_path(cache->root, request, "store", error);
    json_auto_t *fields = path ? fields_for(cache, kind, request, error) : NULL;
    if (!fields)
        return false;
    g_mutex_lock(&cache->mutex);
    Store *store = g_atomic_rc_box_acquire(find_store(cache, path));
    g_mutex_unlock(&cache->mutex);
    SgResult result = {0};
    bool is_done = sg_result_make(
        &(SgResultTask){kind, &store->opened, &(SgWebRequest){.fields = fields}}, &result, error);
    sg_result_clear(&result);
    release_store(store);
    return is_done;
}
