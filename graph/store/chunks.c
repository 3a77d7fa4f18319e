#include "graph/store/chunks.h"

#include "base/parallel.h"

#include <libdeflate.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

/* What a thread keeps from chunk to chunk. */
typedef struct {
    char *shuffled;
    struct libdeflate_compressor *compressor;
    struct libdeflate_decompressor *decompressor;
    char *previous; /* The chunk that it packed last, shuffled, */
    GBytes *packed; /* and what became of it. */
} Worker;

typedef struct {
    SgNumbers numbers;
    size_t per_chunk;
    GPtrArray *chunks;
    Worker *workers;
    atomic_bool is_damaged;
} Job;

static SgNumbers part_of(const Job *job, size_t chunk) {
    SgNumbers part = job->numbers;
    part.first = (char *)part.first + chunk * job->per_chunk * part.stride;
    part.count = MIN(job->per_chunk, part.count - chunk * job->per_chunk);
    return part;
}

typedef enum { SHUFFLE, UNSHUFFLE } Direction;

static inline void move_bytes(Direction direction, char *restrict numbers, size_t count,
                              size_t size, size_t stride, char *restrict runs, size_t run_length) {
    for (size_t i = 0; i < count; i++) {
        for (size_t byte = 0; byte < size; byte++) {
            if (direction == SHUFFLE)
                runs[byte * run_length + i] = numbers[i * stride + byte];
            else
                numbers[i * stride + byte] = runs[byte * run_length + i];
        }
    }
}

/* First bytes first, then second bytes: the high ones of small numbers are runs of zeros. The usual
 * shapes are spelled out, since with constants the compiler makes far faster loops. */
static inline void reorder(Direction direction, SgNumbers part, char *runs, size_t run_length) {
    if (part.stride == 1)
        move_bytes(direction, part.first, part.count, 1, 1, runs, run_length);
    else if (part.size == 1)
        move_bytes(direction, part.first, part.count, 1, part.stride, runs, run_length);
    else if (part.size == 4 && part.stride == 4)
        move_bytes(direction, part.first, part.count, 4, 4, runs, run_length);
    else if (part.size == 4)
        move_bytes(direction, part.first, part.count, 4, part.stride, runs, run_length);
    else
        move_bytes(direction, part.first, part.count, part.size, part.stride, runs, run_length);
}

static GBytes *deflated(Worker *worker, size_t length) {
    if (!worker->compressor)
        worker->compressor = libdeflate_alloc_compressor(1);
    size_t room = libdeflate_zlib_compress_bound(worker->compressor, length);
    char *packed = g_malloc(room);
    size_t used =
        libdeflate_zlib_compress(worker->compressor, worker->shuffled, length, packed, room);
    return g_bytes_new_take(g_realloc(packed, used), used);
}

/* Many columns hold one value throughout, so a chunk like the one before is not deflated again. */
static void pack(size_t chunk, unsigned number, void *data) {
    Job *job = data;
    Worker *worker = &job->workers[number];
    size_t length = job->per_chunk * job->numbers.size;
    SgNumbers part = part_of(job, chunk);
    if (!worker->shuffled)
        worker->shuffled = g_malloc(length);
    if (part.count < job->per_chunk)
        memset(worker->shuffled, 0, length);
    reorder(SHUFFLE, part, worker->shuffled, job->per_chunk);
    if (!worker->previous || memcmp(worker->shuffled, worker->previous, length) != 0) {
        g_bytes_unref(worker->packed);
        worker->packed = deflated(worker, length);
        char *spare = worker->previous;
        worker->previous = worker->shuffled;
        worker->shuffled = spare;
    }
    job->chunks->pdata[chunk] = g_bytes_ref(worker->packed);
}

static void unpack(size_t chunk, unsigned number, void *data) {
    Job *job = data;
    Worker *worker = &job->workers[number];
    size_t length = job->per_chunk * job->numbers.size;
    if (!worker->shuffled) {
        worker->shuffled = g_malloc(length);
        worker->decompressor = libdeflate_alloc_decompressor();
    }
    size_t packed_length;
    const void *packed = g_bytes_get_data(job->chunks->pdata[chunk], &packed_length);
    if (libdeflate_zlib_decompress(worker->decompressor, packed, packed_length, worker->shuffled,
                                   length, NULL) == LIBDEFLATE_SUCCESS)
        reorder(UNSHUFFLE, part_of(job, chunk), worker->shuffled, job->per_chunk);
    else
        job->is_damaged = true;
}

static void for_each_chunk(Job *job, unsigned threads, SgParallelBody body) {
    threads = job->chunks->len > 1 ? sg_thread_count(threads) : 1;
    job->workers = g_new0(Worker, threads);
    sg_parallel_for(job->chunks->len, threads, body, job);
    for (Worker *worker = job->workers; worker < job->workers + threads; worker++) {
        libdeflate_free_compressor(worker->compressor);
        libdeflate_free_decompressor(worker->decompressor);
        g_free(worker->shuffled);
        g_free(worker->previous);
        g_bytes_unref(worker->packed);
    }
    g_free(job->workers);
}

GPtrArray *sg_chunks_pack(SgNumbers numbers, size_t per_chunk, unsigned threads) {
    GPtrArray *chunks = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_ptr_array_set_size(chunks, (int)((numbers.count + per_chunk - 1) / per_chunk));
    for_each_chunk(&(Job){numbers, per_chunk, .chunks = chunks}, threads, pack);
    return chunks;
}

bool sg_chunks_unpack(GPtrArray *chunks, SgNumbers numbers, size_t per_chunk, unsigned threads) {
    Job job = {numbers, per_chunk, .chunks = chunks};
    for_each_chunk(&job, threads, unpack);
    return !job.is_damaged;
}
