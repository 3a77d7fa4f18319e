/* Links that work, but do not lead a search engine straight to a page that it may index. */
#include "graph/address.h"
#include "page/link_flags.h"
#include "restructure/audit/checks.h"
#include "restructure/audit/grouping.h"
#include "restructure/audit/indexable.h"

/* A key for the links to `url`: its own number, one that is shared with the URLs whose links have
 * the same cause, or SG_NO_FAULT. */
typedef uint64_t KeyOfTarget(const SgAudit *audit, uint32_t url);

/* The shared keys of pages that have moved alike. */
#define MOVED_KEY (SG_SHARED_KEY + (UINT64_C(1) << 32))

static uint64_t key_of_link(const SgAudit *audit G_GNUC_UNUSED, const SgLink *link,
                            const void *keys) {
    return link->flags & SG_LINK_REFRESH ? SG_NO_FAULT : ((const uint64_t *)keys)[link->target];
}

/* `nofollow` shows that the author knows of the detour. */
static uint64_t key_of_followed_link(const SgAudit *audit, const SgLink *link, const void *keys) {
    return link->flags & SG_LINK_NOFOLLOW ? SG_NO_FAULT : key_of_link(audit, link, keys);
}

/* A few pages that have moved alike are better told one by one. */
static void dissolve_small_groups(const SgAudit *audit, uint64_t *keys) {
    g_autoptr(GHashTable) sizes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (uint32_t url = 0; url < audit->site->url_count; url++)
        if (keys[url] != SG_NO_FAULT && keys[url] >= MOVED_KEY)
            g_hash_table_insert(
                sizes, g_memdup2(&keys[url], sizeof *keys),
                GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(sizes, &keys[url])) + 1));
    for (uint32_t url = 0; url < audit->site->url_count; url++)
        if (keys[url] != SG_NO_FAULT && keys[url] >= MOVED_KEY &&
            GPOINTER_TO_UINT(g_hash_table_lookup(sizes, &keys[url])) < SG_MIN_TEMPLATE_PAGES)
            keys[url] = url;
}

static void check_targets(SgAudit *audit, KeyOfTarget *key_of_target, SgLinkKey *key_of,
                          SgLinkReport *report) {
    g_autofree uint64_t *keys = g_new(uint64_t, (size_t)audit->site->url_count + 1);
    bool has_faults = false;
    for (uint32_t url = 0; url < audit->site->url_count; url++) {
        keys[url] = key_of_target(audit, url);
        has_faults |= keys[url] != SG_NO_FAULT;
    }
    if (!has_faults)
        return;
    dissolve_small_groups(audit, keys);
    sg_audit_group_links(audit, audit->site->links, key_of, keys, report);
}

/* `fault` says what the target does. */
static SgFinding *report_target(SgAudit *audit, const SgLink *first, uint64_t key,
                                const char *fault) {
    uint32_t count = sg_audit_related_count(audit);
    bool has_others = audit->link_targets > 1 && key >= SG_SHARED_KEY;
    g_autofree char *others =
        has_others ? g_strdup_printf(", like %u other address%s", audit->link_targets - 1,
                                     audit->link_targets > 2 ? "es" : "")
                   : g_strdup("");
    SgFinding *finding = sg_audit_report(audit, first->target, "%s%s; linked from %u page%s", fault,
                                         others, count, sg_plural(count));
    finding->subject =
        sg_audit_text(audit, "the link%s to %s%s", has_others ? "s" : "",
                      sg_audit_path(audit, first->target), has_others ? " and its like" : "");
    finding->differs_by_page = has_others && key >= MOVED_KEY;
    uint32_t end = sg_url_landing(audit->urls, first->target);
    if (!has_others && end != first->target && end != SG_NONE)
        finding->replacement = sg_audit_path(audit, end);
    return finding;
}

