#include "api/search/match_table.h"

#include "api/search/notice_columns.h"
#include "base/error.h"

static const SgOption match_options[] = {
    SG_OPTION(SgMatchTableOptions, summary, "summary", NULL, flag,
              "Count pages and segments for each pattern"),
    SG_OPTION(SgMatchTableOptions, no_expired, "no-expired", NULL, flag,
              "Leave out matches whose deadline has passed"),
    {0},
};

const SgOptionGroup sg_match_table_group = {.title = "Text", .options = match_options};

SgPatterns *sg_match_table_patterns(const SgMatchTableOptions *options, GError **error) {
    if (options->text.patterns)
        return sg_patterns_read(options->text.patterns, error);
    sg_fail_usage(error, "`patterns` is missing; name a file with lines such as 'iron: cast iron'");
    return NULL;
}

SgTable *sg_match_table(SgMatches *matches, const SgMatchTableOptions *options, bool marked) {
    sg_add_document_warning(matches->site, &matches->warnings);
    if (options->no_expired)
        sg_matches_drop_expired(matches, sg_date_at(g_get_real_time() / G_USEC_PER_SEC));
    return options->summary ? sg_matches_summary(matches) : sg_matches_table(matches, marked);
}

GStrv sg_default_match_columns(const SgTable *table, const SgMatchTableOptions *options) {
    static const char *const columns[] = {"pattern", "url", "text", NULL};
    return options->summary ? NULL : sg_with_notice_columns(columns, table);
}
