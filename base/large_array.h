/* Arrays with an item for each page or link. On a large site they outgrow the processor's caches,
 * and on ordinary memory pages nearly every random access also misses its table of addresses. */
#pragma once

#include <glib.h>

/* How many items ahead a loop prefetches. */
enum { SG_PREFETCH_AHEAD = 16 };

/* Asks the kernel to back a new block with huge pages, if it is large, and returns it. The block
 * may be NULL. Huge pages are resident as a whole, so use it for what is filled from end to end. */
void *sg_on_huge_pages(void *block, size_t size);

/* As g_new and g_new0, on huge pages. Free the array with g_free. */
#define sg_new_large(type, count) ((type *)sg_allocate_large(count, sizeof(type)))
#define sg_new_large0(type, count) ((type *)sg_allocate_large0(count, sizeof(type)))

G_GNUC_MALLOC void *sg_allocate_large(size_t count, size_t item_size);
G_GNUC_MALLOC void *sg_allocate_large0(size_t count, size_t item_size);
