#include "restructure/redirects/redirects.h"

#include "page/page.h"
#include "page/strings.h"
#include "restructure/diff/redirect_chain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The confidence of each kind of evidence. Only the site's own redirects and URLs get 1. */
static const double SAME_TEXT = 0.99;
static const double SAME_FILE = 0.9;
static const double DUPLICATE_PAGE = 0.9;
static const double SAME_ENTRIES = 0.8;
static const double SAME_TITLE = 0.6;
/* By default, these are too low for an active rule. */
static const double GUESS = 0.4;
static const double SECTION = 0.3;

typedef struct {
    uint32_t to; /* A URL of the new version; SG_NONE if nothing suits. */
    double confidence;
    const char *reason;
} Proposal;

typedef struct {
    const SgPairing *pairing;
    GHashTable *files; /* The new files, by name and size. */
    const SgRuleScopes *scopes;
    double min_confidence;
    GArray *redirects;
} Proposer;

static void *file_key(const SgVersion *version, uint32_t url) {
    return GSIZE_TO_POINTER(sg_path_name_hash(version->paths[url]) + version->urls[url].size +
                            sg_string_hash(version->urls[url].content_type));
}

/* What became of the nearest folder above `path` that still has a page, short of the home page. */
static uint32_t nearest_section(const SgPairing *pairing, const char *path) {
    const SgVersion *old = pairing->old, *new = pairing->new;
    for (size_t end = strcspn(path, "?"); end > 1; end--) {
        if (path[end - 1] != '/' || !path[end])
            continue;
        g_autofree char *folder = g_strndup(path, end);
        uint32_t page = sg_version_landing(old, sg_version_find_or_alias(old, folder));
        uint32_t section = page == SG_NONE ? SG_NONE : old->partners[page];
        if (section != SG_NONE && !sg_version_is_home(new, section))
            return section;
    }
    return SG_NONE;
}

static Proposal to_partner_or_successor(const SgPairing *pairing, uint32_t page) {
    const SgPageMatch *page_match = &pairing->matches[page];
    uint32_t partner = pairing->old->partners[page];
    switch (page_match->basis) {
    case SG_BY_PATH:
    case SG_BY_COPY:
        return (Proposal){.to = partner, .confidence = 1, .reason = "same page"};
    case SG_BY_REDIRECT:
        return (Proposal){.to = partner, .confidence = 1, .reason = "redirect"};
    case SG_BY_CONTENT:
        return (Proposal){.to = partner,
                          .confidence = MIN(page_match->similarity, SAME_TEXT),
                          .reason = page_match->successor == SG_NONE ? "content" : "merged"};
    case SG_BY_TITLE:
        return (Proposal){.to = partner, .confidence = SAME_TITLE, .reason = "title"};
    case SG_BY_ENTRIES:
        return (Proposal){.to = partner, .confidence = SAME_ENTRIES, .reason = "same entries"};
    default:
        return (Proposal){.to = page_match->successor,
                          .confidence = DUPLICATE_PAGE * page_match->similarity,
                          .reason = "similar page"};
    }
}

static Proposal as_guess(Proposal redirect, const char *reason) {
    if (redirect.confidence <= GUESS)
        return redirect;
    return (Proposal){.to = redirect.to, .confidence = GUESS, .reason = reason};
}

/* A redirect that is only temporary, and ends at another title, may lead to a stand-in. */
static bool may_be_stand_in(const SgPairing *pairing, uint32_t old_url, uint32_t new_url) {
    const SgUrlRecord *old = pairing->old->urls, *new = pairing->new->urls;
    SgRedirectChain route = sg_redirect_chain_from(new, new_url);
    return route.temporary &&
           strcmp(old[sg_url_landing(old, old_url)].title, new[route.end].title) != 0;
}

static Proposal for_page(const SgPairing *pairing, uint32_t page) {
    const SgVersion *old = pairing->old, *new = pairing->new;
    const SgPageMatch *page_match = &pairing->matches[page];
    Proposal redirect = to_partner_or_successor(pairing, page);
    if (page_match->is_guess && page_match->basis != SG_UNPAIRED)
        return as_guess(redirect, "one of several");
    /* For page 5 of a listing, its first page is a better guess than one with the same entries. */
    if (page_match->is_guess && sg_path_final_number(old->paths[page]) >= 0 &&
        nearest_section(pairing, old->paths[page]) != SG_NONE)
        return (Proposal){.to = SG_NONE};
    if (page_match->is_guess)
        return as_guess(redirect, redirect.reason);
    uint32_t new_url = sg_version_find_or_alias(new, old->paths[page]);
    if (may_be_stand_in(pairing, page, new_url))
        return as_guess(redirect, "temporary redirect");
    if (new_url == SG_NONE && sg_version_filters_out(new, old->paths[page]))
        return as_guess(redirect, "not crawled");
    return redirect;
}

