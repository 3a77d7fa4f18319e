#include "app/web/results/compared.h"

#include "app/web/site_files.h"
#include "base/located_error.h"

char *sg_decisions_path(const char *root, const SgWebRequest *request, GError **error) {
    const char *store = sg_web_request_require(request, "store", error);
    const char *plan = sg_web_request_text(request, "plan");
    const char *other = plan || !store ? plan : sg_web_request_require(request, "old", error);
    if (!store || !other)
        return NULL;
    g_autofree char *stem = sg_web_plain_stem(other);
    g_autofree char *name = g_strconcat(stem, ".csv", NULL);
    return sg_site_file_path(root, store, SG_WEB_DECISIONS, name, error);
}

static void add_file(json_t *fields, const char *name, const char *path) {
    g_autofree char *version = sg_web_file_version(path);
    g_autofree char *version_name = g_strconcat(name, "-version", NULL);
    json_object_set_new(fields, name, sg_json_text(path));
    json_object_set_new(fields, version_name, json_string(version));
}

bool sg_compared_add_inputs(const char *root, const SgWebRequest *request, json_t *fields,
                            GError **error) {
    bool is_plan = sg_web_request_text(request, "plan");
    g_autofree char *input = is_plan ? sg_web_plan_text(root, request, error)
                                     : sg_web_store_path(root, request, "old", error);
    g_autofree char *decisions = input ? sg_decisions_path(root, request, error) : NULL;
    if (!decisions)
        return false;
    if (is_plan)
        json_object_set_new(fields, "plan", sg_json_text(input));
    else
        add_file(fields, "old", input);
    add_file(fields, "decisions", decisions);
    return true;
}

void sg_compared_free(SgCompared *compared) {
    if (!compared)
        return;
    sg_comparison_free(compared->comparison);
    sg_plan_tree_free(compared->tree);
    sg_planned_site_free(compared->planned);
    g_free(compared->inputs);
    g_free(compared);
}

static bool apply_plan(SgCompared *compared, SgAnalysis *analysis, const char *text,
                       GError **error) {
    g_autoptr(SgPlan) plan = sg_plan_parse(text, "plan", error);
    if (plan && (compared->planned = sg_planned_site_new(plan, analysis, error)))
        return (compared->tree = sg_plan_tree_new(analysis, compared->planned, error));
    /* The page points at the step itself. */
    const SgErrorLocation *location = sg_error_location(*error);
    if (location) {
        g_free((*error)->message);
        (*error)->message = g_strdup(location->cause);
    }
    return false;
}

bool sg_compared_update(SgCompared **compared, SgAnalysis *analysis, const SgWebRequest *request,
                        GError **error) {
    const char *old = sg_web_request_text(request, "old");
    const char *plan = json_string_value(json_object_get(request->fields, "plan"));
    g_autofree char *inputs =
        old ? g_strconcat("old ", old, sg_web_request_text(request, "old-version"), NULL)
            : g_strconcat("plan ", plan, NULL);
    if (*compared && g_str_equal((*compared)->inputs, inputs))
        return true;
    g_clear_pointer(compared, sg_compared_free);
    g_autoptr(SgCompared) made = g_new0(SgCompared, 1);
    made->inputs = g_steal_pointer(&inputs);
    if (old ? !(made->comparison = sg_compare_with_store(analysis, old, true, error))
            : !apply_plan(made, analysis, plan, error))
        return false;
    *compared = g_steal_pointer(&made);
    return true;
}

const SgComparison *sg_compared_comparison(SgCompared *compared, SgAnalysis *analysis,
                                           GError **error) {
    if (!compared->comparison)
        compared->comparison = sg_compare_with_planned_site(analysis, compared->planned, error);
    return compared->comparison;
}
