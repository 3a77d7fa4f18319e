#include "api/search/match_table.h"

#include "base/error.h"

static const SgOption match_options[] = {
    SG_OPTION(SgMatchTableOptions, summary, "summary", NULL, flag,
              "Count pages and segments for each pattern"),
    {0},
};

const SgOptionGroup sg_match_table_group = {.title = "Text", .options = match_options};

SgPatterns *sg_match_table_patterns(const SgMatchTableOptions *options, GError **error) {
    if (options->text.patterns)
        return sg_patterns_read(options->text.patterns, error);
    sg_fail_usage(error, "`patterns` is missing; name a file with lines such as 'iron: cast iron'");
    return NULL;
}

SgTable *sg_match_table(const SgMatches *matches, const SgMatchTableOptions *options, bool marked) {
    return options->summary ? sg_matches_summary(matches) : sg_matches_table(matches, marked);
}

const char *const *sg_default_match_columns(const SgMatchTableOptions *options) {
    static const char *const columns[] = {"pattern", "url", "text", NULL};
    return options->summary ? NULL : columns;
}
