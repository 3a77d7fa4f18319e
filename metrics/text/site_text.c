#include "metrics/text/site_text.h"

#include "base/parallel.h"
#include "graph/responses.h"
#include "metrics/sample.h"

#include <string.h>

/* What a word counts for, by where it stands. */
static const float TITLE_WEIGHT = 3;
static const float block_weights[] = {
    [SG_PROSE_TEXT] = 1, [SG_PROSE_HEADING] = 2, [SG_PROSE_CODE] = 1};

/* The pages of a large site keep fewer terms each, so that all fit in about 250 MB. */
enum { TERMS_OF_ALL_PAGES = 32 * 1000 * 1000, MIN_TERMS = 32, LARGE_SITE = 50000, SAMPLE = 5000 };

SgProse *sg_site_text_prose(const SgSiteText *text, uint32_t page, GError **error) {
    g_autoptr(SgResponseReader) reader = sg_response_reader_new();
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    SgHtmlSource source;
    return sg_response_read_source(reader, text->site, &text->site->urls[page], &source, error)
               ? sg_prose_read(parser, &source)
               : NULL;
}

SgSiteText *sg_site_text_new(SgSite *site, const SgRoles *roles, char **names, const char *language,
                             unsigned threads, GError **error) {
    g_autoptr(SgSiteText) text = g_new(SgSiteText, 1);
    *text = (SgSiteText){.site = site,
                         .roles = roles,
                         .threads = threads,
                         .names = names,
                         .languages = sg_languages_new(language)};
    g_autoptr(SgProse) first = NULL;
    if (sg_site_page_count(site) > 0 && !(first = sg_site_text_prose(text, 0, error)))
        return NULL;
    text->language = sg_languages_get(text->languages, first ? first->language : "");
    return g_steal_pointer(&text);
}

void sg_site_text_free(SgSiteText *text) {
    if (!text)
        return;
    g_strfreev(text->names);
    sg_languages_free(text->languages);
    sg_content_free(text->content);
    sg_text_vectors_free(text->vectors);
    g_free(text->page_languages);
    g_free(text);
}

typedef struct {
    SgSiteText *text;
    const SgTextListener *listener;
    SgTokenizer **tokenizers; /* By worker. */
    SgTermCounts *counts;
    const SgTextVectors *sample; /* Of a large site; else NULL. */
} Scan;

static void read_page(uint32_t page, const SgProse *prose, unsigned worker, void *data) {
    const Scan *scan = data;
    const SgTextListener *listener = scan->listener;
    SgTokenizer *tokenizer = scan->tokenizers[worker];
    memcpy(scan->text->page_languages[page].code, prose->language, sizeof prose->language);
    sg_tokenize_string(tokenizer, scan->text->names[page]);
    sg_tokenizer_count(tokenizer, TITLE_WEIGHT);
    if (listener)
        listener->begin_page(listener->data, worker, page, prose);
    for (guint i = 0; i < prose->blocks->len; i++) {
        const SgProseBlock *block = &g_array_index(prose->blocks, SgProseBlock, i);
        if (block->is_template)
            continue;
        SgTokens tokens = sg_tokenize(tokenizer, prose->text->str, block->range);
        sg_tokenizer_count(tokenizer, block_weights[block->kind]);
        if (listener)
            listener->block(listener->data, worker, block, tokens);
    }
    if (listener)
        listener->end_page(listener->data, worker);
    g_autoptr(GArray) counts = sg_tokenizer_take_counts(tokenizer);
    uint32_t most = MAX(TERMS_OF_ALL_PAGES / sg_site_page_count(scan->text->site), MIN_TERMS);
    g_autoptr(GArray) cut =
        scan->sample && counts->len > most ? sg_cut_down_counts(counts, scan->sample, most) : NULL;
    sg_term_counts_set(scan->counts, page, worker, cut ? cut : counts);
}

/* Sets `vectors`, even if it fails. */
static SgContent *read_pages(Scan scan, const bool *wanted, SgTextVectors **vectors,
                             GError **error) {
    const SgSiteText *text = scan.text;
    uint32_t page_count = sg_site_page_count(text->site);
    g_autoptr(GPtrArray) tokenizers =
        g_ptr_array_new_with_free_func((GDestroyNotify)sg_tokenizer_free);
    while (tokenizers->len < sg_thread_count(text->threads))
        g_ptr_array_add(tokenizers, sg_tokenizer_new(text->language));
    scan.tokenizers = (SgTokenizer **)tokenizers->pdata;
    scan.counts = sg_term_counts_new(page_count, text->threads);
    SgContentOptions options = {.only = wanted,
                                .roles = text->roles,
                                .threads = text->threads,
                                .visit = read_page,
                                .data = &scan};
    SgContent *content = sg_content_scan(text->site, &options, error);
    *vectors = sg_text_vectors_new(scan.counts, scan.sample, text->threads);
    return content;
}

static bool read_sample(SgSiteText *text, const bool *wanted, SgTextVectors **sample,
                        GError **error) {
    uint32_t page_count = sg_site_page_count(text->site);
    g_autofree uint32_t *pages = sg_sample_nodes(page_count, SAMPLE);
    g_autofree bool *chosen = g_new0(bool, page_count);
    for (uint32_t i = 0; i < SAMPLE; i++)
        chosen[pages[i]] = wanted[pages[i]];
    g_autoptr(SgContent) content = read_pages((Scan){.text = text}, chosen, sample, error);
    return content;
}

bool sg_site_text_read(SgSiteText *text, const SgTextListener *listener, GError **error) {
    uint32_t page_count = sg_site_page_count(text->site);
    g_autofree bool *wanted = g_new(bool, (size_t)page_count + 1);
    for (uint32_t page = 0; page < page_count; page++)
        wanted[page] =
            !sg_is_generated(&text->roles->pages[page]) && (!text->only || text->only[page]);
    text->page_languages = g_new0(SgPageLanguage, (size_t)page_count + 1);
    g_autoptr(SgTextVectors) sample = NULL;
    if (page_count > LARGE_SITE && !read_sample(text, wanted, &sample, error))
        return false;
    Scan scan = {.text = text, .listener = listener, .sample = sample};
    text->content = read_pages(scan, wanted, &text->vectors, error);
    return text->content;
}

bool sg_share_language(const SgSiteText *text, uint32_t a, uint32_t b) {
    const char *first = text->page_languages[a].code, *second = text->page_languages[b].code;
    return !*first || !*second || strcmp(first, second) == 0;
}
