/* Pagination without a keyword in its URL: /news/2/, /news2.html, /news?after=x7. A link such as
 * "Older" leads to it, it keeps the title, and its URL extends that of the first page. The next
 * chapter of a manual meets only the first of these conditions. */
#include "metrics/roles/evidence.h"

#include "metrics/roles/role_words.h"

#include <string.h>

static size_t next_title_word(const char **title) {
    size_t length;
    while ((length = sg_next_word(title)) > 0 &&
           sg_role_word_flags(*title, length) & (SG_ROLE_WORD_PAGE | SG_ROLE_WORD_FILLER))
        *title += length;
    return length;
}

bool sg_titles_agree(const char *a, const char *b) {
    for (size_t length;; a += length, b += length) {
        length = next_title_word(&a);
        if (next_title_word(&b) != length || strncmp(a, b, length) != 0)
            return false;
        if (length == 0)
            return true;
    }
}

/* "Older posts", "Page 2", "2" or an arrow. */
static bool is_next_anchor(const char *anchor) {
    bool has_text = *anchor;
    for (size_t length; (length = sg_next_word(&anchor)) > 0; anchor += length)
        if (!(sg_role_word_flags(anchor, length) &
              (SG_ROLE_WORD_NEXT | SG_ROLE_WORD_PAGE | SG_ROLE_WORD_FILLER)))
            return false;
    return has_text;
}

static unsigned count_parameters(const char *url) {
    unsigned count = 0;
    for (const char *at = strchr(url, '?'); at; at = strchr(at + 1, '&'))
        count++;
    return count;
}

/* By a parameter or by a number. */
static bool extends_url(const char *first, const char *url) {
    if (count_parameters(url) > count_parameters(first))
        return true;
    SgUrlSpan short_stem = sg_url_stem(first), stem = sg_url_stem(url);
    if (stem.length <= short_stem.length || strncmp(first, url, short_stem.length) != 0 ||
        (short_stem.length > 0 && g_ascii_isdigit(url[short_stem.length - 1]) &&
         g_ascii_isdigit(url[short_stem.length])))
        return false;
    const char *rest = url + short_stem.length;
    rest += g_str_has_prefix(rest, "/index") ? strlen("/index") : 0;
    rest += strspn(rest, "/-_");
    size_t digits = strspn(rest, "0123456789");
    return digits > 0 && digits < 4 && rest + digits == url + stem.length;
}

static bool has_previous(const SgRoles *roles, uint32_t url) {
    return roles->declared && url < roles->page_count && roles->declared[url].has_previous;
}

/* A new graph of the links that may lead to the next page of a series. */
static SgGraph *find_next_links(const SgRoleEvidence *evidence) {
    const SgSite *site = evidence->site;
    const SgRoles *roles = evidence->roles;
    g_autofree bool *is_next = g_new0(bool, (size_t)site->links->text_count + 1);
    for (uint32_t text = 0; text < site->links->text_count; text++)
        is_next[text] = is_next_anchor(site->links->texts[text]);
    g_autoptr(GArray) next_links = g_array_new(FALSE, FALSE, sizeof(SgEdge));
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        /* An article has rel=prev to the one before it, and so does each of its variants. */
        bool is_declared =
            has_previous(roles, link->target) &&
            (!has_previous(roles, link->source) || strchr(site->urls[link->source].url, '?'));
        if (!is_next[link->anchor] && !is_declared)
            continue;
        uint32_t target = sg_url_landing(site->urls, link->target);
        if (target < roles->page_count && link->source < roles->page_count &&
            sg_titles_agree(site->urls[link->source].title, site->urls[target].title))
            g_array_append_vals(next_links, &(SgEdge){link->source, target, 1}, 1);
    }
    return sg_graph_new(roles->page_count, (SgEdge *)next_links->data, next_links->len);
}

void sg_find_next_pages(const SgRoleEvidence *evidence) {
    const SgUrlRecord *urls = evidence->site->urls;
    SgPageRole *pages = evidence->roles->pages;
    g_autoptr(SgGraph) next_links = find_next_links(evidence);
    g_autofree uint32_t *queue = g_new(uint32_t, (size_t)next_links->node_count + 1);
    for (uint32_t first = 0; first < next_links->node_count; first++) {
        uint32_t queued = 0;
        if (pages[first].role != SG_ROLE_PAGINATION)
            queue[queued++] = first;
        for (uint32_t head = 0; head < queued; head++) {
            uint32_t from = queue[head];
            for (uint32_t edge = next_links->first[from]; edge < next_links->first[from + 1];
                 edge++) {
                uint32_t page = next_links->target[edge];
                if (pages[page].role == SG_ROLE_PAGINATION || page == first ||
                    !extends_url(urls[first].url, urls[page].url))
                    continue;
                pages[page] = (SgPageRole){SG_ROLE_PAGINATION, .parent = first};
                queue[queued++] = page;
            }
        }
    }
}
