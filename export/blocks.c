#include "export/blocks.h"

#include "base/parallel.h"
#include "export/text.h"

#include <fcntl.h>

enum {
    BLOCK_ITEMS = 4096,
    MOST_THREADS = 4, /* More would only wait for their turn. */
    WRITE_BACK_BYTES = 4 << 20,
};

typedef struct {
    uint32_t count;
    SgAppendItems *append;
    const void *data;
    FILE *stream;
    GPtrArray *texts; /* A GString for each worker. */

    GMutex mutex;
    GCond turned;
    size_t turn; /* The next block to be written. */
    size_t waiting_bytes;
} Writing;

/* Returns whether enough has gathered since the last time to send it to the disk. */
static bool write_in_turn(Writing *writing, size_t block, GString *text) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&writing->mutex);
    while (writing->turn != block)
        g_cond_wait(&writing->turned, &writing->mutex);
    writing->waiting_bytes += text->len;
    sg_flush(text, writing->stream);
    writing->turn++;
    g_cond_broadcast(&writing->turned);
    if (writing->waiting_bytes < WRITE_BACK_BYTES)
        return false;
    writing->waiting_bytes = 0;
    return true;
}

static void write_block(size_t block, unsigned worker, void *data) {
    Writing *writing = data;
    GString *text = writing->texts->pdata[worker];
    uint32_t first = (uint32_t)block * BLOCK_ITEMS;
    writing->append(text, first, first + MIN(BLOCK_ITEMS, writing->count - first), writing->data);
    /* The disk works meanwhile, and leaves little for the fsync at the end to wait for. */
    if (write_in_turn(writing, block, text))
        (void)sync_file_range(fileno(writing->stream), 0, 0, SYNC_FILE_RANGE_WRITE);
}

static void free_text(void *text) {
    g_string_free(text, TRUE);
}

void sg_write_in_blocks(GString *before, uint32_t count, SgAppendItems *append, const void *data,
                        unsigned threads, FILE *stream) {
    sg_flush(before, stream);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(free_text);
    for (unsigned worker = MIN(sg_thread_count(threads), MOST_THREADS); worker > 0; worker--)
        g_ptr_array_add(texts, g_string_new(NULL));
    Writing writing = {count, append, data, stream, .texts = texts};
    g_mutex_init(&writing.mutex);
    g_cond_init(&writing.turned);
    sg_parallel_for(((size_t)count + BLOCK_ITEMS - 1) / BLOCK_ITEMS, texts->len, write_block,
                    &writing);
    g_cond_clear(&writing.turned);
    g_mutex_clear(&writing.mutex);
}