static Proposal for_file(const Proposer *proposer, uint32_t file) {
    const SgVersion *old = proposer->pairing->old;
    uint32_t copy = GPOINTER_TO_UINT(g_hash_table_lookup(proposer->files, file_key(old, file))) - 1;
    return (Proposal){.to = copy, .confidence = SAME_FILE, .reason = "same file name"};
}

const char *sg_redirect_target(const SgVersion *new, uint32_t url) {
    return new->paths[url] && new->paths[url][0] == '/' ? new->paths[url] : new->urls[url].url;
}

static void add(const Proposer *proposer, Proposal proposal, uint32_t url, const char *name) {
    const SgVersion *old = proposer->pairing->old, *new = proposer->pairing->new;
    SgRedirect redirect = {.from = g_strconcat(old->paths[url], name, NULL),
                           .from_url = g_strconcat(old->urls[url].url, name, NULL),
                           .confidence = round(100 * proposal.confidence) / 100,
                           .reason = proposal.reason};
    redirect.scope = sg_rule_scope(proposer->scopes, redirect.from);
    if (proposal.to != SG_NONE) {
        redirect.target = g_strdup(sg_redirect_target(new, proposal.to));
        redirect.target_url = g_strdup(new->urls[proposal.to].url);
        if (redirect.confidence >= proposer->min_confidence)
            redirect.state = SG_REDIRECT_SURE;
    }
    g_array_append_val(proposer->redirects, redirect);
}

/* A redirect that the new site has is kept if it works and does not end on the home page. */
static bool has_own_redirect(const SgVersion *new, uint32_t new_url) {
    uint32_t end = sg_url_landing(new->urls, new_url);
    return end != SG_NONE && !sg_version_is_home(new, sg_version_landing(new, new_url)) &&
           (sg_version_leads_to_content(new, new_url) || new->urls[end].kind == SG_URL_EXTERNAL);
}

/* The page or file that an old URL showed: the original, if it ended at a copy. */
static uint32_t content_of(const SgVersion *old, uint32_t url) {
    uint32_t page = sg_version_landing(old, url);
    return page == SG_NONE ? sg_url_landing(old->urls, url) : sg_version_original(old, page);
}

static bool has_failed(const SgVersion *new, uint32_t new_url) {
    return new_url != SG_NONE && !sg_url_is_unsettled(&new->urls[new_url]) &&
           !sg_version_leads_to_content(new, new_url);
}

/* An old URL that the new crawl did not meet is taken to work if its content has not moved, unless
 * it was a page in its own right. */
static bool needs_rule(const Proposer *proposer, uint32_t url) {
    const SgVersion *old = proposer->pairing->old, *new = proposer->pairing->new;
    uint32_t new_url = sg_version_find(new, old->paths[url]);
    if (!sg_version_leads_to_content(old, url) || sg_version_serves(new, new_url))
        return false;
    uint32_t content = content_of(old, url), page = sg_version_landing(old, url);
    if (page != SG_NONE && (old->unknown[page] || old->unknown[content]))
        return false;
    bool stays = sg_version_serves(new, sg_version_find_or_alias(new, old->paths[content]));
    if (stays && has_failed(new, new_url))
        return true;
    if (sg_rule_matches(proposer->scopes, old->paths[content], old->paths[url]))
        return false;
    return !stays || (page == url && page != content);
}

static Proposal choose_target(const Proposer *proposer, uint32_t url) {
    const SgPairing *pairing = proposer->pairing;
    const SgVersion *old = pairing->old, *new = pairing->new;
    uint32_t content = content_of(old, url), new_url = sg_version_find(new, old->paths[url]);
    if (has_own_redirect(new, new_url)) {
        Proposal own = {
            .to = sg_url_landing(new->urls, new_url), .confidence = 1, .reason = "redirect"};
        return may_be_stand_in(pairing, url, new_url) ? as_guess(own, "temporary redirect") : own;
    }
    if (content >= old->page_count)
        return for_file(proposer, content);
    return for_page(pairing, content);
}

