#include "api/library/site.h"

#include "api/library/call.h"
#include "api/option_groups.h"
#include "api/outputs/bundle.h"
#include "base/error.h"

static const SgOptionBinding site_groups[] = {{&sg_scope_group, 0},  {&sg_view_group, 0},
                                              {&sg_engine_group, 0}, {&sg_layout_group, 0},
                                              {&sg_style_group, 0},  {0}};

static const SgOptionBinding output_groups[] = {{&sg_gexf_group, 0},
                                                {&sg_export_group, 0},
                                                {&sg_size_group, 0},
                                                {&sg_title_group, 0},
                                                {&sg_paper_group, 0},
                                                {&sg_compare_group, 0},
                                                {0}};

sitegraph_status sitegraph_site_open(const char *store, const char *const *options,
                                     sitegraph_site **site, char **message) {
    GError *error = NULL;
    sitegraph_site *opened = g_rc_box_new0(sitegraph_site);
    opened->store = g_strdup(store);
    if (sg_call_read_options(site_groups, options, &opened->options, &error))
        opened->analysis = sg_analysis_open(store, &opened->options, &error);
    if (!opened->analysis)
        g_clear_pointer(&opened, sitegraph_site_close);
    *site = opened;
    return sg_call_finish(error, message);
}

static void site_clear(void *data) {
    sitegraph_site *site = data;
    g_clear_pointer(&site->analysis, sg_analysis_free);
    sg_option_bindings_clear(site_groups, &site->options);
    g_free(site->store);
}

void sitegraph_site_close(sitegraph_site *site) {
    if (site)
        g_rc_box_release_full(site, site_clear);
}

static bool write_output(SgAnalysis *analysis, sitegraph_output output, const char *path,
                         const SgOutputOptions *options, GError **error) {
    if (options->old_store && output != SITEGRAPH_REPORT)
        return sg_fail_usage(error, "the option compare is only for a report");
    switch (output) {
    case SITEGRAPH_EXPORT:
        return sg_save(sg_write_export, analysis, options, path, error);
    case SITEGRAPH_MAP:
        return sg_save(sg_write_map, analysis, options, path, error);
    case SITEGRAPH_REPORT:
        return sg_save(options->old_store ? sg_write_migration_report : sg_write_report, analysis,
                       options, path, error);
    case SITEGRAPH_FOLDER: {
        g_auto(GStrv) files = sg_bundle_write(analysis, options, path, error);
        return files;
    }
    }
    return sg_fail_usage(error, "unknown kind of output %d", (int)output);
}

sitegraph_status sitegraph_site_write(sitegraph_site *site, sitegraph_output output,
                                      const char *path, const char *const *options,
                                      char **message) {
    GError *error = NULL;
    SgOutputOptions settings = {0};
    if (sg_call_read_options(output_groups, options, &settings, &error) &&
        sg_call_check_locale(&error))
        write_output(site->analysis, output, path, &settings, &error);
    sg_option_bindings_clear(output_groups, &settings);
    return sg_call_finish(error, message);
}
