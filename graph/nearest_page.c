#include "graph/nearest_page.h"

#include "base/error.h"
#include "graph/address.h"

#include <string.h>

enum { MAX_COMPARED_LENGTH = 300 };

const char *sg_nearest_page(const SgUrlRecord *urls, uint32_t count, const char *typed) {
    char wanted[MAX_COMPARED_LENGTH + 1];
    char other[MAX_COMPARED_LENGTH + 1];
    size_t length = MIN(g_strlcpy(wanted, typed, sizeof wanted), MAX_COMPARED_LENGTH);
    const char *nearest = NULL;
    size_t best_distance = SIZE_MAX;
    for (uint32_t url = 0; url < count; url++) {
        if (urls[url].kind != SG_URL_PAGE)
            continue;
        const char *name = *typed == '/' ? sg_address_of(urls[url].url).path : urls[url].url;
        size_t other_length = MIN(g_strlcpy(other, name, sizeof other), MAX_COMPARED_LENGTH);
        /* A page's name without its folders counts as one typo. */
        bool is_suffix = length > 1 && g_str_has_suffix(name, wanted);
        if (!is_suffix && MAX(length, other_length) - MIN(length, other_length) >= best_distance)
            continue;
        size_t distance = is_suffix ? 1 : sg_edit_distance(wanted, other);
        if (distance < best_distance) {
            best_distance = distance;
            nearest = urls[url].url;
        }
    }
    return nearest;
}