static void propose(const Proposer *proposer, uint32_t url) {
    const SgVersion *old = proposer->pairing->old, *new = proposer->pairing->new;
    const char *path = old->paths[url];
    uint32_t content = content_of(old, url);
    Proposal redirect = choose_target(proposer, url);
    if (redirect.to == SG_NONE && content >= old->page_count &&
        !has_failed(new, sg_version_find(new, path)))
        return; /* A file that is no longer linked may well be there still. */
    if (redirect.to == SG_NONE)
        redirect = (Proposal){.to = nearest_section(proposer->pairing, old->paths[content]),
                              .confidence = SECTION,
                              .reason = "section"};
    if (redirect.to == SG_NONE)
        redirect = (Proposal){.to = SG_NONE, .reason = "no match"};
    if (redirect.to < new->page_count)
        redirect.to = sg_version_original(new, redirect.to);
    /* An address such as /latest or /random may lead elsewhere tomorrow. */
    if (sg_redirect_chain_from(old->urls, url).temporary)
        redirect = as_guess(redirect, "temporary redirect");
    add(proposer, redirect, url, "");

    /* The crawl of a folder knows dir/index.html as dir/, but visitors know it under both. */
    g_autofree char *index = g_strconcat(path, "index.html", NULL);
    if (old->is_folder && g_str_has_suffix(path, "/") && !strchr(path, '?') &&
        sg_version_find(old, index) == SG_NONE &&
        !sg_version_serves(new, sg_version_find(new, index)))
        add(proposer, redirect, url, "index.html");
}

static void redirect_clear(void *data) {
    SgRedirect *redirect = data;
    g_free(redirect->from);
    g_free(redirect->from_url);
    g_free(redirect->target);
    g_free(redirect->target_url);
    g_strfreev(redirect->scope.excluded_names);
}

void sg_filter_redirects(GArray *redirects, const SgUrlFilter *filter) {
    guint kept = 0;
    for (guint i = 0; i < redirects->len; i++) {
        SgRedirect *all = &g_array_index(redirects, SgRedirect, 0), redirect = all[i];
        if (!sg_url_filter_refusal(filter, redirect.from_url) ||
            (redirect.target_url && !sg_url_filter_refusal(filter, redirect.target_url))) {
            all[i] = all[kept];
            all[kept++] = redirect;
        }
    }
    g_array_set_size(redirects, kept);
}

static int compare_redirects(const void *a, const void *b) {
    return strcmp(((const SgRedirect *)a)->from, ((const SgRedirect *)b)->from);
}

void sg_sort_redirects(GArray *redirects) {
    g_array_sort(redirects, compare_redirects);
}

SgRedirect *sg_find_redirect(const GArray *redirects, const char *from) {
    return redirects->len == 0 ? NULL
                               : bsearch(&(SgRedirect){.from = (char *)from}, redirects->data,
                                         redirects->len, sizeof(SgRedirect), compare_redirects);
}

/* A new table of the files that only the new version has, plus one, by their file_key. */
static GHashTable *new_files(const SgVersion *old, const SgVersion *new) {
    GHashTable *files = g_hash_table_new(NULL, NULL);
    for (uint32_t url = new->page_count; url < new->site->url_count; url++) {
        if (new->urls[url].kind != SG_URL_FILE ||
            sg_version_serves(old, sg_version_find(old, new->paths[url])))
            continue;
        /* Two new files of one name and size leave the choice open. */
        void *key = file_key(new, url);
        g_hash_table_insert(files, key,
                            GUINT_TO_POINTER(g_hash_table_contains(files, key) ? 0 : url + 1));
    }
    return files;
}

GArray *sg_propose_redirects(const SgPairing *pairing, const SgRuleScopes *scopes,
                             double min_confidence) {
    const SgVersion *old = pairing->old;
    g_autoptr(GHashTable) files = new_files(old, pairing->new);
    Proposer proposer = {pairing, files, scopes, min_confidence,
                         g_array_new(FALSE, FALSE, sizeof(SgRedirect))};
    g_array_set_clear_func(proposer.redirects, redirect_clear);
    for (uint32_t url = 0; url < old->site->url_count; url++)
        if (old->paths[url] && sg_version_find(old, old->paths[url]) == url &&
            needs_rule(&proposer, url))
            propose(&proposer, url);
    sg_sort_redirects(proposer.redirects);
    return proposer.redirects;
}
