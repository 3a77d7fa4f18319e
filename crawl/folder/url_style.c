#include "crawl/folder/url_style.h"

#include "page/url/url.h"
#include "page/url/url_identity.h"

#include <string.h>

typedef struct {
    unsigned with_extension, bare, with_slash; /* Of files such as a.html. */
    unsigned bare_index, index_with_slash;
} Spellings;

static void count_spelling(Spellings *spellings, const SgFiles *files, const char *base_url,
                           const char *page_url, const char *reference) {
    g_autofree char *url = sg_url_identity(reference, page_url, NULL);
    g_autofree char *path = url && g_str_has_prefix(url, base_url)
                                ? g_uri_unescape_string(url + strlen(base_url), "/")
                                : NULL;
    if (!path || !*path || g_str_has_suffix(url, "/index.html"))
        return;
    bool has_slash = g_str_has_suffix(path, "/");
    g_autofree char *file = sg_files_find(files, path);
    g_autofree char *other = file ? NULL : sg_files_find_other_spelling(files, path);
    if (other)
        ++*(has_slash ? &spellings->with_slash : &spellings->bare_index);
    else if (file && has_slash)
        spellings->index_with_slash++;
    else if (file && g_str_has_suffix(file, ".html"))
        ++*(g_str_equal(file, path) ? &spellings->with_extension : &spellings->bare);
}

static const char *page_ending(const Spellings *links, const SgHostConfig *config) {
    bool is_clean = config->clean_urls == SG_UNSTATED
                        ? links->bare + links->with_slash > links->with_extension
                        : config->clean_urls == SG_STATED_YES;
    bool has_slash = config->trailing_slash == SG_UNSTATED
                         ? links->with_slash > links->bare
                         : config->trailing_slash == SG_STATED_YES;
    return !is_clean ? ".html" : has_slash ? "/" : "";
}

SgUrlStyle sg_infer_url_style(const SgFiles *files, const GArray *sample, const char *base_url,
                              const SgHostConfig *config) {
    Spellings links = {0};
    Spellings canonicals = {0};
    for (unsigned i = 0; i < sample->len; i++) {
        const SgSampledPage *page = &g_array_index(sample, SgSampledPage, i);
        g_autofree char *escaped = g_uri_escape_string(page->file, SG_UNESCAPED_IN_PATH, FALSE);
        g_autofree char *page_url = g_strconcat(base_url, escaped, NULL);
        for (unsigned j = 0; j < page->links->len; j++)
            count_spelling(&links, files, base_url, page_url, page->links->pdata[j]);
        if (page->own_url && page->links->len > 1) /* A redirecting stub names another page. */
            count_spelling(&canonicals, files, base_url, page_url, page->own_url);
    }
    /* Links alone do not show this: they may count on the redirect that most hosts make, after
     * which the page's relative links start from "a/". */
    bool omits_index_slash = canonicals.bare_index > canonicals.index_with_slash &&
                             links.bare_index >= links.index_with_slash;
    return (SgUrlStyle){page_ending(&links, config), config->trailing_slash == SG_UNSTATED
                                                         ? omits_index_slash
                                                         : config->trailing_slash == SG_STATED_NO};
}
