#include "crawl/engine/doubtful_end.h"

#include "crawl/rules/placeholder.h"

enum { MOST_DOUBTFUL = 64 };

typedef struct {
    unsigned index; /* Among the last responses. */
    SgPage *page;
    SgHashSet *words;
} LastPage;

static void last_page_clear(void *data) {
    LastPage *last = data;
    sg_page_free(last->page);
    g_array_unref(last->words);
}

static const char *title_of(const LastPage *last) {
    return sg_page_text(last->page, last->page->title);
}

static GArray *read_pages(const GPtrArray *responses) {
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    GArray *pages = g_array_new(FALSE, FALSE, sizeof(LastPage));
    g_array_set_clear_func(pages, last_page_clear);
    for (unsigned i = 0; i < responses->len; i++) {
        SgResponse *response = responses->pdata[i];
        if (!response->source || sg_response_has_converted_text(response) ||
            !sg_response_restore_body(response))
            continue;
        g_autofree char *type = sg_response_header(response, "Content-Type");
        g_autoptr(GString) body = g_steal_pointer(&response->body);
        SgHtmlSource source = {body->str, body->len, type ? type : ""};
        LastPage last = {i, sg_page_read(parser, &source, response->url, NULL, NULL, NULL),
                         sg_lasting_words(parser, &source, response->url)};
        g_array_append_val(pages, last);
    }
    return pages;
}

static bool has_later_twin(const LastPage *page, const LastPage *end) {
    for (const LastPage *later = page + 1; later < end; later++)
        if (sg_word_distance(page->words, later->words) <= SG_STRAY_WORDS &&
            g_string_equal(page->page->written, later->page->written) &&
            sg_same_but_for_ids(title_of(page), title_of(later)))
            return true;
    return false;
}

/* This tells a placeholder in unknown wording that was sent only once. */
static bool lacks_the_menu(const LastPage *page, const LastPage *first) {
    for (const LastPage *earlier = first; earlier < page; earlier++)
        if (2 * page->page->links->len >= earlier->page->links->len)
            return false;
    return page > first;
}

/* The errors and redirects after the last page are doubtful in any case. */
static unsigned count_trusted(const GPtrArray *responses) {
    g_autoptr(GArray) pages = read_pages(responses);
    const LastPage *first = (LastPage *)pages->data;
    for (unsigned i = 0; i < pages->len; i++)
        if (sg_placeholder_by_wording(title_of(&first[i])) ||
            has_later_twin(&first[i], first + pages->len) ||
            (i + 1 == pages->len && lacks_the_menu(&first[i], first)))
            return first[i].index;
    unsigned count = responses->len;
    while (count > 0 && !((SgResponse *)responses->pdata[count - 1])->source)
        count--;
    return count;
}

void sg_drop_doubtful_end(SgJournal *journal) {
    g_autoptr(GPtrArray) responses = sg_journal_last_responses(journal, MOST_DOUBTFUL);
    unsigned trusted = count_trusted(responses);
    if (trusted < responses->len) {
        const SgResponse *doubtful = responses->pdata[trusted];
        sg_journal_end_before(journal, doubtful->url, doubtful->journal_offset);
    }
}
