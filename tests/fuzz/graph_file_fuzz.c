/* Any bytes as a graph file of whatever format they resemble, all the way to a site; and as a
 * table of URLs. */
#include "graph/readers/draft_site.h"
#include "graph/readers/formats.h"
#include "graph/readers/url_table.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A few bytes may rightly declare millions of nodes, and making those would be all that it did. */
static bool may_declare_many_nodes(SgSpan text) {
    static GRegex *regex;
    if (!regex)
        regex = g_regex_new("(?:\\*vertices|%%MatrixMarket).*(?<!\\d)0*[1-9]\\d{3,7}(?!\\d)",
                            G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
    return g_regex_match_full(regex, text.bytes, (gssize)text.length, 0, 0, NULL, NULL);
}

static void check_site(const SgSite *site) {
    for (const SgUrlRecord *url = site->urls; url < site->urls + site->url_count; url++) {
        g_assert_true(*url->url && g_utf8_validate(url->url, -1, NULL));
        g_assert_true(g_utf8_validate(url->title, -1, NULL));
        g_assert_true(g_utf8_validate(url->reason, -1, NULL));
    }
    const SgLinks *links = site->links;
    for (size_t i = 0; i < links->count; i++) {
        const SgLink *link = &links->items[i];
        g_assert_true(i == 0 || link[-1].source <= link->source);
        g_assert_true(MAX(link->source, link->target) < site->url_count);
        g_assert_true(link->anchor < links->text_count);
    }
}

static void read_as_url_table(const uint8_t *data, size_t size) {
    g_autoptr(SgInput) input = sg_input_new(fmemopen((void *)data, size, "r"), "input");
    g_autoptr(SgUrlTable) table = sg_url_table_read(input, NULL);
    g_autoptr(SgUrlColumn) column = table ? sg_url_table_column(table, NULL, NULL) : NULL;
    if (column)
        g_assert_cmpuint(column->urls->len, ==, table->row_count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    read_as_url_table(data, size);
    g_autoptr(SgInput) input = sg_input_new(fmemopen((void *)data, size, "r"), "input");
    if (may_declare_many_nodes(sg_input_peek(input, size)))
        return -1;
    SgImportOptions options = {0};
    g_autoptr(SgDraft) draft = sg_draft_new(&options);
    g_autoptr(GError) error = NULL;
    g_autoptr(SgSite) site =
        sg_read_graph_file(input, draft, &error) ? sg_draft_finish(draft, "input", &error) : NULL;
    g_assert_true(!site != !error);
    if (site)
        check_site(site);
    else
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
    return 0;
}
