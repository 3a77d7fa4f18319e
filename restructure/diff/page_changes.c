#include "restructure/diff/change_log.h"

#include "page/url/url.h"

#include <string.h>

static const char *const url_kind_verbs[SG_URL_KIND_COUNT] = {
    [SG_URL_PAGE] = "now redirects to the home page",
    [SG_URL_FILE] = "now leads to a file",
    [SG_URL_TOOL] = "now leads to a tool, such as a log-in form",
    [SG_URL_EXTERNAL] = "now redirects to another site",
};

static int percent(double share) {
    return (int)lround(100 * share);
}

static char *describe_new_response(const SgVersion *new, const char *path) {
    uint32_t url = sg_version_find_or_alias(new, path);
    if (url == SG_NONE)
        return g_strdup(new->is_folder ? "no such file" : "no longer linked or listed");
    uint32_t end = sg_url_landing(new->urls, url);
    if (end == SG_NONE)
        return g_strdup("now redirects in a loop");
    if (new->urls[url].kind == SG_URL_COPY)
        return g_strdup_printf("now a copy of %s", new->paths[end]);
    if (end < new->page_count &&new->ignored[end])
        return g_strdup(url_kind_verbs[SG_URL_TOOL]);
    const char *verb = url_kind_verbs[new->urls[end].kind];
    return g_strdup(verb ? verb : new->urls[end].reason);
}

static void log_removal(SgChangeLog *log, uint32_t page) {
    const SgVersion *new = log->pairing->new;
    const SgPageMatch *page_match = &log->pairing->matches[page];
    g_autofree char *response = describe_new_response(new, log->pairing->old->paths[page]);
    if (page_match->successor == SG_NONE)
        sg_log_change(log, SG_CHANGE(REMOVED, page, SG_NONE), "%s", response);
    else
        sg_log_change(log, SG_CHANGE(REMOVED, page, SG_NONE), "%s; %s has %d%% of its text",
                      response, new->paths[page_match->successor], percent(page_match->similarity));
}

static void log_block(SgChangeLog *log, uint32_t page) {
    const SgVersion *new = log->pairing->new;
    uint32_t url = sg_version_find_or_alias(new, log->pairing->old->paths[page]);
    uint32_t end = sg_url_landing(new->urls, url);
    if (end != SG_NONE && new->urls[end].kind == SG_URL_BLOCKED)
        sg_log_change(log, SG_CHANGE(BLOCKED, page, end), "%s", new->urls[end].reason);
}

static void log_move(SgChangeLog *log, uint32_t page, uint32_t partner) {
    const SgPageMatch *page_match = &log->pairing->matches[page];
    bool is_merged =
        !sg_pairing_is_best_match(log->pairing, page) || page_match->successor != SG_NONE;
    SgChange change =
        is_merged ? SG_CHANGE(MERGED, page, partner) : SG_CHANGE(MOVED, page, partner);
    const char *caveat = page_match->is_guess ? "; other pages are much like it" : "";
    if (page_match->basis == SG_BY_REDIRECT)
        sg_log_change(log, change, "by redirect");
    else if (page_match->basis == SG_BY_COPY)
        sg_log_change(log, change, "its old address now shows a copy");
    else if (page_match->basis == SG_BY_ENTRIES)
        sg_log_change(log, change, "by its entries");
    else if (page_match->basis == SG_BY_TITLE)
        sg_log_change(log, change, "by title%s", caveat);
    else if (page_match->basis == SG_BY_CONTENT)
        sg_log_change(log, change, "by content: %d%% of its text%s",
                      percent(page_match->similarity), caveat);
}

/* The new path of what a page names as canonical, on whichever host: a staging site rightly names
 * the public one. NULL for the page itself. */
static char *canonical_path(const SgVersion *version, uint32_t page) {
    uint32_t url = version->urls[page].canonical;
    if (url == SG_NONE)
        return NULL;
    const char *path = version->paths[url];
    g_autofree char *named =
        sg_path_without_index(path ? path : sg_url_split(version->urls[url].url).path);
    g_autofree char *own = sg_path_without_index(version->paths[page]);
    return strcmp(named, own) == 0 ? NULL : g_steal_pointer(&named);
}

static void log_canonical(SgChangeLog *log, uint32_t page, uint32_t partner) {
    const SgVersion *old = log->pairing->old, *new = log->pairing->new;
    g_autofree char *before = canonical_path(old, page);
    g_autofree char *after = canonical_path(new, partner);
    if (g_strcmp0(before, after) == 0)
        return;
    if (before && after) {
        uint32_t from = sg_version_landing(old, sg_version_find_or_alias(old, before));
        uint32_t to = sg_version_landing(new, sg_version_find_or_alias(new, after));
        if (from == SG_NONE ? to == SG_NONE && sg_path_name_hash(before) == sg_path_name_hash(after)
                            : old->partners[from] == to)
            return;
    }
    sg_log_change(log, SG_CHANGE(CANONICAL, page, partner), "from %s to %s",
                  before ? before : "itself", after ? after : "itself");
}

static void log_edits(SgChangeLog *log, uint32_t page, uint32_t partner) {
    const SgUrlRecord *old = &log->pairing->old->urls[page];
    const SgUrlRecord *new = &log->pairing->new->urls[partner];
    const SgPageMatch *page_match = &log->pairing->matches[page];
    if (page_match->words_added > 0 || page_match->words_removed > 0)
        sg_log_change(log, SG_CHANGE(CONTENT, page, partner), "words: %u added, %u removed",
                      page_match->words_added, page_match->words_removed);
    /* An imported graph tells nothing of what stands in its pages. */
    if ((old->source_length == 0) != (new->source_length == 0))
        return;
    if (strcmp(old->title, new->title) != 0)
        sg_log_change(log, SG_CHANGE(TITLE, page, partner), "from \"%s\" to \"%s\"", old->title,
                      new->title);
    if (new->flags & ~old->flags & SG_URL_NOINDEX)
        sg_log_change(log, SG_CHANGE(NOINDEX, page, partner), "search engines will drop it");
    log_canonical(log, page, partner);
}

void sg_log_page_changes(SgChangeLog *log) {
    const SgVersion *old = log->pairing->old, *new = log->pairing->new;
    for (uint32_t page = 0; page < old->page_count; page++) {
        uint32_t partner = old->partners[page];
        if (!sg_version_is_representative(old, page))
            continue;
        if (partner == SG_NONE)
            (old->unknown[page] ? log_block : log_removal)(log, page);
        else
            log_move(log, page, partner);
        if (sg_pairing_is_best_match(log->pairing, page) &&
            log->pairing->matches[page].successor == SG_NONE)
            log_edits(log, page, partner);
    }
    for (uint32_t page = 0; page < new->page_count; page++)
        if (sg_version_is_unpaired(new, page) && !new->unknown[page])
            sg_log_change(log, SG_CHANGE(ADDED, SG_NONE, page), "%s", new->urls[page].title);
}
