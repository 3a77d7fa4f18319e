#include "graph/readers/draft_site.h"

#include "base/error.h"
#include "graph/address.h"
#include "graph/readers/crawl_facts.h"
#include "graph/readers/redirect_edges.h"
#include "graph/readers/start.h"

#include <string.h>

static const char *name_of(const SgDraftNode *node) {
    if (node->record.url)
        return node->record.url;
    bool id_is_address = sg_is_web_address(node->id) || node->id[0] == '/';
    return node->label && !id_is_address ? node->label : node->id;
}

/* Nodes of one file stay apart: a name that is taken gets the node's id after it. */
static uint32_t assign_unique_url(SgDraft *draft, const SgDraftNode *node, uint32_t first_of_file) {
    uint32_t next_url = draft->builder->urls->len;
    uint32_t url = sg_site_builder_url(draft->builder, name_of(node));
    g_autoptr(GString) name = NULL;
    while (url != next_url && url >= first_of_file && !node->may_merge) {
        name = name ? name : g_string_new(name_of(node));
        g_string_append_printf(name, " (%s)", node->id);
        url = sg_site_builder_url(draft->builder, name->str);
    }
    return url;
}

static uint32_t url_of(void *draft, uint32_t node) {
    return node == SG_NONE ? SG_NONE : sg_draft_at(draft, node)->url;
}

/* Where nodes merge, the most detailed record describes their URL. */
static int detail_level(const SgUrlRecord *record) {
    if (record->kind == SG_URL_PAGE)
        return 3 + (*record->title != '\0');
    return (record->kind != SG_URL_SKIPPED) + (record->status != 0);
}

static void record_node(SgDraft *draft, uint32_t number) {
    const SgDraftNode *node = sg_draft_at(draft, number);
    SgUrlRecord *known = sg_site_builder_record(draft->builder, node->url);
    SgUrlRecord record = node->record;
    record.url = known->url;
    sg_url_record_renumber(&record, url_of, draft);
    if (!*record.title && node->label && strcmp(node->label, name_of(node)) != 0)
        record.title = node->label;
    bool redirects_to_merged_node = record.redirect == node->url && node->record.redirect != number;
    if (!redirects_to_merged_node && detail_level(&record) >= detail_level(known))
        *known = record;
}

void sg_draft_end_file(SgDraft *draft) {
    sg_apply_crawl_facts(draft);
    uint32_t first_url = draft->builder->urls->len;
    for (uint32_t node = draft->named_nodes; node < draft->nodes->len; node++)
        sg_draft_at(draft, node)->url =
            assign_unique_url(draft, sg_draft_at(draft, node), first_url);
    for (; draft->named_nodes < draft->nodes->len; draft->named_nodes++)
        record_node(draft, draft->named_nodes);
    g_hash_table_remove_all(draft->ids);
    for (size_t i = 0; i < G_N_ELEMENTS(draft->numbered); i++)
        g_array_set_size(draft->numbered[i], 0);
}

/* Makes the links join URLs, not nodes, and returns how many are loops. */
static uint32_t renumber_links(SgDraft *draft) {
    g_autofree uint32_t *urls =
        g_new(uint32_t, draft->nodes->len); /* Small enough for the cache. */
    for (uint32_t node = 0; node < draft->nodes->len; node++)
        urls[node] = url_of(draft, node);
    uint32_t loops = 0;
    GArray *links = draft->builder->links;
    for (unsigned i = 0; i < links->len; i++) {
        SgLink *link = &g_array_index(links, SgLink, i);
        link->source = urls[link->source];
        link->target = urls[link->target];
        loops += link->source == link->target;
    }
    return loops;
}

static void report_changes(const SgDraft *draft, uint32_t loops) {
    if (draft->builder->links->len == 0 && draft->nodes->len > 1)
        sg_import_notice(draft->options, "there are pages but no links; name a list of links too, "
                                         "such as all_inlinks.csv");
    if (loops > 0)
        sg_import_notice(draft->options, "dropped %u loop%s from the graph", loops,
                         loops == 1 ? "" : "s");
    if (draft->rounded_weights > 0)
        sg_import_notice(draft->options, "rounded %u weight%s to a whole number of at least 1",
                         draft->rounded_weights, draft->rounded_weights == 1 ? "" : "s");
}

/* Our own files give each page its URL and depth, and the start page alone has depth 0. */
static uint32_t default_start(const SgDraft *draft) {
    uint32_t start = SG_NONE;
    for (uint32_t number = 0; number < draft->nodes->len; number++) {
        const SgDraftNode *node = sg_draft_at(draft, number);
        if (!node->is_at_depth_0 || !node->record.url)
            continue;
        if (start != SG_NONE && start != node->url)
            return sg_find_only_root(draft->builder);
        start = node->url;
    }
    return start != SG_NONE ? start : sg_find_only_root(draft->builder);
}

/* Returns whether there is any page. */
static bool explain_missing_redirect_targets(SgSiteBuilder *builder) {
    bool has_page = false;
    for (uint32_t url = 0; url < builder->urls->len; url++) {
        SgUrlRecord *record = sg_site_builder_record(builder, url);
        if (record->kind == SG_URL_REDIRECT && record->redirect == SG_NONE && !*record->reason)
            record->reason = "the list does not say where it leads";
        has_page |= record->kind == SG_URL_PAGE;
    }
    return has_page;
}

/* The start comes first among the roots, so without one there are no orphans. */
static SgSite *build_site(SgDraft *draft, uint32_t start) {
    if (!draft->has_stated_kinds || start == SG_NONE)
        return sg_site_builder_finish(draft->builder, &start, start != SG_NONE, true);
    g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_val(roots, start);
    for (uint32_t number = 0; number < draft->nodes->len; number++) {
        const SgDraftNode *node = sg_draft_at(draft, number);
        if (node->record.kind == SG_URL_PAGE && !node->is_orphan)
            g_array_append_val(roots, node->url);
    }
    return sg_site_builder_finish(draft->builder, (uint32_t *)roots->data, roots->len, false);
}

SgSite *sg_draft_finish(SgDraft *draft, const char *name, GError **error) {
    sg_draft_end_file(draft);
    uint32_t loops = renumber_links(draft);
    if (draft->has_stated_kinds)
        sg_remove_redirect_edges(draft->builder, !draft->has_link_list);
    if (!explain_missing_redirect_targets(draft->builder)) {
        sg_fail(error, "there is no %s in %s", draft->nodes->len ? "page" : "node or edge", name);
        return NULL;
    }
    uint32_t start = default_start(draft);
    const char *wanted = draft->options->start;
    if (wanted && !sg_find_start(draft->builder, wanted, &start, error))
        return NULL;
    report_changes(draft, loops);
    SgSite *site = build_site(draft, start);
    for (uint32_t url = 0; url < site->url_count; url++)
        site->info.is_classified |=
            site->urls[url].kind == SG_URL_COPY || site->urls[url].kind == SG_URL_TOOL;
    g_autoptr(GDateTime) now = g_date_time_new_from_unix_utc(draft->options->now);
    site->info.time = g_date_time_format_iso8601(now);
    site->info.name = g_strdup(name);
    site->info.incomplete = g_steal_pointer(&draft->incomplete);
    return site;
}
