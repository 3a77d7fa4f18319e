#include "crawl/classify/revisions.h"

#include <string.h>

/* A page with an id of its own may pass that on to its reviews or its print view, but those do not
 * exist without it. */
enum { FEWEST_CARRYING_PAGES = 2 };

/* The page at the URL's path, without its query; or SG_NONE. */
static uint32_t bare_page(const SgEvidence *evidence, uint32_t url) {
    const char *address = sg_evidence_record(evidence, url)->url;
    g_autofree char *bare = g_strndup(address, strcspn(address, "?"));
    return sg_evidence_page(evidence, sg_site_builder_find(evidence->builder, bare));
}

static bool is_carried_along(SgEvidence *evidence, uint32_t url, const SgParameter *revision) {
    g_autoptr(GHashTable) pages = g_hash_table_new(NULL, NULL);
    uint32_t own = bare_page(evidence, url);
    const SgLink *end;
    for (const SgLink *link = sg_evidence_links(evidence, url, &end); link < end; link++) {
        uint32_t page = bare_page(evidence, link->target);
        if (page == SG_NONE || page == own)
            continue;
        g_auto(SgUrlPath) target;
        sg_evidence_path(evidence, link->target, &target);
        if (sg_url_has_parameter(&target, revision) &&
            g_hash_table_add(pages, GUINT_TO_POINTER(page)) &&
            g_hash_table_size(pages) == FEWEST_CARRYING_PAGES)
            return true;
    }
    return false;
}

bool sg_is_view_of_revision(SgEvidence *evidence, uint32_t url) {
    g_auto(SgUrlPath) path;
    sg_evidence_path(evidence, url, &path);
    for (unsigned i = 0; i < path.parameter_count; i++)
        if (sg_may_name_revision(&path.parameters[i]) &&
            is_carried_along(evidence, url, &path.parameters[i]))
            return true;
    return false;
}

char *sg_revision_shape(const SgUrlPath *url, const SgUrlPath *page) {
    unsigned shared = 0;
    while (shared < MIN(url->segment_count, page->segment_count) &&
           strcmp(url->segments[shared], page->segments[shared]) == 0)
        shared++;
    GString *shape = g_string_new(NULL);
    sg_append_without_numbers(shape, shared < url->segment_count ? url->segments[shared] : "*");
    for (unsigned i = 0; i < url->parameter_count; i++)
        g_string_append(g_string_append_c(shape, i ? '&' : '?'), url->parameters[i].name);
    return g_string_free(shape, FALSE);
}