/* Chains have their own check, as have redirects that end in an error. */
static bool is_plain_redirect(const SgAudit *audit, uint32_t url) {
    const SgUrlRecord *record = &audit->urls[url];
    if (record->kind != SG_URL_REDIRECT || record->redirect == SG_NONE)
        return false;
    unsigned kind = audit->urls[record->redirect].kind;
    return kind == SG_URL_PAGE || kind == SG_URL_FILE || kind == SG_URL_COPY;
}

static bool is_temporary(const SgUrlRecord *record) {
    return record->status == 302 || record->status == 303 || record->status == 307;
}

/* Such as "/docs" for "/docs/". */
static bool is_respelled(const SgUrlRecord *urls, uint32_t url) {
    size_t length, other_length;
    const char *key = sg_loose_url_key(urls[url].url, &length);
    const char *other = sg_loose_url_key(urls[urls[url].redirect].url, &other_length);
    return length == other_length && g_ascii_strncasecmp(key, other, length) == 0;
}

/* Pages that keep their names and leave folders of one shape, such as /2024/05/, have moved for one
 * reason, such as new permalinks. */
static uint64_t key_of_move(const SgUrlRecord *urls, uint32_t url) {
    size_t length, new_length;
    const char *old = sg_loose_url_key(urls[url].url, &length);
    const char *new = sg_loose_url_key(urls[urls[url].redirect].url, &new_length);
    size_t changed = length;
    for (size_t kept = 1;
         kept <= MIN(length, new_length) && old[length - kept] == new[new_length - kept]; kept++)
        changed = old[length - kept] == '/' ? length - kept : changed;
    uint32_t hash = 0;
    for (size_t i = 0; i < changed; i++)
        hash = g_ascii_isdigit(old[i]) ? hash : 33 * hash + (unsigned char)old[i];
    return changed < length ? MOVED_KEY + hash : url;
}

static uint64_t redirect_key(const SgAudit *audit, uint32_t url) {
    if (!is_plain_redirect(audit, url) || is_temporary(&audit->urls[url]))
        return SG_NO_FAULT;
    return is_respelled(audit->urls, url) ? SG_SHARED_KEY : key_of_move(audit->urls, url);
}

/* A page that has moved is worth a warning; a spelling, a route or the site's root is not. */
static void report_redirect(SgAudit *audit, const SgLink *first, uint64_t key) {
    const SgUrlRecord *record = &audit->urls[first->target];
    g_autofree char *fault =
        g_strconcat("redirects to ", sg_audit_path(audit, record->redirect), NULL);
    SgFinding *finding = report_target(audit, first, key, fault);
    if (key == SG_SHARED_KEY || record->status / 100 != 3 || record->redirect == audit->site->start)
        finding->severity = SG_SEVERITY_NOTICE;
}

void sg_check_links_to_redirects(SgAudit *audit) {
    check_targets(audit, redirect_key, key_of_link, report_redirect);
}

/* Many addresses that lead to one page, such as that for logging in, have one cause. */
static uint64_t temporary_key(const SgAudit *audit, uint32_t url) {
    return is_plain_redirect(audit, url) && is_temporary(&audit->urls[url])
               ? SG_SHARED_KEY + audit->urls[url].redirect
               : SG_NO_FAULT;
}

static void report_temporary(SgAudit *audit, const SgLink *first, uint64_t key) {
    const SgUrlRecord *record = &audit->urls[first->target];
    g_autofree char *fault = g_strdup_printf("redirects temporarily (%u) to %s", record->status,
                                             sg_audit_path(audit, record->redirect));
    report_target(audit, first, key, fault);
}

void sg_check_temporary_redirects(SgAudit *audit) {
    check_targets(audit, temporary_key, key_of_followed_link, report_temporary);
}

/* The links that a template writes share the names of their parameters. */
static uint64_t key_of_parameters(const char *query) {
    uint32_t hash = 0;
    for (const char *at = query; *at; at += strcspn(at, "&"))
        for (at++; *at && *at != '=' && *at != '&'; at++)
            hash = 33 * hash + (unsigned char)*at;
    return SG_SHARED_KEY + hash;
}

