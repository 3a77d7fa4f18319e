#include "api/library/call.h"

#include "base/error.h"

#include <langinfo.h>
#include <string.h>

const char *sitegraph_version(void) {
    return SG_VERSION;
}

static sitegraph_status status_of(const GError *error) {
    static const sitegraph_status statuses[] = {
        [SG_ERROR_FAILED] = SITEGRAPH_FAILED,
        [SG_ERROR_USAGE] = SITEGRAPH_INVALID_ARGUMENT,
        [SG_ERROR_INTERRUPTED] = SITEGRAPH_CANCELLED,
        [SG_ERROR_FILE] = SITEGRAPH_FILE_ERROR,
        [SG_ERROR_BUSY] = SITEGRAPH_BUSY,
        [SG_ERROR_BAD_STORE] = SITEGRAPH_BAD_STORE,
        [SG_ERROR_UNFINISHED_CRAWL] = SITEGRAPH_UNFINISHED_CRAWL,
        [SG_ERROR_SITE_UNAVAILABLE] = SITEGRAPH_SITE_UNAVAILABLE,
    };
    return error->domain == SG_ERROR ? statuses[error->code] : SITEGRAPH_FAILED;
}

sitegraph_status sg_call_finish(GError *error, char **message) {
    g_autoptr(GError) owned = error;
    if (message)
        *message = owned ? strdup(owned->message) : NULL;
    return owned ? status_of(owned) : SITEGRAPH_OK;
}

static bool fail_unknown_option(const SgOptionBinding *groups, const char *name, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    sg_option_bindings_add_names(groups, names);
    g_ptr_array_add(names, NULL);
    return sg_fail_unknown(error, "option", name, (const char *const *)names->pdata);
}

static bool read_option(const SgOptionBinding *groups, const char *text, void *settings,
                        GError **error) {
    const char *sign = strchr(text, '=');
    g_autofree char *name = g_strndup(text, strcspn(text, "="));
    size_t offset = 0;
    const SgOption *option = sg_option_bindings_find(groups, name, &offset);
    if (!option)
        return fail_unknown_option(groups, name, error);
    if (!sign != !option->value)
        return sg_fail_usage(error, "`%s` %s value", name, sign ? "takes no" : "needs a");
    return sg_option_set(option, sign ? sign + 1 : NULL, (char *)settings + offset, error);
}

bool sg_call_read_options(const SgOptionBinding *groups, const char *const *options, void *settings,
                          GError **error) {
    sg_option_bindings_init(groups, settings);
    for (; options && *options; options++)
        if (!read_option(groups, *options, settings, error))
            return false;
    return true;
}

bool sg_call_check_locale(GError **error) {
    return strcmp(nl_langinfo(RADIXCHAR), ".") == 0 ||
           sg_fail(error,
                   "the locale has no decimal point; call setlocale(LC_NUMERIC, \"C\") first");
}
