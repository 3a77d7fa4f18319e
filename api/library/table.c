#include "api/analysis/link_columns.h"
#include "api/analysis/page_columns.h"
#include "api/analysis/sections_table.h"
#include "api/audit/auditing.h"
#include "api/library/call.h"
#include "api/library/site.h"
#include "base/error.h"

/* Each member but the last is there because `shown` borrows from it. */
struct sitegraph_table {
    sitegraph_site *site;
    SgFindings *findings;
    SgTable *whole;
    SgTable *shown;
};

/* Returns a new table that has at least the `columns`. */
typedef SgTable *Maker(sitegraph_table *table, const char *const *columns, GError **error);

static SgTable *make_pages(sitegraph_table *table, const char *const *columns, GError **error) {
    SgAnalysis *analysis = table->site->analysis;
    g_auto(GStrv) default_columns = sg_shown_page_columns(analysis);
    const char *const *names = columns ? columns : (const char *const *)default_columns;
    return sg_analysis_require(analysis, names, error)
               ? sg_table_select(analysis->pages, names, NULL, analysis->pages->row_count, error)
               : NULL;
}

static SgTable *make_links(sitegraph_table *table, const char *const *columns, GError **error) {
    return sg_link_table(table->site->analysis, columns ? columns : sg_default_link_columns, NULL,
                         SIZE_MAX, error);
}

static SgTable *make_metrics(sitegraph_table *table, const char *const *columns G_GNUC_UNUSED,
                             GError **error) {
    g_autoptr(SgTable) summary = sg_table_new(0);
    return sg_analysis_add_summary(table->site->analysis, table->site->store, summary, error)
               ? g_steal_pointer(&summary)
               : NULL;
}

static SgTable *make_sections(sitegraph_table *table, const char *const *columns G_GNUC_UNUSED,
                              GError **error) {
    SgAnalysis *analysis = table->site->analysis;
    if (analysis->options.group != SG_GROUP_NONE) {
        sg_fail_usage(error, "the table of sections needs a site opened without the option group");
        return NULL;
    }
    return sg_sections_table(analysis, SG_GROUP_SECTION, false, error);
}

static SgTable *make_audit(sitegraph_table *table, const char *const *columns G_GNUC_UNUSED,
                           GError **error) {
    table->findings = sg_audit(table->site->analysis, &(SgAuditOptions){0}, error);
    return table->findings ? sg_findings_table(table->findings) : NULL;
}

static SgTable *make_suggestions(sitegraph_table *table, const char *const *columns G_GNUC_UNUSED,
                                 GError **error) {
    if (table->site->analysis->site->start == SG_NONE) {
        sg_fail(error, "%s has no start page to count clicks from", table->site->store);
        return NULL;
    }
    return sg_suggestions_table(table->site->analysis, SG_DEFAULT_SUGGESTION_COUNT, error);
}

sitegraph_status sitegraph_site_table(sitegraph_site *site, const char *name,
                                      const char *const *columns, sitegraph_table **table,
                                      char **message) {
    static const char *const names[] = {"pages", "links",   "metrics", "sections",
                                        "audit", "suggest", NULL};
    static Maker *const makers[] = {make_pages,    make_links, make_metrics,
                                    make_sections, make_audit, make_suggestions};
    GError *error = NULL;
    sitegraph_table *made = g_new0(sitegraph_table, 1);
    made->site = g_rc_box_acquire(site);
    int index = sg_choose("table", name, names, &error);
    if (index >= 0)
        made->whole = makers[index](made, columns, &error);
    if (made->whole)
        made->shown = sg_table_borrow(made->whole, columns, made->whole->row_count, &error);
    if (!made->shown)
        g_clear_pointer(&made, sitegraph_table_free);
    *table = made;
    return sg_call_finish(error, message);
}

void sitegraph_table_free(sitegraph_table *table) {
    if (!table)
        return;
    g_clear_pointer(&table->shown, sg_table_free);
    g_clear_pointer(&table->whole, sg_table_free);
    g_clear_pointer(&table->findings, sg_findings_free);
    sitegraph_site_close(table->site);
    g_free(table);
}

size_t sitegraph_table_row_count(const sitegraph_table *table) {
    return table->shown->row_count;
}

size_t sitegraph_table_column_count(const sitegraph_table *table) {
    return table->shown->columns->len;
}

const char *sitegraph_table_column_name(const sitegraph_table *table, size_t column) {
    return sg_table_at(table->shown, column)->name;
}

sitegraph_type sitegraph_table_column_type(const sitegraph_table *table, size_t column) {
    static const sitegraph_type types[] = {
        [SG_INTEGER] = SITEGRAPH_INTEGER,
        [SG_REAL] = SITEGRAPH_REAL,
        [SG_BOOLEAN] = SITEGRAPH_BOOLEAN,
        [SG_TEXT] = SITEGRAPH_TEXT,
    };
    return types[sg_table_at(table->shown, column)->type];
}

double sitegraph_table_number(const sitegraph_table *table, size_t row, size_t column) {
    return sg_column_number(sg_table_at(table->shown, column), row);
}

const char *sitegraph_table_text(const sitegraph_table *table, size_t row, size_t column) {
    const SgColumn *cells = sg_table_at(table->shown, column);
    return cells->type == SG_TEXT ? cells->cells[row].text : NULL;
}
