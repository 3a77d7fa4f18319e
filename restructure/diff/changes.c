#include "restructure/diff/change_log.h"

#define CHANGES(X)                                                                                 \
    X(LOST, "lost", "An old URL that worked now fails")                                            \
    X(TO_HOME, "to-home", "An old URL is sent to the home page")                                   \
    X(CHAINED, "chained", "An old URL takes several redirects")                                    \
    X(TEMPORARY, "temporary", "An old URL has a redirect that is not permanent")                   \
    X(BROKEN_LINK, "broken-link", "A link is newly broken")                                        \
    X(BLOCKED, "blocked", "robots.txt now blocks the page")                                        \
    X(NOINDEX, "noindex", "The page now asks not to be indexed")                                   \
    X(UNREACHABLE, "unreachable", "Links no longer lead to the page")                              \
    X(REMOVED, "removed", "The page is gone")                                                      \
    X(MERGED, "merged", "The page became part of another")                                         \
    X(MOVED, "moved", "The page has a new address")                                                \
    X(ADDED, "added", "The page is new")                                                           \
    X(DEEPER, "deeper", "The page takes more clicks to reach")                                     \
    X(LOST_INLINKS, "lost-inlinks", "Fewer pages link to the page")                                \
    X(LOST_RANK, "lost-rank", "The page lost a tenth of its PageRank or more")                     \
    X(CONTENT, "content", "The page's own text was edited")                                        \
    X(TITLE, "title", "The page has another title")                                                \
    X(CANONICAL, "canonical", "The page names another canonical URL")                              \
    X(REACHABLE, "reachable", "Links now lead to a former orphan")                                 \
    X(SHALLOWER, "shallower", "The page takes fewer clicks to reach")

#define NAME(kind, name, meaning) [SG_CHANGE_##kind] = (name),
#define MEANING(kind, name, meaning) [SG_CHANGE_##kind] = (meaning),

const char *const sg_change_names[SG_CHANGE_KIND_COUNT + 1] = {CHANGES(NAME)};
static const char *const meanings[] = {CHANGES(MEANING)};

static const char *const row_columns[] = {"change", "old_url", "new_url", "detail",
                                          "before", "after",   NULL};

static SgTable *new_rows(void) {
    SgTable *rows = sg_table_new(0);
    for (size_t i = 0; row_columns[i]; i++)
        sg_table_add(rows, row_columns[i], i < 4 ? SG_TEXT : SG_REAL);
    sg_table_add(rows, "kind", SG_INTEGER);
    return rows;
}

static const char *url_of(const SgVersion *version, uint32_t url) {
    return url == SG_NONE ? NULL : version->urls[url].url;
}

void sg_log_change(SgChangeLog *log, SgChange change, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    sg_table_append(log->rows, (SgCell[]){{.text = sg_change_names[change.kind]},
                                          {.text = url_of(log->pairing->old, change.old_url)},
                                          {.text = url_of(log->pairing->new, change.new_url)},
                                          {.text = detail},
                                          {.real = change.before},
                                          {.real = change.after},
                                          {.integer = change.kind}});
}

void sg_examples_add(SgExamples *examples, uint32_t url) {
    if (examples->count < G_N_ELEMENTS(examples->first))
        examples->first[examples->count] = url;
    examples->count++;
}

char *sg_examples_text(const SgExamples *examples, const SgVersion *version) {
    const char *first = version->paths[examples->first[0]];
    const char *second = version->paths[examples->first[1]];
    if (examples->count > 2)
        return g_strdup_printf("%s, %s and %u more", first, second, examples->count - 2);
    return examples->count == 2 ? g_strdup_printf("%s and %s", first, second) : g_strdup(first);
}

static SgTable *sorted_rows(const SgTable *rows) {
    const SgSortKey keys[] = {{.column = sg_table_find(rows, "kind")},
                              {.column = sg_table_find(rows, "old_url")},
                              {.column = sg_table_find(rows, "new_url")}};
    g_autofree size_t *order = sg_table_order(rows, keys, G_N_ELEMENTS(keys));
    return sg_table_select(rows, row_columns, order, rows->row_count, NULL);
}

static SgTable *summarise(const size_t *counts) {
    SgTable *summary = sg_table_new(0);
    sg_table_add(summary, "change", SG_TEXT);
    sg_table_add(summary, "count", SG_INTEGER);
    sg_table_add(summary, "meaning", SG_TEXT);
    for (SgChangeKind kind = 0; kind < SG_CHANGE_KIND_COUNT; kind++)
        if (counts[kind] > 0)
            sg_table_append(summary, (SgCell[]){{.text = sg_change_names[kind]},
                                                {.integer = (int64_t)counts[kind]},
                                                {.text = meanings[kind]}});
    return summary;
}

SgChanges *sg_changes_new(const SgPairing *pairing, GError **error) {
    g_autoptr(SgChanges) changes = g_new0(SgChanges, 1);
    SgTable *rows = changes->found = new_rows();
    SgChangeLog log = {pairing, rows};
    sg_log_page_changes(&log);
    if (!sg_log_link_changes(&log, error) || !sg_log_url_changes(&log, error))
        return NULL;
    const SgCell *kinds = sg_table_cells(rows, "kind");
    for (size_t row = 0; row < rows->row_count; row++)
        changes->counts[kinds[row].integer]++;
    changes->rows = sorted_rows(rows);
    changes->summary = summarise(changes->counts);
    return g_steal_pointer(&changes);
}

void sg_changes_free(SgChanges *changes) {
    if (!changes)
        return;
    sg_table_free(changes->rows);
    sg_table_free(changes->summary);
    sg_table_free(changes->found);
    g_free(changes);
}
