/* The redirect map of a comparison, and the user's decisions on its doubtful rules. */
#include "api/migration/decisions_file.h"
#include "api/migration/redirect_map.h"
#include "app/web/results/results.h"
#include "base/error.h"

#include <unistd.h>

static const char *decisions_of(const SgResultTask *task) {
    return sg_web_request_text(task->request, "decisions");
}

/* It borrows from the request. */
static SgRedirectMapOptions options_of(const SgResultTask *task) {
    SgRedirectMapOptions options = *(const SgRedirectMapOptions *)sg_redirect_map_group.defaults;
    if (access(decisions_of(task), F_OK) == 0)
        options.decisions = (char *)decisions_of(task);
    return options;
}

static bool redirects(const SgResultTask *task, SgResult *result, GError **error) {
    const SgComparison *comparison = sg_result_comparison(task, error);
    SgRedirectMapOptions options = options_of(task);
    return comparison && (result->table = sg_redirect_map_table(comparison->pairing, &options,
                                                                &result->notes, error));
}

static bool rule_file(const SgResultTask *task, SgResult *result, GError **error) {
    const SgComparison *comparison = sg_result_comparison(task, error);
    SgRedirectMapOptions options = options_of(task);
    SgRedirectCounts counts;
    return comparison && sg_redirect_map_choose_format(&options, task->kind->name, error) &&
           sg_result_open_file(task, result, error) &&
           sg_redirect_map_write(comparison->pairing, &options, result->file, &counts,
                                 &result->notes, error);
}

static bool settle(const SgResultTask *task, SgResult *result, GError **error) {
    (void)result;
    const SgWebRequest *request = task->request;
    const char *url = sg_web_request_require(request, "url", error);
    const SgComparison *comparison = url ? sg_result_comparison(task, error) : NULL;
    if (!comparison)
        return false;
    g_autofree char *folder = g_path_get_dirname(decisions_of(task));
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return sg_fail_errno(error, "write", decisions_of(task));
    return sg_record_decision(comparison->pairing, decisions_of(task), url,
                              sg_web_request_text(request, "decision"),
                              sg_web_request_text(request, "target"), error);
}

#define MATCHING "Matching old and new addresses"
#define RULES .make = rule_file, .type = "application/octet-stream", .is_comparison = true

const SgResultKind sg_redirect_results[] = {
    {"redirects", MATCHING, .make = redirects, .is_comparison = true, .is_interactive = true},
    {"redirects.conf", MATCHING, RULES},
    {"redirects.htaccess", MATCHING, RULES},
    {"_redirects", MATCHING, RULES},
    {0},
};

const SgResultKind sg_settle_redirect = {
    "settle", .make = settle, .fields = {"url", "decision", "target"}, .is_comparison = true};
