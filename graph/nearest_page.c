#include "graph/nearest_page.h"

#include "base/error.h"
#include "graph/address.h"

#include <string.h>

enum { LONGEST_COMPARED = 300 };

const char *sg_nearest_page(const SgUrlRecord *urls, uint32_t count, const char *typed) {
    char wanted[LONGEST_COMPARED + 1];
    char other[LONGEST_COMPARED + 1];
    size_t length = MIN(g_strlcpy(wanted, typed, sizeof wanted), LONGEST_COMPARED);
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (uint32_t url = 0; url < count; url++) {
        if (urls[url].kind != SG_URL_PAGE)
            continue;
        const char *name = *typed == '/' ? sg_address_of(urls[url].url).path : urls[url].url;
        size_t other_length = MIN(g_strlcpy(other, name, sizeof other), LONGEST_COMPARED);
        /* A page's name without its folders is as near as a slip of the finger. */
        bool ends_so = length > 1 && g_str_has_suffix(name, wanted);
        if (!ends_so && MAX(length, other_length) - MIN(length, other_length) >= least)
            continue;
        size_t distance = ends_so ? 1 : sg_edit_distance(wanted, other);
        if (distance < least) {
            least = distance;
            nearest = urls[url].url;
        }
    }
    return nearest;
}