/* Links to other names of a page, such as a wiki's, are one finding too. */
static uint64_t copy_key(const SgAudit *audit, uint32_t url) {
    return audit->urls[url].kind == SG_URL_COPY
               ? key_of_parameters(strchrnul(audit->urls[url].url, '?'))
               : SG_NO_FAULT;
}

static void report_copy(SgAudit *audit, const SgLink *first, uint64_t key) {
    uint32_t original = sg_url_landing(audit->urls, first->target);
    g_autofree char *fault =
        g_strconcat("is a copy of ",
                    original == SG_NONE ? "another page" : sg_audit_path(audit, original), NULL);
    report_target(audit, first, key, fault);
}

/* A page's links to its own views, such as that for printing, are no detour to it. */
static uint64_t key_of_link_to_copy(const SgAudit *audit, const SgLink *link, const void *keys) {
    uint64_t key = key_of_followed_link(audit, link, keys);
    return key != SG_NO_FAULT && sg_url_landing(audit->urls, link->target) == link->source
               ? SG_NO_FAULT
               : key;
}

void sg_check_links_to_copies(SgAudit *audit) {
    check_targets(audit, copy_key, key_of_link_to_copy, report_copy);
}

/* A rule of robots.txt mostly covers a folder or a script, so the first segment stands for it. */
static uint64_t blocked_key(const SgAudit *audit, uint32_t url) {
    if (audit->urls[url].kind != SG_URL_BLOCKED || sg_is_personal_page(&audit->urls[url]))
        return SG_NO_FAULT;
    const char *path = sg_address_of(audit->urls[url].url).path;
    if (strchr(path, '?'))
        return key_of_parameters(strchr(path, '?'));
    g_autofree char *folder = g_strndup(path, *path ? 1 + strcspn(path + 1, "/") : 0);
    return SG_SHARED_KEY + g_str_hash(folder);
}

static void report_blocked(SgAudit *audit, const SgLink *first, uint64_t key) {
    report_target(audit, first, key, "robots.txt blocks it");
}

void sg_check_blocked_but_linked(SgAudit *audit) {
    check_targets(audit, blocked_key, key_of_followed_link, report_blocked);
}

static bool is_withheld(const SgAudit *audit, const SgLink *link) {
    if (!(link->flags & SG_LINK_NOFOLLOW) || audit->indexing[link->source] != SG_INDEXABLE)
        return false;
    const SgUrlRecord *target = &audit->urls[link->target];
    return link->target != link->source && audit->audited[link->target] &&
           !(target->flags & SG_URL_LOGIN_FORM);
}

static uint64_t nofollow_key(const SgAudit *audit, const SgLink *link, const void *follows_some) {
    return is_withheld(audit, link) && ((const bool *)follows_some)[link->source] ? link->target
                                                                                  : SG_NO_FAULT;
}

static void report_nofollow(SgAudit *audit, const SgLink *first, uint64_t key) {
    report_target(audit, first, key, "links to it are marked nofollow")->replacement =
        "the same link without rel=nofollow";
}

void sg_check_internal_nofollow(SgAudit *audit) {
    if (sg_site_is_all_noindex(audit->site)) /* A staging site says nofollow too. */
        return;
    const SgLinks *links = audit->site->links;
    g_autofree bool *follows_some = g_new0(bool, (size_t)audit->site->url_count + 1);
    for (size_t i = 0; i < links->count; i++)
        follows_some[links->items[i].source] |= !(links->items[i].flags & SG_LINK_NOFOLLOW);
    sg_audit_group_links(audit, links, nofollow_key, follows_some, report_nofollow);

    g_autoptr(GArray) pages = sg_faulty_pages_new();
    for (size_t i = 0; i < links->count; i++)
        if (!follows_some[links->items[i].source] && is_withheld(audit, &links->items[i]))
            sg_faulty_pages_add(pages, links->items[i].source, NULL);
    sg_audit_report_pages(
        audit, pages,
        (SgPageFault){"every link is marked nofollow", .subject = "the nofollow directive"});
}
