#include "graph/readers/crawl_facts.h"

#include "graph/readers/cells.h"
#include "graph/readers/origins.h"
#include "page/strings.h"
#include "page/url/url_identity.h"

#include <string.h>

uint32_t sg_crawled_node(SgDraft *draft, const char *url) {
    g_autofree char *identity = sg_url_identity(url, NULL, NULL);
    uint32_t node = sg_draft_node(draft, identity ? identity : url);
    sg_draft_at(draft, node)->may_merge = identity;
    sg_facts_of(draft, node)->is_crawled = true;
    return node;
}

void sg_read_status(const SgRows *rows, const SgColumns *columns, SgDraft *draft, uint32_t node) {
    const char *status = sg_rows_cell(rows, columns->of[SG_COLUMN_STATUS]);
    const char *code = sg_rows_cell(rows, columns->of[SG_COLUMN_STATUS_CODE]);
    bool has_code = sg_has_column(columns, SG_COLUMN_STATUS_CODE);
    sg_draft_describe(draft, node, SG_ATTRIBUTE_STATUS, has_code ? code : status);
    SgCrawlFacts *facts = sg_facts_of(draft, node);
    facts->has_no_answer = g_str_equal(code, "0");
    if (has_code && *status)
        facts->status_text = sg_site_builder_keep(draft->builder, status);
}

/* SG_URL_KIND_COUNT for a word that is none of ours. */
static SgUrlKind kind_named(const char *word) {
    if (g_ascii_strcasecmp(word, "orphan") == 0 || g_ascii_strcasecmp(word, "unreached") == 0)
        return SG_URL_PAGE;
    SgUrlKind kind = 0;
    while (kind < SG_URL_KIND_COUNT && g_ascii_strcasecmp(word, sg_url_kind_names[kind]) != 0)
        kind++;
    return kind;
}

/* Another program's graph may have a `kind` too, even with a value such as "file". */
static bool uses_our_kinds(const SgDraft *draft) {
    for (uint32_t number = draft->named_nodes; number < draft->nodes->len; number++) {
        const SgDraftNode *node = sg_draft_at(draft, number);
        if (node->facts && node->facts->kind &&
            (kind_named(node->facts->kind) == SG_URL_KIND_COUNT ||
             !(node->record.url || node->facts->is_crawled)))
            return false;
    }
    return true;
}

static SgUrlKind kind_from_response(const SgDraftNode *node) {
    const SgCrawlFacts *facts = node->facts;
    unsigned status = node->record.status;
    if (facts->has_links)
        return SG_URL_PAGE;
    if (node->record.redirect != SG_NONE)
        return SG_URL_REDIRECT;
    if (facts->status_text && strcasestr(facts->status_text, "robots"))
        return SG_URL_BLOCKED;
    if (status >= 400 || facts->has_no_answer)
        return SG_URL_BROKEN;
    if (status >= 300)
        return SG_URL_REDIRECT;
    if (!node->may_merge && status == 0 && g_uri_peek_scheme(node->id)) /* mailto: and the like */
        return SG_URL_EXTERNAL;
    bool is_file = facts->content_type ? !strcasestr(facts->content_type, "html")
                                       : sg_has_file_extension(node->id);
    return is_file ? SG_URL_FILE : SG_URL_PAGE;
}

static const char *reason_of(SgDraft *draft, const SgDraftNode *node) {
    const SgUrlRecord *record = &node->record;
    if (node->facts->reason)
        return node->facts->reason;
    if (record->kind != SG_URL_BROKEN && record->kind != SG_URL_BLOCKED)
        return "";
    const char *words = node->facts->status_text ? node->facts->status_text : "";
    g_autofree char *reason =
        record->status ? g_strdup_printf("HTTP %u %s", record->status, words) : g_strdup(words);
    return sg_site_builder_keep(draft->builder, g_strchomp(reason));
}

