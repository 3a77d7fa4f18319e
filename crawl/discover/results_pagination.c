#include "crawl/discover/results_pagination.h"

#include "page/strings.h"
#include "page/url/url.h"
#include "page/url/url_query.h"

#include <string.h>

#define NEXT_WORDS                                                                                                  \
    "next older > >> › ›› » → weiter nächste vor ältere następna następne dalej suivant suivante "     \
    "suivants siguiente successiva avanti volgende próxima seguinte nästa další далее следующая " \
    "次へ 下一页 다음"

#define PAGER_WORDS                                                                                \
    "go to page posts entries results zur seite beiträge ergebnisse strona wyniki la résultats " \
    "página pagina sida strana страница"

/* Unless the link is known to lead to results, a title such as "Lot 2" must not pass. */
static bool is_next_anchor(const char *anchor, unsigned number, bool leads_to_results) {
    enum { MAX_ANCHOR_LENGTH = 40 };
    if (strlen(anchor) > MAX_ANCHOR_LENGTH)
        return false;
    g_autofree char *next_number = g_strdup_printf("%u", number + 1);
    g_autofree char *folded = g_utf8_strdown(anchor, -1);
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);
    bool found = false;
    for (char **word = words; *word; word++) {
        if (strcmp(*word, next_number) == 0 || sg_list_has_word(NEXT_WORDS, *word))
            found = true;
        else if (!leads_to_results && g_unichar_isalpha(g_utf8_get_char(*word)) &&
                 !sg_list_has_word(PAGER_WORDS, *word))
            return false;
    }
    return found;
}

static bool have_same_path(const char *url, const char *other) {
    size_t length = strcspn(url, "?");
    return strcspn(other, "?") == length && strncmp(url, other, length) == 0;
}

bool sg_is_next_results_page(const char *url, unsigned number, const char *target,
                             const char *anchor) {
    SgUrlParts own = sg_url_split(url);
    SgUrlParts next = sg_url_split(target);
    /* Such as /search?q=x&page=2, and /page/2/?s=x or /search/x/page/2. */
    bool is_related_url = have_same_path(url, target) ||
                          (*own.query && strcmp(own.query, next.query) == 0) ||
                          strstr(next.path, "/page/");
    return is_related_url && is_next_anchor(anchor, number, sg_is_other_view(url, target));
}

/* The path alone does not tell: one script may serve a whole site, and a result's URL may repeat
 * the query for highlighting. So another view must have the same path and all non-numeric
 * parameters. If all are numbers, as from a drop-down, it must share one. */
bool sg_is_other_view(const char *url, const char *target) {
    const char *own = sg_url_split(url).query;
    if (!*own || !have_same_path(url, target))
        return false;
    g_auto(GStrv) parameters = sg_query_parameters(own);
    g_auto(GStrv) others = g_strsplit_set(sg_url_split(target).query, "?&", -1);
    bool shares_one = false;
    for (char **parameter = parameters; *parameter; parameter++) {
        const char *value = *parameter + strcspn(*parameter, "=");
        bool is_shared = g_strv_contains((const char *const *)others, *parameter);
        if (!is_shared && value[strspn(value, "=0123456789")])
            return false;
        shares_one |= is_shared;
    }
    return shares_one;
}
