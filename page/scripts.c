#include "page/scripts.h"

#include "page/html/html.h"

#include <string.h>
#include <xxhash.h>

/* Beyond a few, their number tells of the length of a page and not of its template. */
enum { MOST_INLINE_SCRIPTS = 16 };

/* Optimisers such as Cloudflare's put a prefix before the type, and run the script themselves. */
bool sg_script_is_code(const char *const *attributes) {
    const char *type = sg_html_attribute(attributes, "type");
    return !type || !*type || strcasestr(type, "script") || strcasestr(type, "module") ||
           strcasestr(type, "babel");
}

/* Only the file's name counts: the way to it may be relative, and its query a page's number. */
void sg_script_set_add(SgScriptSet *set, const char *const *attributes) {
    if (!sg_script_is_code(attributes))
        return;
    const char *source = sg_html_attribute(attributes, "src");
    if (!source) {
        set->inline_count = MIN(set->inline_count + 1, MOST_INLINE_SCRIPTS);
        return;
    }
    size_t length = strcspn(source, "?#");
    const char *slash = memrchr(source, '/', length);
    const char *name = slash ? slash + 1 : source;
    set->files += XXH32(name, (size_t)(source + length - name), 0);
}

uint32_t sg_script_set_hash(const SgScriptSet *set) {
    return set->files || set->inline_count ? MAX(XXH32(set, sizeof *set, 0) & ~1U, 2) : 0;
}
