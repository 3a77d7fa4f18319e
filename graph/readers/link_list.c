#include "graph/readers/link_list.h"

#include "graph/readers/crawl_facts.h"
#include "page/page.h"
#include "page/strings.h"

typedef struct {
    SgRows *rows;
    const SgColumns *columns;
    SgDraft *draft;
    GHashTable *nodes;   /* A node's number plus 1, by its URL as written. */
    GHashTable *targets; /* The nodes that a row has described. */
    GArray *ambiguous;   /* Of SgDraftEdge: the rows that may be links or redirects. */
    bool has_links;
} List;

bool sg_is_link_list(const SgColumns *columns) {
    if (sg_has_column(columns, SG_COLUMN_STATUS_CODE))
        return true;
    return sg_has_column(columns, SG_COLUMN_ANCHOR) &&
           (sg_has_column(columns, SG_COLUMN_TYPE) || sg_has_column(columns, SG_COLUMN_KIND));
}

static const char *cell(const List *list, SgColumnRole role) {
    return sg_rows_cell(list->rows, list->columns->of[role]);
}

static bool cell_equals(const List *list, SgColumnRole role, const char *word) {
    return g_ascii_strcasecmp(cell(list, role), word) == 0;
}

static uint32_t node_of(List *list, const char *url) {
    uint32_t number_plus_one = GPOINTER_TO_UINT(g_hash_table_lookup(list->nodes, url));
    if (number_plus_one)
        return number_plus_one - 1;
    uint32_t node = sg_crawled_node(list->draft, url);
    g_hash_table_insert(list->nodes, g_strdup(url), GUINT_TO_POINTER(node + 1));
    return node;
}

static void describe_target(List *list, uint32_t node) {
    if (!g_hash_table_add(list->targets, GUINT_TO_POINTER(node)))
        return;
    sg_read_status(list->rows, list->columns, list->draft, node);
    /* Only a table of pages can call one an orphan. */
    if (!sg_facts_of(list->draft, node)->kind)
        sg_draft_describe(list->draft, node, SG_ATTRIBUTE_KIND, cell(list, SG_COLUMN_KIND));
}

static uint8_t flags_of(const List *list) {
    static const struct {
        SgColumnRole column;
        const char *word;
        uint8_t flag;
    } flag_words[] = {
        {SG_COLUMN_FOLLOW, "false", SG_LINK_NOFOLLOW},
        {SG_COLUMN_NOFOLLOW, "true", SG_LINK_NOFOLLOW},
        {SG_COLUMN_POSITION, "navigation", SG_LINK_IN_NAV},
        {SG_COLUMN_POSITION, "nav", SG_LINK_IN_NAV},
        {SG_COLUMN_POSITION, "header", SG_LINK_IN_HEADER},
        {SG_COLUMN_POSITION, "footer", SG_LINK_IN_FOOTER},
        {SG_COLUMN_POSITION, "aside", SG_LINK_IN_ASIDE},
        {SG_COLUMN_POSITION, "sidebar", SG_LINK_IN_ASIDE},
    };
    uint8_t flags = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(flag_words); i++)
        flags |=
            cell_equals(list, flag_words[i].column, flag_words[i].word) ? flag_words[i].flag : 0;
    return flags;
}

static SgDraftEdge link_of(const List *list, uint32_t source, uint32_t target) {
    const char *anchor = cell(list, SG_COLUMN_ANCHOR);
    anchor = *anchor ? anchor : cell(list, SG_COLUMN_ALT_TEXT);
    return (SgDraftEdge){source, target, sg_site_builder_text(list->draft->builder, anchor), 1,
                         flags_of(list)};
}

static void add_link(List *list, const SgDraftEdge *link) {
    sg_draft_add_edge(list->draft, link, true);
    sg_facts_of(list->draft, link->source)->has_links = list->has_links = true;
}

static void add_redirect(const List *list, const SgDraftEdge *hop) {
    sg_draft_at(list->draft, hop->source)->record.redirect = hop->target;
}

static void read_row(List *list) {
    /* Older versions of Screaming Frog call a hyperlink AHREF or HREF, and a redirect too. */
    bool is_old_format =
        cell_equals(list, SG_COLUMN_TYPE, "AHREF") || cell_equals(list, SG_COLUMN_TYPE, "HREF");
    bool is_link = is_old_format || !sg_has_column(list->columns, SG_COLUMN_TYPE) ||
                   cell_equals(list, SG_COLUMN_TYPE, "Hyperlink");
    bool is_redirect = cell_equals(list, SG_COLUMN_TYPE, "HTTP Redirect");
    const char *from;
    const char *to;
    if (!(is_link || is_redirect) || !sg_read_endpoints(list->rows, list->columns, &from, &to))
        return;
    uint32_t source = node_of(list, from);
    SgDraftEdge edge = link_of(list, source, node_of(list, to));
    describe_target(list, edge.target);
    if (is_redirect)
        add_redirect(list, &edge);
    else if (is_old_format && cell_equals(list, SG_COLUMN_ANCHOR, "Redirect"))
        g_array_append_val(list->ambiguous, edge);
    else
        add_link(list, &edge);
}

/* A page may have a link with the text "Redirect". A redirect has no other links, and no 2xx. */
static void resolve_ambiguous_rows(List *list) {
    for (unsigned i = 0; i < list->ambiguous->len; i++) {
        const SgDraftEdge *edge = &g_array_index(list->ambiguous, SgDraftEdge, i);
        const SgDraftNode *source = sg_draft_at(list->draft, edge->source);
        if (source->facts->has_links || source->record.status / 100 == 2)
            add_link(list, edge);
        else
            add_redirect(list, edge);
    }
}

void sg_read_link_list(SgRows *rows, const SgColumns *columns, SgDraft *draft) {
    g_autoptr(GHashTable) nodes = g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) targets = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) ambiguous = g_array_new(FALSE, FALSE, sizeof(SgDraftEdge));
    g_autoptr(GPtrArray) header = sg_rows_copy(rows);
    List list = {rows, columns, draft, nodes, targets, .ambiguous = ambiguous};
    size_t header_line = rows->line;
    while (sg_rows_next(rows))
        if (!sg_rows_equals_header(rows, header))
            read_row(&list);
    resolve_ambiguous_rows(&list);
    draft->has_link_list = true;
    if (!list.has_links)
        sg_lines_fail(&rows->lines, header_line,
                      "no row under this header is of the type Hyperlink");
}
