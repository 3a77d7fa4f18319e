#include "app/web/shelf.h"

#include "app/web/folder.h"
#include "app/web/priority.h"
#include "app/web/products.h"
#include "app/web/table_reply.h"
#include "base/error.h"
#include "viz/web/web_map.h"

#include <fcntl.h>
#include <sys/stat.h>

enum { MOST_STORES = 3, MOST_ITEMS = 32, MOST_MAKERS = 12, PATIENCE_MS = 80 };

/* Stores and items are counted references, as a thread may use one that the shelf has dropped. */
typedef struct {
    SgStudy study;
    struct stat identity;
} Store;

typedef struct {
    SgShelf *shelf;
    Store *store;
    const SgRecipe *recipe;
    SgWebRequest request; /* With only the fields that the product depends on. */
    bool is_done;         /* From then on, what follows never changes. */
    SgProduct product;
    GError *error;
} Item;

struct SgShelf {
    const char *root;
    const SgAnalysisOptions *view;
    GMutex mutex;
    GCond finished;
    GQueue stores; /* Both queues have the last used first. */
    GQueue items;
    GPtrArray *makers; /* Of GThread: those started since a time when none was busy. */
    unsigned busy_makers;
};

static void clear_store(void *data) {
    sg_study_clear(&((Store *)data)->study);
}

static void release_store(void *store) {
    g_atomic_rc_box_release_full(store, clear_store);
}

