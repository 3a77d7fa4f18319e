#include "restructure/diff/change_log.h"
#include "restructure/diff/redirect_chain.h"

enum { GONE = 410 };

static const char *failure_of(const SgUrlRecord *urls, uint32_t url) {
    uint32_t end = sg_url_landing(urls, url);
    return end == SG_NONE ? "its redirects run in a loop" : urls[end].reason;
}

static void log_loss(SgChangeLog *log, uint32_t old_url, uint32_t new_url, SgRedirectChain route) {
    const SgVersion *old = log->pairing->old, *new = log->pairing->new;
    uint32_t page = sg_version_landing(old, old_url);
    uint32_t partner = page == SG_NONE ? SG_NONE : old->partners[page];
    bool is_gone = route.end != SG_NONE && new->urls[route.end].status == GONE;
    if (is_gone && partner == SG_NONE)
        return;
    if (partner == SG_NONE && page != SG_NONE)
        partner = log->pairing->matches[page].successor;
    g_autoptr(GString) detail = g_string_new(failure_of(new->urls, new_url));
    if (route.hops > 0 && new->paths[route.end])
        g_string_append_printf(detail, " after a redirect to %s", new->paths[route.end]);
    if (partner != SG_NONE)
        g_string_append_printf(detail, "; redirect it to %s", new->paths[partner]);
    sg_log_change(log, SG_CHANGE(LOST, old_url, partner), "%s", detail->str);
}

static void log_chain(SgChangeLog *log, SgChange change, uint32_t url) {
    const SgVersion *new = log->pairing->new;
    g_autoptr(GString) hops = g_string_new(NULL);
    for (int hop = 1; hop < change.after; hop++) {
        url = new->urls[url].redirect;
        g_string_append_printf(hops, "%s%s", hops->len > 0 ? ", " : "", new->paths[url]);
    }
    sg_log_change(log, change, "%.0f redirects, through %s", change.after, hops->str);
}

static void log_response(SgChangeLog *log, uint32_t old_url, uint32_t new_url) {
    const SgVersion *old = log->pairing->old, *new = log->pairing->new;
    SgRedirectChain before = sg_redirect_chain_from(old->urls, old_url),
                    after = sg_redirect_chain_from(new->urls, new_url);
    if (!sg_version_leads_to_content(old, old_url))
        return;
    if (sg_url_has_failed(new->urls, new_url)) {
        if (new->urls[new_url].flags & SG_URL_LISTED)
            log_loss(log, old_url, new_url, after);
        return;
    }
    if (after.hops > 0 && sg_version_is_home(new, sg_version_landing(new, new_url)) &&
        !sg_version_is_home(old, sg_version_landing(old, old_url)))
        sg_log_change(log, SG_CHANGE(TO_HOME, old_url, after.end),
                      "search engines take this for a missing page");
    if (after.hops > MAX(before.hops, 1))
        log_chain(log, (SgChange){SG_CHANGE_CHAINED, old_url, after.end, before.hops, after.hops},
                  new_url);
    if (after.temporary && !before.temporary)
        sg_log_change(log, SG_CHANGE(TEMPORARY, old_url, after.end),
                      "it answers %u, where 301 would pass its standing on", after.temporary);
}

/* The names of the URLs that failed before. A broken relative link moves with its page. */
static GHashTable *old_failures(const SgVersion *old) {
    GHashTable *names = g_hash_table_new(NULL, NULL);
    for (uint32_t url = 0; url < old->site->url_count; url++)
        if (old->paths[url] && (old->ignored[url] || sg_url_has_failed(old->urls, url)))
            g_hash_table_add(names, GSIZE_TO_POINTER(sg_path_name_hash(old->paths[url])));
    return names;
}

static bool is_newly_broken(const SgPairing *pairing, GHashTable *failures, uint32_t url) {
    const char *path = pairing->new->paths[url];
    if (!path || !sg_url_has_failed(pairing->new->urls, url))
        return false;
    uint32_t before = sg_version_find(pairing->old, path);
    if (before != SG_NONE)
        return sg_version_leads_to_content(pairing->old, before);
    return !g_hash_table_contains(failures, GSIZE_TO_POINTER(sg_path_name_hash(path)));
}

static bool log_broken_links(SgChangeLog *log, GError **error) {
    const SgVersion *old = log->pairing->old, *new = log->pairing->new;
    uint32_t url_count = new->site->url_count;
    g_autoptr(GHashTable) failures = old_failures(old);
    g_autofree bool *broken = g_new0(bool, url_count + 1);
    bool any = false;
    for (uint32_t url = new->page_count; url < url_count; url++)
        any |= broken[url] = is_newly_broken(log->pairing, failures, url);
    if (!any)
        return true;
    const SgLinks *links = sg_site_links(new->site, error);
    if (!links)
        return false;
    g_autofree SgExamples *sources = g_new0(SgExamples, url_count);
    g_autofree uint32_t *last_sources = g_new0(uint32_t, url_count);
    for (const SgLink *link = links->items; link < links->items + links->count; link++) {
        if (!broken[link->target] || link->source >= new->page_count ||
            new->unknown[link->source] || new->ignored[link->source] ||
            last_sources[link->target] == link->source + 1)
            continue;
        last_sources[link->target] = link->source + 1;
        sg_examples_add(&sources[link->target], link->source);
    }
    for (uint32_t url = 0; url < url_count; url++) {
        if (sources[url].count == 0)
            continue;
        g_autofree char *pages = sg_examples_text(&sources[url], new);
        sg_log_change(log, SG_CHANGE(BROKEN_LINK, sg_version_find(old, new->paths[url]), url),
                      "%s; linked from %s", failure_of(new->urls, url), pages);
    }
    return true;
}

bool sg_log_url_changes(SgChangeLog *log, GError **error) {
    const SgVersion *old = log->pairing->old;
    for (uint32_t url = 0; url < old->site->url_count; url++) {
        uint32_t new_url =
            old->paths[url] ? sg_version_find(log->pairing->new, old->paths[url]) : SG_NONE;
        if (new_url != SG_NONE)
            log_response(log, url, new_url);
    }
    return log_broken_links(log, error);
}
