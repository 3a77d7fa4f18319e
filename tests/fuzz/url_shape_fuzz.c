/* The input is the address of a page, a newline, and a link on it. Both go to all that reads a
 * meaning into a URL. */
#include "crawl/focus/url_tokens.h"
#include "crawl/rules/actions.h"
#include "crawl/rules/placeholder.h"
#include "crawl/url_secrets.h"
#include "page/url/start_folder.h"
#include "page/url/url.h"
#include "page/url/url_query.h"
#include "page/url/url_route.h"
#include "page/url/url_views.h"
#include "restructure/plan/slug.h"

#include <string.h>

static const char *path_of(const char *url) {
    return strchr(strstr(url, "://") + strlen("://"), '/');
}

static void compare(const char *link_path, const char *page_path) {
    g_auto(SgUrlPath) link;
    g_auto(SgUrlPath) page;
    sg_url_path_init(&link, link_path);
    sg_url_path_init(&page, page_path);
    sg_url_relation(&link, &page);
    g_free(sg_view_shape(&link, &page));
    g_free(sg_url_family(&link));
    sg_path_adds_parameters(link_path, page_path);
}

static void read_path(const char *path) {
    g_free(sg_normalized_path(path));
    g_free(sg_path_without_values(path));
    g_auto(GStrv) parameters = sg_query_parameters(path);
    g_auto(GStrv) names = sg_query_names(path);
    g_assert_cmpuint(g_strv_length(names), ==, g_strv_length(parameters));
    sg_placeholder_by_path(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_utf8_make_valid(size ? (const char *)data : "", (gssize)size);
    char *reference = strchrnul(text, '\n');
    if (*reference)
        *reference++ = '\0';
    g_strfreev(sg_find_url_secrets((char *[]){text, NULL}));
    g_free(sg_without_url_secrets(text));
    g_autofree char *slug = sg_slug_of(reference);
    g_assert_null(strpbrk(slug, "/?# \n"));

    g_autofree char *page = sg_url_identity_with_route(text, "https://s.test/", NULL);
    g_autofree char *link = page ? sg_url_identity_with_route(reference, page, NULL) : NULL;
    if (!link)
        return 0;
    compare(path_of(link), path_of(page));
    read_path(path_of(link));
    g_autofree char *folder = sg_start_folder(page);
    g_assert_true(g_str_has_suffix(folder, "/"));
    sg_path_is_in_folder(path_of(link), folder);
    sg_url_tokens(link, reference);
    SgActions *actions = sg_actions_new(size % 2);
    sg_actions_add_start(actions, page);
    sg_is_action_url(actions, link);
    sg_actions_free(actions);
    return 0;
}
