#include "metrics/migration/redirects.h"

#include "page/page.h"
#include "page/strings.h"

#include <math.h>
#include <string.h>

/* Only what the site itself says is certain. */
static const double SAME_TEXT = 0.99;
static const double SAME_FILE = 0.9;
static const double SAME_TITLE = 0.6;
static const double HEIR_FACTOR = 0.9;
static const double SECTION = 0.3;

typedef struct {
    const SgPairing *pairing;
    GHashTable *files;   /* The new files, by name and size. */
    GHashTable *queried; /* Paths that serve something when a query follows. */
    GArray *redirects;
} Proposing;

static bool is_live(const SgVersion *version, uint32_t url) {
    return url != SG_NONE &&
           (version->urls[url].kind == SG_URL_PAGE || version->urls[url].kind == SG_URL_FILE);
}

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
        uint32_t page = sg_version_landing(old, sg_version_find_either(old, folder));
        uint32_t section = page == SG_NONE ? SG_NONE : old->partners[page];
        if (section != SG_NONE && !sg_version_is_home(new, section))
            return section;
    }
    return SG_NONE;
}

static SgRedirect for_page(const SgPairing *pairing, uint32_t page) {
    const SgFate *fate = &pairing->fates[page];
    uint32_t partner = pairing->old->partners[page];
    switch (fate->basis) {
    case SG_BY_PATH:
        return (SgRedirect){.to = partner, .confidence = 1, .reason = "same page"};
    case SG_BY_REDIRECT:
        return (SgRedirect){.to = partner, .confidence = 1, .reason = "redirect"};
    case SG_BY_CONTENT:
        return (SgRedirect){.to = partner,
                            .confidence = MIN(fate->likeness, SAME_TEXT),
                            .reason = fate->heir == SG_NONE ? "content" : "merged"};
    case SG_BY_TITLE:
        return (SgRedirect){.to = partner, .confidence = SAME_TITLE, .reason = "title"};
    default:
        if (fate->heir != SG_NONE)
            return (SgRedirect){.to = fate->heir,
                                .confidence = HEIR_FACTOR * fate->likeness,
                                .reason = "similar page"};
        return (SgRedirect){.to = SG_NONE};
    }
}

static SgRedirect for_file(const Proposing *proposing, uint32_t file) {
    const SgVersion *old = proposing->pairing->old;
    uint32_t copy =
        GPOINTER_TO_UINT(g_hash_table_lookup(proposing->files, file_key(old, file))) - 1;
    return (SgRedirect){.to = copy, .confidence = SAME_FILE, .reason = "same file name"};
}

static void add(const Proposing *proposing, SgRedirect redirect, uint32_t url, const char *name) {
    const SgVersion *old = proposing->pairing->old;
    redirect.from = g_strconcat(old->paths[url], name, NULL);
    redirect.from_url = g_strconcat(old->urls[url].url, name, NULL);
    redirect.confidence = round(100 * redirect.confidence) / 100;
    redirect.any_query =
        !strchr(redirect.from, '?') && !g_hash_table_contains(proposing->queried, redirect.from);
    g_array_append_val(proposing->redirects, redirect);
}

/* A redirect that the new site has is kept if it works and does not end on the home page. */
static bool has_own_redirect(const SgVersion *new, uint32_t answer, uint32_t *end) {
    *end = sg_url_landing(new->urls, answer);
    return *end != SG_NONE && !sg_version_is_home(new, sg_version_landing(new, answer)) &&
           (is_live(new, *end) || new->urls[*end].kind == SG_URL_EXTERNAL);
}

static void propose(const Proposing *proposing, uint32_t url) {
    const SgVersion *old = proposing->pairing->old, *new = proposing->pairing->new;
    const char *path = old->paths[url];
    uint32_t end = sg_url_landing(old->urls, url);
    uint32_t answer = sg_version_find(new, path);
    if (!is_live(old, end) || is_live(new, answer) || (end < old->page_count && old->unknown[end]))
        return;
    SgRedirect redirect =
        end < old->page_count ? for_page(proposing->pairing, end) : for_file(proposing, end);
    bool has_failed = answer != SG_NONE && !sg_url_is_unsettled(&new->urls[answer]) &&
                      !is_live(new, sg_url_landing(new->urls, answer));
    bool stays = end < old->page_count ? proposing->pairing->fates[end].basis == SG_BY_PATH
                                       : is_live(new, sg_version_find(new, old->paths[end]));
    if (stays && !has_failed)
        return;
    uint32_t own_end;
    if (has_own_redirect(new, answer, &own_end))
        redirect = (SgRedirect){.to = own_end, .confidence = 1, .reason = "redirect"};
    else if (end >= old->page_count && redirect.to == SG_NONE && !has_failed)
        return; /* A file that is no longer linked may well be there still. */
    if (redirect.to == SG_NONE)
        redirect = (SgRedirect){.to = nearest_section(proposing->pairing, old->paths[end]),
                                .confidence = SECTION,
                                .reason = "section"};
    if (redirect.to == SG_NONE)
        redirect = (SgRedirect){.to = SG_NONE, .reason = "no match"};
    add(proposing, redirect, url, "");

    /* The crawl of a folder knows dir/index.html as dir/, but visitors know it under both. */
    g_autofree char *index = g_strconcat(path, "index.html", NULL);
    if (old->is_folder && g_str_has_suffix(path, "/") && !strchr(path, '?') &&
        sg_version_find(old, index) == SG_NONE && !is_live(new, sg_version_find(new, index)))
        add(proposing, redirect, url, "index.html");
}

static void redirect_clear(void *data) {
    g_free(((SgRedirect *)data)->from);
    g_free(((SgRedirect *)data)->from_url);
}

static int compare_redirects(const void *a, const void *b) {
    return strcmp(((const SgRedirect *)a)->from, ((const SgRedirect *)b)->from);
}

GArray *sg_propose_redirects(const SgPairing *pairing) {
    const SgVersion *old = pairing->old, *new = pairing->new;
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) queried =
        g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, NULL);
    for (uint32_t url = 0; url < new->site->url_count; url++) {
        if (!is_live(new, url))
            continue;
        const char *path = new->paths[url];
        if (strchr(path, '?'))
            g_hash_table_add(queried, g_strndup(path, strcspn(path, "?")));
        if (url < new->page_count || is_live(old, sg_version_find(old, path)))
            continue;
        /* Two new files of one name and size leave the choice open. */
        void *key = file_key(new, url);
        g_hash_table_insert(files, key,
                            GUINT_TO_POINTER(g_hash_table_contains(files, key) ? 0 : url + 1));
    }
    Proposing proposing = {pairing, files, queried, g_array_new(FALSE, FALSE, sizeof(SgRedirect))};
    g_array_set_clear_func(proposing.redirects, redirect_clear);
    for (uint32_t url = 0; url < old->site->url_count; url++)
        if (old->paths[url] && sg_version_find(old, old->paths[url]) == url)
            propose(&proposing, url);
    g_array_sort(proposing.redirects, compare_redirects);
    return proposing.redirects;
}