static void clear_item(void *data) {
    Item *item = data;
    sg_product_clear(&item->product);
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

SgShelf *sg_shelf_new(const char *root, const SgAnalysisOptions *view) {
    SgShelf *shelf = g_new0(SgShelf, 1);
    shelf->root = root;
    shelf->view = view;
    shelf->makers = g_ptr_array_new_with_free_func(join_thread);
    return shelf;
}

void sg_shelf_free(SgShelf *shelf) {
    g_ptr_array_unref(shelf->makers);
    g_queue_clear_full(&shelf->items, release_item);
    g_queue_clear_full(&shelf->stores, release_store);
    g_free(shelf);
}

static void drop_item(SgShelf *shelf, Item *item) {
    if (g_queue_remove(&shelf->items, item))
        release_item(item);
}

static void drop_store(SgShelf *shelf, Store *store) {
    g_autoptr(GList) items = g_list_copy(shelf->items.head);
    for (GList *link = items; link; link = link->next)
        if (((Item *)link->data)->store == store)
            drop_item(shelf, link->data);
    g_queue_remove(&shelf->stores, store);
    release_store(store);
}

static void *bring_forward(GQueue *queue, void *data) {
    g_queue_remove(queue, data);
    g_queue_push_head(queue, data);
    return data;
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtim.tv_sec == b->st_mtim.tv_sec && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

static Store *find_store(SgShelf *shelf, const char *path, const struct stat *identity) {
    for (GList *link = shelf->stores.head; link; link = link->next) {
        Store *store = link->data;
        if (!g_str_equal(store->study.path, path))
            continue;
        if (is_same_file(&store->identity, identity))
            return bring_forward(&shelf->stores, store);
        drop_store(shelf, store);
        break;
    }
    if (shelf->stores.length == MOST_STORES)
        drop_store(shelf, g_queue_peek_tail(&shelf->stores));
    Store *store = g_atomic_rc_box_new0(Store);
    store->study.path = g_strdup(path);
    store->study.options = shelf->view;
    store->identity = *identity;
    return bring_forward(&shelf->stores, store);
}

static void *make_item(void *data) {
    Item *item = data;
    SgShelf *shelf = item->shelf;
    if (!item->recipe->is_urgent)
        sg_give_way_to_requests();
    sg_product_make(item->recipe, &item->store->study, &item->request, &item->product,
                    &item->error);
    g_mutex_lock(&shelf->mutex);
    item->is_done = true;
    shelf->busy_makers--;
    g_cond_broadcast(&shelf->finished);
    g_mutex_unlock(&shelf->mutex);
    release_item(item);
    return NULL;
}

/* NULL if it is yet to be made, and too much else is being made. */
static Item *find_item(SgShelf *shelf, Store *store, const SgRecipe *recipe, json_t *fields) {
    for (GList *link = shelf->items.head; link; link = link->next) {
        Item *item = link->data;
        if (item->store == store && item->recipe == recipe &&
            json_equal(item->request.fields, fields))
            return bring_forward(&shelf->items, item);
    }
    if (shelf->busy_makers == MOST_MAKERS)
        return NULL;
    if (shelf->items.length == MOST_ITEMS)
        drop_item(shelf, g_queue_peek_tail(&shelf->items));
    Item *item = g_atomic_rc_box_new(Item);
    *item = (Item){shelf, g_atomic_rc_box_acquire(store), recipe,
                   .request = {.fields = json_deep_copy(fields)}};
    if (shelf->busy_makers++ == 0)
        g_ptr_array_set_size(shelf->makers, 0);
    g_ptr_array_add(shelf->makers, g_thread_new("maker", make_item, g_atomic_rc_box_acquire(item)));
    return bring_forward(&shelf->items, item);
}

static json_t *fields_for(const SgRecipe *recipe, const SgWebRequest *request) {
    json_t *fields = json_pack("{ss}", "store", sg_web_request_text(request, "store"));
    for (const char *const *name = recipe->fields; *name; name++)
        json_object_set_new(fields, *name, sg_json_text(sg_web_request_text(request, *name)));
    if (g_str_equal(recipe->name, "search") && sg_reply_needs_every_snippet(request))
        json_object_set_new(fields, "whole", json_string("yes"));
    return fields;
}

/* A reference to the finished item, or NULL. A failure is told once, and then tried afresh. */
static Item *await_item(SgShelf *shelf, const char *path, const struct stat *identity,
                        const SgRecipe *recipe, const SgWebRequest *request) {
    json_auto_t *fields = fields_for(recipe, request);
    gint64 deadline = g_get_monotonic_time() + PATIENCE_MS * G_TIME_SPAN_MILLISECOND;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&shelf->mutex);
    Item *found = find_item(shelf, find_store(shelf, path, identity), recipe, fields);
    g_autoptr(Item) item = found ? g_atomic_rc_box_acquire(found) : NULL;
    while (!item || !item->is_done)
        if (!g_cond_wait_until(&shelf->finished, &shelf->mutex, deadline))
            return NULL;
    if (item->error)
        drop_item(shelf, item);
    return g_steal_pointer(&item);
}

static bool reply_with_file(const Item *item, SgReply *reply, GError **error) {
    reply->type = item->recipe->type;
    if (g_str_has_prefix(reply->type, "text/html")) {
        g_autofree char *policy = sg_web_map_policy();
        reply->policy = g_strconcat(policy, "; frame-ancestors 'self'", NULL);
    }
    reply->fd = fcntl(fileno(item->product.file), F_DUPFD_CLOEXEC, 0);
    return reply->fd >= 0 || sg_fail_errno(error, "read", item->recipe->name);
}

bool sg_shelf_answer(SgShelf *shelf, const SgWebRequest *request, SgReply *reply, GError **error) {
    const char *name = sg_web_request_require(request, "store", error);
    const char *what = name ? sg_web_request_require(request, "what", error) : NULL;
    const SgRecipe *recipe = what ? sg_recipe_find(what, error) : NULL;
    g_autofree char *path = recipe ? sg_web_path(shelf->root, name, error) : NULL;
    if (!path)
        return false;
    struct stat identity;
    if (stat(path, &identity) != 0)
        return sg_fail_errno(error, "open", name);
    if (!S_ISREG(identity.st_mode))
        return sg_fail(error, "%s is not a store", name);

    g_autoptr(Item) item = await_item(shelf, path, &identity, recipe, request);
    if (!item) {
        reply->status = 202;
        return sg_reply_json(reply, json_pack("{ss}", "doing", recipe->doing));
    }
    if (item->error) {
        g_propagate_error(error, g_error_copy(item->error));
        return false;
    }
    if (sg_web_request_text(request, "peek"))
        return sg_reply_done(reply);
    if (item->product.search)
        return sg_reply_search(reply, request, item->product.search, error);
    return item->product.file ? reply_with_file(item, reply, error)
                              : sg_reply_table(reply, request, item->product.table, NULL, error);
}
