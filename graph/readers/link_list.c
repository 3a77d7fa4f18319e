#include "graph/readers/link_list.h"

#include "graph/readers/origins.h"
#include "page/page.h"
#include "page/strings.h"
#include "page/url/url.h"

#include <string.h>

typedef struct {
    SgRows *rows;
    const SgColumns *columns;
    SgDraft *draft;
    GHashTable *nodes;   /* A node's number plus 1, by its URL as written. */
    GHashTable *sources; /* The nodes that have links, and so are pages. */
    GHashTable *targets; /* The nodes that a row has described. */
    GRegex *file_name;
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

static bool says(const List *list, SgColumnRole role, const char *word) {
    return g_ascii_strcasecmp(cell(list, role), word) == 0;
}

static uint32_t node_of(List *list, const char *url) {
    uint32_t after = GPOINTER_TO_UINT(g_hash_table_lookup(list->nodes, url));
    if (after)
        return after - 1;
    g_autoptr(GString) identity = g_string_new(NULL);
    bool is_address = sg_url_resolve(identity, url, NULL, NULL);
    if (is_address)
        sg_url_identify(identity, NULL);
    uint32_t node = sg_draft_node(list->draft, is_address ? identity->str : url);
    sg_draft_at(list->draft, node)->may_merge = is_address;
    g_hash_table_insert(list->nodes, g_strdup(url), GUINT_TO_POINTER(node + 1));
    return node;
}

/* Screaming Frog does not give the type of a target, so its name has to. */
static SgUrlKind kind_of_target(const List *list, const SgDraftNode *target) {
    for (SgUrlKind kind = 0; kind < SG_URL_KIND_COUNT; kind++)
        if (says(list, SG_COLUMN_KIND, sg_url_kind_names[kind]))
            return kind;
    unsigned status = target->record.status;
    if (strcasestr(cell(list, SG_COLUMN_STATUS), "robots"))
        return SG_URL_BLOCKED;
    if (status >= 400 || says(list, SG_COLUMN_STATUS_CODE, "0"))
        return SG_URL_BROKEN;
    if (status >= 300)
        return SG_URL_REDIRECT;
    return g_regex_match(list->file_name, target->id, 0, NULL) ? SG_URL_FILE : SG_URL_PAGE;
}

static void describe_target(List *list, uint32_t node) {
    if (!g_hash_table_add(list->targets, GUINT_TO_POINTER(node)))
        return;
    bool has_code = sg_has_column(list->columns, SG_COLUMN_STATUS_CODE);
    sg_draft_describe(list->draft, node, SG_ROLE_STATUS,
                      cell(list, has_code ? SG_COLUMN_STATUS_CODE : SG_COLUMN_STATUS));
    SgDraftNode *target = sg_draft_at(list->draft, node);
    SgUrlRecord *record = &target->record;
    record->kind = (uint8_t)kind_of_target(list, target);
    if (record->kind != SG_URL_BROKEN && record->kind != SG_URL_BLOCKED)
        return;
    const char *words = has_code ? cell(list, SG_COLUMN_STATUS) : "";
    g_autofree char *reason =
        record->status ? g_strdup_printf("HTTP %u %s", record->status, words) : g_strdup(words);
    record->reason = sg_site_builder_keep(list->draft->builder, g_strchomp(reason));
}

static uint8_t flags_of(const List *list) {
    static const struct {
        SgColumnRole column;
        const char *word;
        uint8_t flag;
    } marks[] = {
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
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        flags |= says(list, marks[i].column, marks[i].word) ? marks[i].flag : 0;
    return flags;
}

static void add_link(List *list, uint32_t source, uint32_t target) {
    const char *anchor = cell(list, SG_COLUMN_ANCHOR);
    anchor = *anchor ? anchor : cell(list, SG_COLUMN_ALT_TEXT);
    SgDraftEdge edge = {source, target, sg_site_builder_text(list->draft->builder, anchor), 1,
                        flags_of(list)};
    sg_draft_add_edge(list->draft, &edge, true);
    g_hash_table_add(list->sources, GUINT_TO_POINTER(source));
}

static void read_row(List *list) {
    /* Older versions of Screaming Frog call a hyperlink AHREF or HREF. */
    bool is_link = !sg_has_column(list->columns, SG_COLUMN_TYPE) ||
                   says(list, SG_COLUMN_TYPE, "Hyperlink") || says(list, SG_COLUMN_TYPE, "AHREF") ||
                   says(list, SG_COLUMN_TYPE, "HREF");
    bool is_redirect = says(list, SG_COLUMN_TYPE, "HTTP Redirect");
    const char *from;
    const char *to;
    if (!(is_link || is_redirect) || !sg_read_ends(list->rows, list->columns, &from, &to))
        return;
    uint32_t source = node_of(list, from);
    uint32_t target = node_of(list, to);
    describe_target(list, target);
    if (is_link)
        add_link(list, source, target);
    else
        sg_draft_at(list->draft, source)->record.redirect = target;
}

/* The sites are those whose pages have links; any other was not crawled. */
static void settle_node(const List *list, SgOrigins *origins, uint32_t number) {
    SgDraftNode *node = sg_draft_at(list->draft, number);
    SgUrlRecord *record = &node->record;
    if (g_hash_table_contains(list->sources, GUINT_TO_POINTER(number))) {
        SgUrlRecord page = sg_blank_url_record(record->url);
        page.title = record->title;
        page.kind = SG_URL_PAGE;
        page.status = 200;
        *record = page;
    } else if (record->redirect != SG_NONE) {
        record->kind = SG_URL_REDIRECT;
    } else if (record->kind == SG_URL_REDIRECT) {
        record->reason = "the list does not say where it leads";
    }
    if (!node->may_merge) {
        bool is_other_scheme = g_uri_peek_scheme(node->id) && record->status == 0;
        record->kind = is_other_scheme ? SG_URL_EXTERNAL : record->kind;
        return;
    }
    g_autoptr(GString) url = g_string_new(node->id);
    if (sg_origins_fold(origins, url))
        sg_draft_describe(list->draft, number, SG_ROLE_URL, url->str);
    else if (!sg_has_column(list->columns, SG_COLUMN_KIND))
        record->kind = SG_URL_EXTERNAL;
}

static void settle_nodes(const List *list) {
    g_autoptr(SgOrigins) origins = sg_origins_new();
    g_autoptr(GList) sources = g_hash_table_get_keys(list->sources);
    for (const GList *source = sources; source; source = source->next) {
        const SgDraftNode *node = sg_draft_at(list->draft, GPOINTER_TO_UINT(source->data));
        if (node->may_merge)
            sg_origins_add(origins, node->id, true);
    }
    g_autoptr(GList) nodes = g_hash_table_get_values(list->nodes);
    for (const GList *after = nodes; after; after = after->next)
        settle_node(list, origins, GPOINTER_TO_UINT(after->data) - 1);
}

void sg_read_link_list(SgRows *rows, const SgColumns *columns, SgDraft *draft) {
    g_autoptr(GHashTable) nodes = g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) targets = g_hash_table_new(NULL, NULL);
    g_autoptr(GRegex) file_name =
        g_regex_new("^[^?]*[^/]/[^/"
                    "?]+\\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|txt|csv|xml|json|ics|epub|zip|t?gz|"
                    "rar|7z|exe|dmg|jpe?g|png|gif|webp|avif|svg|ico|tiff?|mp[34]|wav|mov|avi|webm|"
                    "css|js)(?:\\?|$)",
                    G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    List list = {rows, columns, draft, nodes, sources, targets, file_name};
    size_t header = rows->line;
    while (sg_rows_next(rows))
        read_row(&list);
    if (g_hash_table_size(sources) == 0)
        sg_lines_fail(&rows->lines, header, "no row under this header is of the type Hyperlink");
    settle_nodes(&list);
}
