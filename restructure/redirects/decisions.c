#include "restructure/redirects/decisions.h"

#include "base/error.h"
#include "base/strv.h"
#include "page/url/url.h"
#include "page/url/url_identity.h"

#include <string.h>

const char *const sg_decision_names[] = {"accept", "redirect", "gone", NULL};

/* Stands in for the site's own origin while a typed path is resolved. */
#define OWN_ORIGIN "http://site.invalid"

/* A new string: `typed` as a whole URL, or NULL. People leave out the scheme and the first slash.
 */
static char *with_origin(const SgVersion *version, const char *typed) {
    bool names_host = g_str_has_prefix(typed, "www.") ||
                      (*version->host && g_str_has_prefix(typed, version->host));
    g_autofree char *reference = g_strconcat(names_host ? "https://" : "", typed, NULL);
    GString *url = g_string_new(NULL);
    bool is_valid = *typed && sg_url_resolve(url, reference, OWN_ORIGIN "/", NULL);
    return g_string_free(url, !is_valid);
}

static bool is_on_host_of(const SgVersion *version, const char *url) {
    g_autofree char *host = sg_url_host_and_port(url);
    return sg_url_has_origin(url, OWN_ORIGIN) ||
           g_str_equal(sg_without_www(host), sg_without_www(version->host));
}

char *sg_decided_path(const SgVersion *old, const char *typed) {
    g_autofree char *whole = with_origin(old, typed);
    g_autofree char *url = whole ? sg_url_identity(whole, NULL, NULL) : NULL;
    if (!url)
        return NULL;
    /* Any host but a further one of the old crawl is taken for the site under another name. */
    g_autofree char *on_other_host = sg_version_path_of(old, url);
    bool is_known = sg_version_find(old, on_other_host) != SG_NONE;
    return g_strdup(is_known ? on_other_host : sg_url_split(url).path);
}

static char *resolve_target(const SgPairing *pairing, const char *typed, GError **error) {
    const SgVersion *new = pairing->new;
    g_autofree char *whole = with_origin(new, typed);
    if (!whole) {
        sg_fail_usage(error, "the target %s is no web address", typed);
        return NULL;
    }
    if (!is_on_host_of(new, whole) && !is_on_host_of(pairing->old, whole))
        return g_steal_pointer(&whole);
    g_autofree char *identity = sg_url_identity(whole, NULL, NULL);
    uint32_t url = sg_version_find_or_alias(new, sg_url_split(identity).path);
    uint32_t end = sg_url_landing(new->urls, url);
    if (url == SG_NONE && sg_version_is_partial(new) &&
        sg_version_find(pairing->old, sg_url_split(identity).path) == SG_NONE)
        return g_strdup(sg_url_split(whole).path);
    if (end == SG_NONE || new->urls[end].kind == SG_URL_BROKEN) {
        sg_fail_usage(error, "the new site has no %s", typed);
        return NULL;
    }
    return g_strconcat(sg_redirect_target(new, end), sg_url_split(whole).fragment, NULL);
}

bool sg_check_decision(const SgPairing *pairing, const SgDecision *decision, char **target,
                       GError **error) {
    *target = NULL;
    g_autofree char *from = sg_decided_path(pairing->old, decision->old_url);
    if (!from)
        return sg_fail_usage(error, "%s is no web address", decision->old_url);
    if (sg_version_serves(pairing->new, sg_version_find(pairing->new, from)))
        return sg_fail_usage(error, "%s is live on the new site", decision->old_url);
    if (!decision->target)
        return true;
    g_autofree char *resolved = resolve_target(pairing, decision->target, error);
    if (!resolved)
        return false;
    if (strlen(from) == strcspn(resolved, "#") && g_str_has_prefix(resolved, from))
        return sg_fail_usage(error, "%s would redirect to itself", decision->old_url);
    *target = g_steal_pointer(&resolved);
    return true;
}

/* `target` is NULL to keep the proposed one. */
static void settle(const SgVersion *new, SgRedirect *redirect, SgDecisionKind kind,
                   const char *target) {
    if (kind == SG_DECISION_GONE || (target && g_strcmp0(target, redirect->target) != 0)) {
        g_free(redirect->target);
        g_free(redirect->target_url);
        redirect->target = g_strdup(target);
        redirect->target_url = target ? sg_version_url_of(new, target) : NULL;
        redirect->reason = target ? "chosen" : "gone";
    }
    redirect->confidence = 1;
    redirect->state = SG_REDIRECT_SETTLED;
}

/* `added` takes the redirect of a URL that has none yet. */
static bool apply(const SgPairing *pairing, const SgRuleScopes *scopes, const SgDecision *decision,
                  const GArray *redirects, GArray *added, GError **error) {
    g_autofree char *target = NULL;
    if (!sg_check_decision(pairing, decision, &target, error))
        return false;
    g_autofree char *from = sg_decided_path(pairing->old, decision->old_url);
    SgRedirect *redirect = sg_find_redirect(redirects, from);
    if (decision->kind == SG_DECISION_ACCEPT && !target && !(redirect && redirect->target))
        return sg_fail(error, "no target is proposed for %s", decision->old_url);
    if (!redirect) {
        SgRedirect unknown = {.from = g_strdup(from),
                              .from_url = sg_version_url_of(pairing->old, from),
                              .scope = sg_rule_scope(scopes, from)};
        g_array_append_val(added, unknown);
        redirect = &g_array_index(added, SgRedirect, added->len - 1);
    }
    settle(pairing->new, redirect, decision->kind, target);

    g_autofree char *index = g_strconcat(from, "index.html", NULL);
    SgRedirect *alias = g_str_has_suffix(from, "/") ? sg_find_redirect(redirects, index) : NULL;
    if (alias && alias->state != SG_REDIRECT_SETTLED)
        settle(pairing->new, alias, decision->kind, redirect->target);
    return true;
}

void sg_apply_decisions(const SgPairing *pairing, const SgRuleScopes *scopes,
                        const GArray *decisions, const char *file, GArray *redirects,
                        char ***notes) {
    g_autoptr(GArray) added = g_array_new(FALSE, FALSE, sizeof(SgRedirect));
    g_autoptr(GHashTable) decided = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = decisions->len; i-- > 0;) {
        const SgDecision *decision = &g_array_index(decisions, SgDecision, i);
        char *from = sg_decided_path(pairing->old, decision->old_url);
        g_autoptr(GError) error = NULL;
        if ((!from || g_hash_table_add(decided, from)) &&
            !apply(pairing, scopes, decision, redirects, added, &error))
            sg_strv_take(notes, g_strdup_printf("%s:%zu: %s, so this decision is left out", file,
                                                decision->line, error->message));
    }
    g_array_append_vals(redirects, added->data, added->len);
    sg_sort_redirects(redirects);
}
