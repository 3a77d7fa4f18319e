#include "restructure/diff/copies.h"

#include "page/strings.h"
#include "page/url/url_query.h"
#include "restructure/diff/contents.h"

#include <string.h>

/* A new table of the first page with each title that may be indexed, plus one. */
static GHashTable *indexable_by_title(const SgVersion *version) {
    GHashTable *pages = g_hash_table_new(sg_string_hash, g_str_equal);
    for (uint32_t page = version->page_count; page-- > 0;)
        if (sg_version_is_representative(version, page) && !sg_version_is_noindex(version, page))
            g_hash_table_insert(pages, (char *)version->urls[page].title,
                                GUINT_TO_POINTER(page + 1));
    return pages;
}

/* A new array with the page of which each may be a copy, or SG_NONE. */
static uint32_t *suspected_originals(const SgVersion *version) {
    uint32_t *originals = g_new(uint32_t, version->page_count + 1);
    g_autoptr(GHashTable) by_title = indexable_by_title(version);
    for (uint32_t page = 0; page < version->page_count; page++) {
        uint32_t original = sg_version_canonical(version, page);
        if (original == SG_NONE && sg_version_is_noindex(version, page))
            original =
                GPOINTER_TO_UINT(g_hash_table_lookup(by_title, version->urls[page].title)) - 1;
        originals[page] = sg_version_is_representative(version, page) ? original : SG_NONE;
    }
    return originals;
}

/* The text that many copies share can pass for the template, and leave them little of their own. */
static bool has_text_of(const SgVersion *version, const SgContent *content, uint32_t page,
                        uint32_t original) {
    const SgPageContent *a = &content->pages[page], *b = &content->pages[original];
    if (sg_content_similarity(a, b) >= SG_MIN_COPY_SIMILARITY)
        return true;
    return sg_path_adds_parameters(version->paths[page], version->paths[original]) &&
           strcmp(version->urls[page].title, version->urls[original].title) == 0 &&
           MIN(a->own_words, b->own_words) < SG_MIN_DISTINCTIVE_WORDS;
}

bool sg_find_copies(SgVersion *version, unsigned threads, GError **error) {
    g_autofree uint32_t *suspected = suspected_originals(version);
    g_autofree bool *wanted = g_new0(bool, version->page_count + 1);
    bool any = false;
    for (uint32_t page = 0; page < version->page_count; page++)
        if (suspected[page] != SG_NONE)
            any = wanted[page] = wanted[suspected[page]] = true;
    if (!any)
        return true;
    SgContentOptions options = {.only = wanted, .threads = threads};
    g_autoptr(SgContent) content = sg_content_scan(version->site, &options, error);
    for (uint32_t page = 0; content && page < version->page_count; page++)
        if (suspected[page] != SG_NONE && has_text_of(version, content, page, suspected[page]))
            sg_version_mark_copy(version, page, suspected[page]);
    return content;
}
