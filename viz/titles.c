#include "viz/titles.h"

#include "viz/wording.h"

#include <string.h>

enum { SAMPLE_SIZE = 400, MAX_AFFIX_LENGTH = 200, SHORT_NAME_LENGTH = 28 };

struct SgTitles {
    const SgSiteInfo *site;
    const SgCell *urls;
    const SgCell *titles;
    char *prefix; /* With its separator, or NULL. */
    char *suffix;
};

static const char *const separators[] = {" | ", " - ", " – ",  " — ", " · ", " • ", " » ",
                                         " « ", " / ", " :: ", ": ",  " (",  " [",  "｜"};

/* Takes ownership of `affix`. */
static void count_affix(GHashTable *counts, char *affix) {
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, affix));
    g_hash_table_insert(counts, affix, GUINT_TO_POINTER(count + 1));
}

static void count_affixes(const char *title, GHashTable *prefixes, GHashTable *suffixes) {
    size_t length = strlen(title);
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++)
        for (const char *at = strstr(title, separators[i]); at;
             at = strstr(at + 1, separators[i])) {
            size_t before = (size_t)(at - title);
            if (before < MAX_AFFIX_LENGTH && !strpbrk(separators[i], "(["))
                count_affix(prefixes, g_strndup(title, before + strlen(separators[i])));
            if (length - before < MAX_AFFIX_LENGTH)
                count_affix(suffixes, g_strdup(at));
        }
}

/* The longest affix that over half of the titles have. No two of one length can both qualify. */
static char *shared_affix(GHashTable *counts, unsigned title_count) {
    const char *longest = NULL;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, counts);
    for (void *affix, *count; g_hash_table_iter_next(&iterator, &affix, &count);)
        if (GPOINTER_TO_UINT(count) > MAX(title_count / 2, 1) &&
            (!longest || strlen(affix) > strlen(longest)))
            longest = affix;
    return g_strdup(longest);
}

SgTitles *sg_titles_new(const SgSiteInfo *site, const SgTable *nodes) {
    SgTitles *titles = g_new(SgTitles, 1);
    *titles = (SgTitles){.site = site,
                         .urls = sg_table_cells(nodes, "url"),
                         .titles = sg_table_cells(nodes, "title")};
    g_autoptr(GHashTable) prefixes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) suffixes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    unsigned count = 0;
    for (size_t row = 0; row < nodes->row_count; row += 1 + nodes->row_count / SAMPLE_SIZE) {
        g_autofree char *title = sg_printable(titles->titles[row].text);
        count_affixes(title, prefixes, suffixes);
        count += *title != '\0';
    }
    titles->prefix = shared_affix(prefixes, count);
    titles->suffix = shared_affix(suffixes, count);
    return titles;
}

void sg_titles_free(SgTitles *titles) {
    if (!titles)
        return;
    g_free(titles->prefix);
    g_free(titles->suffix);
    g_free(titles);
}

char *sg_titles_name(const SgTitles *titles, size_t node) {
    g_autofree char *title = sg_printable(titles->titles[node].text);
    if (titles->suffix && g_str_has_suffix(title, titles->suffix))
        title[strlen(title) - strlen(titles->suffix)] = '\0';
    const char *name = title;
    if (titles->prefix && g_str_has_prefix(title, titles->prefix))
        name += strlen(titles->prefix);
    return *name ? g_strdup(name) : sg_short_url(titles->site, titles->urls[node].text);
}

char *sg_titles_short_name(const SgTitles *titles, size_t node) {
    char *name = sg_titles_name(titles, node);
    for (size_t i = 0; i < G_N_ELEMENTS(separators) && g_utf8_strlen(name, -1) > SHORT_NAME_LENGTH;
         i++) {
        char *at = strstr(name, separators[i]);
        /* A word before a colon is a category, as in "News: ...", not the name. */
        if (at && at - name >= (strchr(separators[i], ':') ? SHORT_NAME_LENGTH / 2 : 1))
            *at = '\0';
    }
    return name;
}
