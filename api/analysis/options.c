#include "api/analysis/options.h"

#include "base/option_names.h"
#include "graph/settings.h"

const char *const sg_link_choice_names[] = {"all", "content", NULL};
const char *const sg_grouping_names[] = {"none", "section", "host", NULL};

char *sg_describe_filter(const SgAnalysisOptions *options) {
    g_autofree char *flags = sg_describe_url_filter(options->include, options->exclude);
    return flags ? sg_flags_as_options(flags) : NULL;
}
