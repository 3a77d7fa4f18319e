#include "export/parallel_writer.h"

#include "base/parallel.h"
#include "export/text.h"

enum {
    BLOCK_ITEMS = 4096,
    MAX_THREADS = 4, /* More would only wait for their turn. */
    WRITE_BACK_BYTES = 4 << 20,
};

typedef struct {
    uint32_t count;
    SgAppendItems *append;
    const void *data;
    FILE *stream;
    GPtrArray *texts; /* A GString for each worker. */

    GMutex mutex;
    GCond block_written;
    size_t next_block; /* To be written. */
    size_t unsynced_bytes;
} OrderedWriter;

/* Returns whether enough has been written since the last write-back to start another. */
static bool write_in_order(OrderedWriter *writer, size_t block, GString *text) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&writer->mutex);
    while (writer->next_block != block)
        g_cond_wait(&writer->block_written, &writer->mutex);
    writer->unsynced_bytes += text->len;
    sg_flush(text, writer->stream);
    writer->next_block++;
    g_cond_broadcast(&writer->block_written);
    if (writer->unsynced_bytes < WRITE_BACK_BYTES)
        return false;
    writer->unsynced_bytes = 0;
    return true;
}

static void write_block(size_t block, unsigned worker, void *data) {
    OrderedWriter *writer = data;
    GString *text = writer->texts->pdata[worker];
    uint32_t first = (uint32_t)block * BLOCK_ITEMS;
    writer->append(text, first, first + MIN(BLOCK_ITEMS, writer->count - first), writer->data);
    if (write_in_order(writer, block, text))
        sg_start_write_back(writer->stream);
}

static void free_text(void *text) {
    g_string_free(text, TRUE);
}

void sg_write_in_blocks(GString *before, uint32_t count, SgAppendItems *append, const void *data,
                        unsigned threads, FILE *stream) {
    sg_flush(before, stream);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(free_text);
    for (unsigned worker = MIN(sg_thread_count(threads), MAX_THREADS); worker > 0; worker--)
        g_ptr_array_add(texts, g_string_new(NULL));
    OrderedWriter writer = {count, append, data, stream, .texts = texts};
    g_mutex_init(&writer.mutex);
    g_cond_init(&writer.block_written);
    sg_parallel_for(((size_t)count + BLOCK_ITEMS - 1) / BLOCK_ITEMS, texts->len, write_block,
                    &writer);
    g_cond_clear(&writer.block_written);
    g_mutex_clear(&writer.mutex);
}
