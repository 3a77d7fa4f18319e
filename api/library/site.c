#include "api/library/site.h"

#include "api/library/call.h"
#include "api/option_groups.h"

static const SgOptionBinding site_groups[] = {{&sg_scope_group, 0},  {&sg_view_group, 0},
                                              {&sg_engine_group, 0}, {&sg_layout_group, 0},
                                              {&sg_style_group, 0},  {0}};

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