static void fill_record(SgDraft *draft, SgDraftNode *node) {
    const SgCrawlFacts *facts = node->facts;
    SgUrlRecord *record = &node->record;
    record->kind = (uint8_t)(facts->kind ? kind_named(facts->kind) : kind_from_response(node));
    if (facts->has_links && record->kind == SG_URL_PAGE) {
        record->status = 200;
        record->redirect = SG_NONE;
    }
    record->reason = reason_of(draft, node);
    record->content_type = facts->content_type ? facts->content_type : "";
    record->flags |= facts->is_noindex ? SG_URL_NOINDEX : 0;
    bool is_unreached = facts->kind && g_ascii_strcasecmp(facts->kind, "unreached") == 0;
    record->flags |= is_unreached ? SG_URL_UNREACHED : 0;
    node->is_orphan =
        is_unreached || (facts->kind && g_ascii_strcasecmp(facts->kind, "orphan") == 0);
    draft->has_stated_kinds |= node->is_orphan || (facts->kind && record->kind != SG_URL_PAGE);
}

/* A site counts as crawled if one of its pages has outlinks or a row of its own. */
static SgOrigins *crawled_sites(const SgDraft *draft) {
    SgOrigins *origins = sg_origins_new();
    for (uint32_t number = draft->named_nodes; number < draft->nodes->len; number++) {
        const SgDraftNode *node = sg_draft_at(draft, number);
        if (node->may_merge && (node->facts->has_links || node->facts->has_own_row))
            sg_origins_add(origins, node->id, node->record.kind == SG_URL_PAGE);
    }
    return origins;
}

static void mark_external_urls(SgDraft *draft) {
    g_autoptr(SgOrigins) origins = crawled_sites(draft);
    g_autoptr(GString) url = g_string_new(NULL);
    for (uint32_t number = draft->named_nodes; number < draft->nodes->len; number++) {
        SgDraftNode *node = sg_draft_at(draft, number);
        if (!node->may_merge)
            continue;
        if (sg_origins_fold(origins, g_string_assign(url, node->id)))
            sg_draft_describe(draft, number, SG_ATTRIBUTE_URL, url->str);
        else if (!node->facts->kind)
            node->record.kind = SG_URL_EXTERNAL;
    }
}

/* The node of a URL that an attribute names. A new one is marked as skipped. */
static uint32_t node_at(SgDraft *draft, GHashTable *by_url, const char *url) {
    uint32_t number_plus_one = GPOINTER_TO_UINT(g_hash_table_lookup(by_url, url));
    if (number_plus_one)
        return number_plus_one - 1;
    uint32_t next_node = draft->nodes->len;
    uint32_t node = sg_crawled_node(draft, url);
    if (node == next_node)
        sg_draft_at(draft, node)->record.kind = SG_URL_SKIPPED;
    return node;
}

static void resolve_references(SgDraft *draft, GHashTable *by_url, uint32_t number) {
    const SgCrawlFacts *facts = sg_draft_at(draft, number)->facts;
    SgUrlRecord record = sg_draft_at(draft, number)->record; /* Adding nodes moves them. */
    if (facts->redirect && (record.kind == SG_URL_REDIRECT || record.kind == SG_URL_COPY))
        record.redirect = node_at(draft, by_url, facts->redirect);
    if (facts->canonical)
        record.canonical = node_at(draft, by_url, facts->canonical);
    sg_draft_at(draft, number)->record = record;
}

void sg_apply_crawl_facts(SgDraft *draft) {
    if (draft->facts->len == 0)
        return;
    bool has_our_kinds = uses_our_kinds(draft);
    g_autoptr(GHashTable) by_url = g_hash_table_new(sg_string_hash, g_str_equal);
    uint32_t end = draft->nodes->len;
    for (uint32_t number = draft->named_nodes; number < end; number++) {
        SgDraftNode *node = sg_draft_at(draft, number);
        if (node->facts && !has_our_kinds)
            node->facts->kind = NULL;
        if (node->facts && (node->facts->kind || node->facts->is_crawled))
            fill_record(draft, node);
        else
            node->facts = NULL;
        if (node->record.url)
            g_hash_table_insert(by_url, (char *)node->record.url, GUINT_TO_POINTER(number + 1));
    }
    for (uint32_t number = draft->named_nodes; number < end; number++)
        if (sg_draft_at(draft, number)->facts)
            resolve_references(draft, by_url, number);
    mark_external_urls(draft);
}
