/* HDF5's shuffle and deflate filters, run on several threads. The library runs them on one, with
 * zlib, and so would take longer over a store's links than the rest of its writing or reading. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Numbers in memory: an array, or one member of each struct of an array. */
typedef struct {
    void *first;
    size_t count;
    size_t size;   /* In bytes, */
    size_t stride; /* as is the way from one to the next. */
} SgNumbers;

/* A new array with the GBytes of each chunk of `per_chunk` numbers. Zeros fill the last. */
GPtrArray *sg_chunks_pack(SgNumbers numbers, size_t per_chunk, unsigned threads);

/* The reverse, which fills `numbers`. False if a chunk is damaged. */
bool sg_chunks_unpack(GPtrArray *chunks, SgNumbers numbers, size_t per_chunk, unsigned threads);
