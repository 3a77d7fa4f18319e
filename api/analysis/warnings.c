#include "api/analysis/warnings.h"

#include "api/analysis/data_columns.h"
#include "api/analysis/page_sections.h"
#include "base/option_names.h"
#include "base/strv.h"
#include "graph/settings.h"
#include "viz/wording.h"

void sg_add_crawl_warnings(const SgSite *site, char ***warnings) {
    const SgSiteInfo *info = &site->info;
    g_autofree char *flags = sg_describe_crawl_filter(info);
    if (flags) {
        g_autofree char *filter = sg_flags_as_options(flags);
        sg_strv_take(warnings, g_strdup_printf("the crawl of %s covered only the URLs kept by %s",
                                               info->name, filter));
    }
    if (info->unreached_count > 0)
        sg_strv_take(
            warnings,
            g_strdup_printf(
                "the URLs left out may be the only way to %s, which 'pages' lists as unreached",
                sg_counted(info->unreached_count, "page").text));
    if (info->incomplete) {
        g_autofree char *cause = sg_flags_as_options(info->incomplete);
        sg_strv_take(warnings,
                     g_strdup_printf("the crawl of %s is incomplete: %s", info->name, cause));
    }
}

void sg_add_view_warnings(const SgAnalysis *analysis, char ***warnings) {
    g_autofree char *filter = sg_describe_filter(&analysis->options);
    if (filter)
        sg_strv_take(warnings, g_strdup_printf("this covers only the URLs kept by %s", filter));
    g_auto(GStrv) unused = sg_unused_sections(analysis);
    for (char **name = unused; *name; name++)
        sg_strv_take(warnings,
                     g_strdup_printf(
                         "%s: the section '%s' gets no page; the first line that matches decides",
                         analysis->options.section_rules->path, *name));
    sg_add_crawl_warnings(analysis->site, warnings);
}

void sg_add_scope_warnings(const SgAnalysis *analysis, char ***warnings) {
    sg_add_data_warnings(analysis, warnings);
    sg_add_view_warnings(analysis, warnings);
}

void sg_add_column_warnings(const SgAnalysis *analysis, char ***warnings) {
    if (analysis->matches)
        sg_strv_extend(warnings, analysis->matches->warnings);
    if (analysis->estimated_columns) {
        g_autofree char *names = g_strjoinv(", ", analysis->estimated_columns);
        sg_strv_take(warnings,
                     g_strdup_printf("estimated, not exact: %s%s", names,
                                     analysis->has_samples ? "; `exact` turns sampling off" : ""));
    }
}
