#include "api/outputs/drawing.h"

#include "graph/settings.h"
#include "viz/wording.h"

static void describe_patterns(GString *text, const char *opening, char **patterns,
                              const char *ending) {
    if (!patterns)
        return;
    g_autofree char *list = g_strjoinv("” or “", patterns);
    g_string_append_printf(text, " %s “%s” %s.", opening, list, ending);
}

/* The caption that tells a reader of the picture which part of the site it shows. NULL for the
 * whole site. */
static char *describe_view(const SgAnalysis *analysis) {
    const SgAnalysisOptions *options = &analysis->options;
    const SgSiteInfo *info = &analysis->site->info;
    GString *text = g_string_new("");
    g_auto(SgSettings) crawl = sg_settings_parse(info->settings);
    if (crawl.values[SG_SETTING_STAY_IN_FOLDER])
        g_string_append(text, " Only the start page's folder was crawled.");
    describe_patterns(text, "Only addresses that match", crawl.values[SG_SETTING_INCLUDE],
                      "were crawled");
    describe_patterns(text, "Addresses that match", crawl.values[SG_SETTING_EXCLUDE],
                      "were not crawled");
    if (options->nodes == SG_NODES_ALL)
        g_string_append(text, " Orphans, redirects, files and broken addresses count as pages.");
    if (options->links == SG_LINKS_CONTENT)
        g_string_append(text, " Links in menus, headers and footers are left out.");
    describe_patterns(text, "Only addresses that match", options->include, "are covered");
    describe_patterns(text, "Addresses that match", options->exclude, "are left out");
    if (options->only)
        g_string_append_printf(text, " Only addresses that match “%s” are shown.", options->only);
    if (options->around)
        g_string_append_printf(text, " Only the pages within %s of %s are shown.",
                               sg_counted(MAX(options->radius, 1), "link").text, options->around);
    if (options->group != SG_GROUP_NONE)
        g_string_append_printf(text, " Each %s counts as one page.",
                               sg_grouping_names[options->group]);
    g_strchug(text->str);
    return g_string_free(text, text->len == 0);
}

bool sg_drawing_fill(SgDrawing *drawing, SgAnalysis *analysis, const SgOutputOptions *options,
                     GError **error) {
    drawing->nodes = sg_analysis_map(analysis, &drawing->map, error);
    drawing->site = analysis->site->info;
    if (analysis->filter || drawing->site.unreached_count > 0)
        drawing->site.orphan_count = sg_analysis_orphan_count(analysis);
    if (options->title)
        drawing->site.name = options->title;
    if (drawing->site.incomplete)
        drawing->site.incomplete = drawing->incomplete =
            sg_without_options(drawing->site.incomplete);
    drawing->map.site = &drawing->site;
    drawing->map.scope = drawing->scope = describe_view(analysis);
    if (analysis->options.group != SG_GROUP_NONE)
        drawing->map.group = sg_grouping_names[analysis->options.group];
    return drawing->nodes;
}

void sg_drawing_clear(SgDrawing *drawing) {
    sg_table_free(drawing->nodes);
    g_free(drawing->scope);
    g_free(drawing->incomplete);
}

bool sg_require_web_columns(SgAnalysis *analysis, GError **error) {
    static const char *const names[] = {
        "content_inlinks", "community", "bow_tie", "role", "indexable",
        "orphan",          "noindex",   "bytes",   NULL};
    return sg_analysis_require(analysis, names, error) && sg_analysis_parents(analysis, error);
}
