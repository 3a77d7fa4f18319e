#include "crawl/archive/revisits.h"

#include "crawl/archive/message.h"
#include "page/strings.h"

#include <unistd.h>

struct SgRevisits {
    const GArray *captures;
    int journal_fd;
    GHashTable
        *originals; /* A capture's number plus 1, by its id, digest, URL, and URL and time. */
    GStringChunk *keys;
    GTree *waiting; /* SgRecord by URL. */
    uint32_t lost;
};

static int compare_urls(const void *a, const void *b, void *data) {
    (void)data;
    return strcmp(a, b);
}

SgRevisits *sg_revisits_new(const GArray *captures, int journal_fd) {
    SgRevisits *revisits = g_new(SgRevisits, 1);
    *revisits = (SgRevisits){
        .captures = captures,
        .journal_fd = journal_fd,
        .originals = g_hash_table_new(sg_string_hash, g_str_equal),
        .keys = g_string_chunk_new(1 << 16),
        .waiting = g_tree_new_full(compare_urls, NULL, NULL, (GDestroyNotify)sg_record_free),
    };
    return revisits;
}

void sg_revisits_free(SgRevisits *revisits) {
    if (!revisits)
        return;
    g_hash_table_unref(revisits->originals);
    g_string_chunk_free(revisits->keys);
    g_tree_unref(revisits->waiting);
    g_free(revisits);
}

static const SgCapture *find(const SgRevisits *revisits, const char *key) {
    unsigned number = key ? GPOINTER_TO_UINT(g_hash_table_lookup(revisits->originals, key)) : 0;
    return number ? &g_array_index(revisits->captures, SgCapture, number - 1) : NULL;
}

static char *url_and_time_key(const char *url, int64_t time) {
    return g_strdup_printf("%s %" G_GINT64_FORMAT, url, time / G_USEC_PER_SEC);
}

/* A whole page is the best original, and a truncated one the next. */
static int quality(const SgCapture *capture) {
    return capture->record.source_length > 0 ? 2 - capture->is_truncated : 0;
}

void sg_revisits_add_original(SgRevisits *revisits, const SgRecord *record) {
    unsigned number = revisits->captures->len;
    const SgCapture *capture = &g_array_index(revisits->captures, SgCapture, number - 1);
    if (capture->record.status / 100 != 2 || capture->record.kind == SG_URL_BROKEN)
        return;
    g_autofree char *url_and_time = url_and_time_key(capture->record.url, capture->time);
    const char *keys[] = {record->id, record->digest, capture->record.url, url_and_time};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const SgCapture *other = find(revisits, keys[i]);
        int gain = other ? quality(capture) - quality(other) : 1;
        if (keys[i] && (gain ? gain > 0 : capture->time >= other->time))
            g_hash_table_insert(revisits->originals, g_string_chunk_insert(revisits->keys, keys[i]),
                                GUINT_TO_POINTER(number));
    }
}

void sg_revisits_add(SgRevisits *revisits, SgRecord *record) {
    const SgRecord *other = g_tree_lookup(revisits->waiting, record->response->url);
    if (other && other->time > record->time)
        sg_record_free(record);
    else
        g_tree_replace(revisits->waiting, record->response->url, record);
}

static bool has_own_head(const SgResponse *response) {
    return response->status != 0 && response->status != 304;
}

static const SgCapture *find_original(const SgRevisits *revisits, const SgRecord *record) {
    const char *url = record->original_url ? record->original_url : record->response->url;
    g_autofree char *url_and_time = url_and_time_key(url, record->original_time);
    const char *keys[] = {record->original_id, record->digest, url_and_time,
                          record->original_time ? NULL : url};
    const SgCapture *original = NULL;
    for (size_t i = 0; !original && i < G_N_ELEMENTS(keys); i++)
        original = find(revisits, keys[i]);
    return original;
}

static bool copy_original(const SgRevisits *revisits, const SgUrlRecord *original,
                          SgResponse *response) {
    size_t length = (size_t)original->headers_length + original->source_length;
    g_autoptr(GString) stored = g_string_set_size(g_string_new(NULL), length);
    if (pread(revisits->journal_fd, stored->str, length, (off_t)original->response_offset) !=
        (ssize_t)length)
        return false;
    if (!has_own_head(response)) {
        response->status = original->status;
        g_string_append_len(g_string_truncate(response->headers, 0), stored->str,
                            original->headers_length);
    }
    response->size = original->size;
    if (original->source_length > 0 && sg_message_wants_body(response))
        response->source = g_string_erase(g_steal_pointer(&stored), 0, original->headers_length);
    return true;
}

/* A redirect, an error or a file needs no body, and so no original. */
static bool fill_from_original(SgRevisits *revisits, SgRecord *record) {
    SgResponse *response = record->response;
    const SgCapture *original = find_original(revisits, record);
    if (original && copy_original(revisits, &original->record, response)) {
        record->is_truncated = original->is_truncated && response->source;
        return true;
    }
    if (has_own_head(response) && !sg_message_wants_body(response))
        return true;
    revisits->lost += !find(revisits, response->url);
    return false;
}

SgRecord *sg_revisits_take(SgRevisits *revisits) {
    for (GTreeNode *node; (node = g_tree_node_first(revisits->waiting));) {
        g_autoptr(SgRecord) record = g_tree_node_value(node);
        g_tree_steal(revisits->waiting, record->response->url);
        if (fill_from_original(revisits, record))
            return g_steal_pointer(&record);
    }
    return NULL;
}

uint32_t sg_revisits_lost(const SgRevisits *revisits) {
    return revisits->lost;
}
