#include "crawl/folder/site_name.h"

#include "crawl/folder/tally.h"
#include "page/strings.h"

#include <string.h>

enum { LONGEST_NAME = 80 };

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
static char *shared_part(const GArray *sample) {
    g_autoptr(SgTally) ends = sg_tally_new();
    unsigned title_count = 0;
    for (unsigned i = 0; i < sample->len; i++) {
        const char *title = g_array_index(sample, SgSampledPage, i).title;
        if (!title)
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

static char *part_of_home_title(const SgSampledPage *page) {
    if (!sg_sampled_page_is_home(page) || !page->title)
        return NULL;
    g_auto(GStrv) parts = parts_of(page->title);
    for (char **part = parts; *part; part++)
        if (is_name(*part))
            return g_strdup(*part);
    return NULL;
}

char *sg_infer_site_name(const GArray *sample) {
    if (sample->len == 0)
        return NULL;
    const SgSampledPage *first = &g_array_index(sample, SgSampledPage, 0);
    if (is_name(first->site_name))
        return g_strdup(first->site_name);
    char *shared = shared_part(sample);
    return shared ? shared : part_of_home_title(first);
}
