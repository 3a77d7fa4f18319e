#include "api/outputs/validate_options.h"

#include "api/analysis/match_columns.h"
#include "base/error.h"
#include "graph/site_builder.h"
#include "viz/map/picture.h"

static SgSite *site_of_one_page(void) {
    g_autoptr(SgSiteBuilder) builder = sg_site_builder_new();
    uint32_t start = sg_site_builder_url(builder, "/");
    sg_site_builder_record(builder, start)->kind = SG_URL_PAGE;
    SgSite *site = sg_site_builder_finish(builder, &start, 1, true);
    site->info.name = g_strdup("");
    return site;
}

/* A view may match no page of the test site and still be valid, so only usage errors count. */
static SgAnalysis *analyse_test_site(SgAnalysisOptions options, GError **error) {
    options.patterns = NULL; /* There is no text to match. */
    g_autoptr(GError) cause = NULL;
    SgAnalysis *analysis = sg_analysis_new(site_of_one_page(), &options, &cause);
    if (analysis)
        return analysis;
    if (cause->code == SG_ERROR_USAGE) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    options.only = options.around = NULL;
    options.include = options.exclude = NULL;
    options.radius = 0;
    return sg_analysis_new(site_of_one_page(), &options, error);
}

static void add_pattern_columns(SgAnalysis *analysis, SgPatterns *patterns) {
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(SgSiteMatch));
    analysis->match_columns =
        sg_add_match_columns(analysis, &(SgMatches){.patterns = patterns, .items = none});
}

static bool can_style(SgAnalysis *analysis, GError **error) {
    SgMap map;
    g_autoptr(SgTable) nodes = sg_analysis_map(analysis, &map, error);
    return nodes && sg_style_nodes(nodes, &map.style, error);
}

static bool can_summarise(SgAnalysis *analysis, char **columns, GError **error) {
    g_autoptr(SgTable) summary = sg_table_new(0);
    if (!sg_analysis_add_summary(analysis, "", summary, error))
        return false;
    for (; *columns; columns++)
        if (!sg_table_require(summary, *columns, error))
            return false;
    return true;
}

bool sg_validate_options(const SgAnalysisOptions *options, const SgOutputOptions *output,
                         char **summary_columns, GError **error) {
    if (!sg_map_check_size((int)output->width, (int)output->height, error))
        return false;
    g_autoptr(SgAnalysis) analysis = analyse_test_site(*options, error);
    if (analysis && options->patterns)
        add_pattern_columns(analysis, options->patterns);
    return analysis && can_style(analysis, error) &&
           can_summarise(analysis, summary_columns, error);
}
