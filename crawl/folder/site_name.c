#include "crawl/folder/site_name.h"

#include "crawl/folder/tally.h"
#include "page/strings.h"

#include <string.h>

enum { LONGEST_NAME = 80, SAMPLE_SIZE = 100 };

static bool is_name(const char *text) {
    return text && *text && g_utf8_strlen(text, -1) <= LONGEST_NAME &&
           !sg_list_has_word("document home homepage index overview page start untitled welcome",
                             text);
}

/* "Prices | Acme" and "Prices (Acme)" both have two parts. */
static char **parts_of(const char *title) {
    const char *opening = g_strrstr(title, " (");
    if (!opening || !g_str_has_suffix(title, ")") || strstr(title, " | "))
        return g_regex_split_simple(" (?:[-|–—·•»«]|::) |: |｜", title, 0, 0);
    g_autofree char *before = g_strndup(title, (size_t)(opening - title));
    g_autofree char *within = g_strndup(opening + 2, strlen(opening) - strlen(" ()"));
    return g_strdupv((char *[]){before, within, NULL});
}

/* The first or the last part of most titles. */
static char *shared_part(const SgSite *site) {
    g_autoptr(SgTally) ends = sg_tally_new();
    unsigned title_count = 0;
    uint32_t page_count = sg_site_page_count(site);
    for (uint32_t page = 0; page < page_count; page += 1 + page_count / SAMPLE_SIZE) {
        const char *title = site->urls[page].title;
        if (!*title)
            continue;
        title_count++;
        g_auto(GStrv) parts = parts_of(title);
        const char *last = parts[g_strv_length(parts) - 1];
        sg_tally_add(ends, g_strdup(last));
        if (!g_str_equal(parts[0], last))
            sg_tally_add(ends, g_strdup(parts[0]));
    }
    const char *winner = sg_tally_winner(ends);
    return sg_tally_count(ends, winner) > MAX(title_count / 2, 1) && is_name(winner)
               ? g_strdup(winner)
               : NULL;
}

static char *first_name_in(const char *title) {
    g_auto(GStrv) parts = parts_of(title);
    for (char **part = parts; *part; part++)
        if (is_name(*part))
            return g_strdup(*part);
    return NULL;
}

char *sg_infer_site_name(const SgSite *site, const char *declared) {
    char *name = is_name(declared) ? g_strdup(declared) : shared_part(site);
    return name || site->graph->node_count == 0 ? name : first_name_in(site->urls[0].title);
}
