/* sitegraph_site_write: the options of each output, and the calls that write it. */
#include "api/library/call.h"
#include "api/library/site.h"
#include "api/migration/apply_plan.h"
#include "api/migration/comparison.h"
#include "api/migration/redirect_map.h"
#include "api/option_groups.h"
#include "api/outputs/bundle.h"
#include "base/error.h"
#include "graph/store/writer.h"

typedef struct {
    SgOutputOptions output; /* First, so that its groups have the offset 0. */
    SgRedirectMapOptions redirects;
    char *plan;
} Settings;

typedef bool Writer(SgAnalysis *analysis, Settings *settings, const char *path, GError **error);

static bool write_export(SgAnalysis *analysis, Settings *settings, const char *path,
                         GError **error) {
    return sg_save(sg_write_export, analysis, &settings->output, path, error);
}

static bool write_map(SgAnalysis *analysis, Settings *settings, const char *path, GError **error) {
    return sg_save(sg_write_map, analysis, &settings->output, path, error);
}

static bool write_report(SgAnalysis *analysis, Settings *settings, const char *path,
                         GError **error) {
    SgWriter *writer = settings->output.old_store ? sg_write_migration_report : sg_write_report;
    return sg_save(writer, analysis, &settings->output, path, error);
}

static bool write_folder(SgAnalysis *analysis, Settings *settings, const char *path,
                         GError **error) {
    g_auto(GStrv) files = sg_bundle_write(analysis, &settings->output, path, error);
    return files;
}

static bool write_redirect_map(SgAnalysis *analysis, Settings *settings, const char *path,
                               GError **error) {
    const char *old_store = settings->output.old_store;
    if (!old_store == !settings->plan)
        return sg_fail_usage(error, "a redirect map needs either `compare` or `plan`");
    if (!sg_redirect_map_choose_format(&settings->redirects, path, error))
        return false;
    g_autoptr(SgComparison) comparison =
        old_store ? sg_compare_with_store(analysis, old_store, true, error)
                  : sg_compare_with_plan(analysis, settings->plan, error);
    settings->redirects.filter = analysis->filter;
    SgRedirectCounts counts;
    g_auto(GStrv) notes = NULL;
    return comparison && sg_redirect_map_save(comparison->pairing, &settings->redirects, path,
                                              &counts, &notes, error);
}

static bool write_planned_store(SgAnalysis *analysis, Settings *settings, const char *path,
                                GError **error) {
    if (!settings->plan)
        return sg_fail_usage(error, "`plan` is missing");
    g_autoptr(SgPlan) plan = sg_plan_read(settings->plan, error);
    g_autoptr(SgSite) site = plan ? sg_plan_apply(plan, analysis, NULL, error) : NULL;
    return site && sg_store_save(site, path, analysis->options.threads, error);
}

static const SgOption plan_options[] = {
    SG_OPTION(Settings, plan, "plan", "FILE", path, "The plan to try"),
    {0},
};
static const SgOptionGroup plan_group = {.options = plan_options};

static const struct {
    Writer *write;
    SgOptionBinding groups[5];
} kinds[] = {
    [SITEGRAPH_EXPORT] = {write_export,
                          {{&sg_gexf_group, 0}, {&sg_export_group, 0}, {&sg_title_group, 0}}},
    [SITEGRAPH_MAP] = {write_map, {{&sg_title_group, 0}, {&sg_size_group, 0}}},
    [SITEGRAPH_REPORT] = {write_report,
                          {{&sg_title_group, 0}, {&sg_paper_group, 0}, {&sg_compare_group, 0}}},
    [SITEGRAPH_FOLDER] =
        {write_folder,
         {{&sg_gexf_group, 0}, {&sg_size_group, 0}, {&sg_title_group, 0}, {&sg_paper_group, 0}}},
    [SITEGRAPH_REDIRECT_MAP] = {write_redirect_map,
                                {{&sg_compare_group, 0},
                                 {&plan_group, 0},
                                 {&sg_redirect_map_group, offsetof(Settings, redirects)}}},
    [SITEGRAPH_PLANNED_STORE] = {write_planned_store, {{&plan_group, 0}}},
};

sitegraph_status sitegraph_site_write(sitegraph_site *site, sitegraph_output output,
                                      const char *path, const char *const *options,
                                      char **message) {
    GError *error = NULL;
    if ((size_t)output >= G_N_ELEMENTS(kinds)) {
        sg_fail_usage(&error, "unknown kind of output %d", (int)output);
        return sg_call_finish(error, message);
    }
    Settings settings = {0};
    if (sg_call_read_options(kinds[output].groups, options, &settings, &error) &&
        sg_call_check_locale(&error))
        kinds[output].write(site->analysis, &settings, path, &error);
    sg_option_bindings_clear(kinds[output].groups, &settings);
    return sg_call_finish(error, message);
}
