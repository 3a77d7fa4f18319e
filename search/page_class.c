#include "search/page_class.h"

#include "graph/responses.h"
#include "page/strings.h"

enum {
    HUB_LINK_THRESHOLD = 10,
    /* Bytes of prose on a page that only offers a choice of language. */
    MAX_LANGUAGE_CHOOSER_PROSE = 500,
    MIN_TERM_COUNT = 3,
    MIN_TERM_LENGTH = 5, /* In bytes. Shorter words are mostly stop words. */
    MIN_WORD_LENGTH = 4,
};

static bool names_a_language(const char *anchor) {
    static const char names[] =
        "english deutsch français francais español espanol italiano polski português nederlands "
        "svenska norsk dansk suomi čeština česky slovenčina slovenščina magyar română hrvatski "
        "türkçe ελληνικά русский українська български català cymraeg gaeilge eesti latviešu "
        "lietuvių 中文 简体中文 繁體中文 日本語 한국어 العربية עברית हिन्दी german french spanish "
        "italian polish dutch russian chinese japanese polska "
        "en de fr es it pl pt nl sv da fi cs sk hu ro tr el ru uk zh ja ko ar";
    enum { MAX_ANCHOR_LENGTH = 40 };
    if (strlen(anchor) > MAX_ANCHOR_LENGTH)
        return false;
    g_autofree char *lower = g_utf8_strdown(anchor, -1);
    g_auto(GStrv) words = g_strsplit_set(lower, " ()[]|/", -1);
    /* A code counts only on its own, as "de" and "it" are words too. */
    for (char **word = words; *word; word++)
        if ((strlen(*word) > 2 || strlen(lower) <= 4) && sg_list_has_word(names, *word))
            return true;
    return false;
}

bool sg_page_is_hub(const SgPage *page, const SgSurroundings *surroundings) {
    size_t prose = surroundings->prose->content->len;
    g_autofree bool *is_counted = g_new0(bool, page->targets->len + 1);
    unsigned content_links = 0;
    unsigned languages = 0;
    for (unsigned i = 0; i < page->links->len; i++) {
        const SgPageLink *link = &g_array_index(page->links, SgPageLink, i);
        if (is_counted[link->target] || (link->flags & SG_LINK_IN_TEMPLATE && prose > 0))
            continue;
        is_counted[link->target] = true;
        content_links++;
        languages += prose <= MAX_LANGUAGE_CHOOSER_PROSE &&
                     names_a_language(sg_page_text(page, link->anchor));
    }
    return (content_links > HUB_LINK_THRESHOLD && surroundings->link_length >= prose) ||
           (languages >= 2 && 2 * languages >= content_links);
}

static unsigned increment_count(GHashTable *counts, unsigned hash) {
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, GUINT_TO_POINTER(hash))) + 1;
    g_hash_table_insert(counts, GUINT_TO_POINTER(hash), GUINT_TO_POINTER(count));
    return count;
}

static bool has_subject(const SgText *prose) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    const char *text = prose->content->str;
    bool has_term = false;
    bool has_bigram = false;
    unsigned last_hash = 0;
    uint32_t last_end = 0;
    for (SgRange word = {0};
         !(has_term && has_bigram) && sg_word_next(text, prose->content->len, &word);) {
        size_t length = word.end - word.start;
        bool is_ideograph = sg_is_single_character_word(g_utf8_get_char(text + word.start));
        if ((length < MIN_WORD_LENGTH && !is_ideograph) || g_ascii_isdigit(text[word.start]))
            continue;
        g_autofree char *folded = sg_word_fold(text + word.start, length);
        unsigned hash = sg_string_hash(folded);
        has_term |= (length >= MIN_TERM_LENGTH || is_ideograph) &&
                    increment_count(counts, hash) >= MIN_TERM_COUNT;
        if (last_end > 0 && word.start - last_end <= 1 && text[last_end])
            has_bigram |= increment_count(counts, last_hash * 31 + hash) >= 2;
        last_hash = hash;
        last_end = word.end;
    }
    return has_term && has_bigram;
}

/* Without a query, a data page is one with a subject: its prose has some word three times, and some
 * pair of adjacent words (a bigram) twice. */
static SgPageClass class_of(const SgPage *page, const SgSurroundings *surroundings) {
    if (sg_page_is_hub(page, surroundings))
        return SG_CLASS_HUB;
    return has_subject(surroundings->prose) ? SG_CLASS_DATA : SG_CLASS_OTHER;
}

static void classify_source(uint32_t url, const SgHtmlSource *source, SgHtmlParser *parser,
                            unsigned worker, void *classes) {
    (void)worker;
    g_autoptr(SgSurroundings) surroundings = sg_surroundings_new();
    /* Only the number of targets matters here, and the pages of a folder have no origin. */
    g_autoptr(SgPage) page =
        sg_page_read(parser, source, "http://site.invalid/", NULL, NULL, surroundings);
    ((uint8_t *)classes)[url] = (uint8_t)class_of(page, surroundings);
}

uint8_t *sg_site_classify(SgSite *site, unsigned threads, GError **error) {
    const SgUrlRecord *urls = sg_site_urls(site, error);
    if (!urls)
        return NULL;
    uint32_t page_count = sg_site_page_count(site);
    g_autofree uint8_t *classes = g_new(uint8_t, page_count + 1);
    g_autofree uint32_t *unclassified = g_new(uint32_t, page_count + 1);
    size_t count = 0;
    for (uint32_t page = 0; page < page_count; page++) {
        classes[page] = urls[page].page_class;
        if (classes[page] == SG_CLASS_UNKNOWN && urls[page].source_length > 0)
            unclassified[count++] = page;
    }
    return sg_site_visit_sources(site, unclassified, count, threads, classify_source, classes,
                                 error)
               ? g_steal_pointer(&classes)
               : NULL;
}
