#include "api/analysis/options.h"

#include "graph/settings.h"
#include "graph/url_filter.h"

const char *const sg_link_choice_names[] = {"all", "content", NULL};
const char *const sg_grouping_names[] = {"none", "section", "host", NULL};

char *sg_describe_filter(const SgAnalysisOptions *options) {
    return sg_describe_url_filter(options->include, options->exclude);
}
