#include "graph/url_filter.h"

#include "base/error.h"
#include "graph/address.h"
#include "graph/site.h"

#include <string.h>

struct SgUrlFilter {
    GPtrArray *include; /* Both of GRegex. */
    GPtrArray *exclude;
};

GRegex *sg_url_pattern_new(const char *pattern, const char *origin, GError **error) {
    g_autoptr(GError) cause = NULL;
    GRegex *regex = g_regex_new(pattern, G_REGEX_OPTIMIZE, 0, &cause);
    if (!regex)
        sg_fail_usage(error, "%s takes a regular expression, such as '/blog/.*': %s", origin,
                      cause->message);
    return regex;
}

static bool matches_whole_or_path(const GRegex *pattern, const char *url) {
    const char *path = sg_address_of(url).path;
    return g_regex_match(pattern, url, 0, NULL) ||
           (path != url && g_regex_match(pattern, path, 0, NULL));
}

int sg_url_first_match(GRegex *const *patterns, size_t count, const char *url) {
    g_autofree char *decoded = count > 0 && strchr(url, '%') ? sg_decoded_url(url) : NULL;
    for (size_t i = 0; i < count; i++)
        if (matches_whole_or_path(patterns[i], url) ||
            (decoded && matches_whole_or_path(patterns[i], decoded)))
            return (int)i;
    return -1;
}

static bool compile_all(GPtrArray *compiled, const char *option, char **patterns, GError **error) {
    for (; patterns && *patterns; patterns++) {
        GRegex *regex = sg_url_pattern_new(*patterns, option, error);
        if (!regex)
            return false;
        g_ptr_array_add(compiled, regex);
    }
    return true;
}

SgUrlFilter *sg_url_filter_new(char **include, char **exclude, GError **error) {
    g_autoptr(SgUrlFilter) filter = g_new(SgUrlFilter, 1);
    filter->include = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    filter->exclude = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    if (!compile_all(filter->include, "`include`", include, error) ||
        !compile_all(filter->exclude, "`exclude`", exclude, error))
        return NULL;
    return g_steal_pointer(&filter);
}

void sg_url_filter_free(SgUrlFilter *filter) {
    if (!filter)
        return;
    g_ptr_array_unref(filter->include);
    g_ptr_array_unref(filter->exclude);
    g_free(filter);
}

static bool matches_any(const GPtrArray *patterns, const char *url) {
    return sg_url_first_match((GRegex *const *)patterns->pdata, patterns->len, url) >= 0;
}

bool sg_url_filter_excludes(const SgUrlFilter *filter, const char *url) {
    return matches_any(filter->exclude, url);
}

const char *sg_url_filter_refusal(const SgUrlFilter *filter, const char *url) {
    if (sg_url_filter_excludes(filter, url))
        return sg_reason_text(SG_REASON_EXCLUDED);
    if (filter->include->len > 0 && !matches_any(filter->include, url))
        return sg_reason_text(SG_REASON_NOT_INCLUDED);
    return NULL;
}
