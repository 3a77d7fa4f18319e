#include "base/large_array.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE_SIZE = 2 << 20 };

/* The advice covers the block's first and last page too. Otherwise it would split the block's
 * mapping in three, and realloc would have to copy what it can now remap. */
void *sg_on_huge_pages(void *block, size_t size) {
    if (block && size >= HUGE_PAGE_SIZE) {
        size_t offset = (uintptr_t)block % (size_t)getpagesize();
        (void)madvise((char *)block - offset, offset + size, MADV_HUGEPAGE);
    }
    return block;
}

void *sg_allocate_large(size_t count, size_t item_size) {
    return sg_on_huge_pages(g_malloc_n(count, item_size), count * item_size);
}

void *sg_allocate_large0(size_t count, size_t item_size) {
    return sg_on_huge_pages(g_malloc0_n(count, item_size), count * item_size);
}
