#include "crawl/classify/aliases.h"

#include "page/url/url_route.h"

#include <xxhash.h>

struct SgAliases {
    SgEvidence *evidence;
    GHashTable *asked;     /* URL numbers. */
    GHashTable *originals; /* Their numbers, by the hash of their content. */
};

SgAliases *sg_aliases_new(SgEvidence *evidence) {
    SgAliases *aliases = g_new(SgAliases, 1);
    *aliases = (SgAliases){evidence, g_hash_table_new(NULL, NULL),
                           g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    return aliases;
}

void sg_aliases_free(SgAliases *aliases) {
    g_hash_table_unref(aliases->asked);
    g_hash_table_unref(aliases->originals);
    g_free(aliases);
}

bool sg_is_routed_page(const SgUrlRecord *record) {
    return record->rendering == SG_RENDERED_TEXT ||
           (*sg_url_route(record->url) && record->rendering != SG_RENDERING_FAILED);
}

static uint64_t hash_content(SgEvidence *evidence, uint32_t url) {
    sg_evidence_trim(evidence);
    const char *title = sg_evidence_record(evidence, url)->title;
    const SgHashSet *phrases = sg_evidence_digest(evidence, url)->phrases;
    return XXH3_64bits_withSeed(phrases->data, phrases->len * sizeof(uint64_t),
                                XXH3_64bits(title, strlen(title)));
}

static uint32_t find_original(SgAliases *aliases, uint32_t url) {
    if (!g_hash_table_add(aliases->asked, GUINT_TO_POINTER(url)))
        return SG_NONE;
    uint64_t hash = hash_content(aliases->evidence, url);
    void *original;
    if (g_hash_table_lookup_extended(aliases->originals, &hash, NULL, &original))
        return sg_evidence_page(aliases->evidence, GPOINTER_TO_UINT(original));
    g_hash_table_insert(aliases->originals, g_memdup2(&hash, sizeof hash), GUINT_TO_POINTER(url));
    return SG_NONE;
}

/* A document that ignores its routes shows the same at each, and need not be a routed page. */
uint32_t sg_aliases_original(SgAliases *aliases, uint32_t url) {
    SgEvidence *evidence = aliases->evidence;
    g_autofree char *address = sg_url_document(sg_evidence_record(evidence, url)->url);
    uint32_t document = sg_site_builder_find(evidence->builder, address);
    if (document != SG_NONE && document != url && sg_evidence_page(evidence, document) == document)
        find_original(aliases, document);
    return find_original(aliases, url);
}
