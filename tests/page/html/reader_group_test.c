#include "page/facts.h"
#include "page/page.h"
#include "page/text.h"

#define URL "https://example.org/a/b.html"

typedef struct {
    bool looks_at_links;
    GString *facts;
    SgText *text;
} Results;

static void read_text(SgHtmlParser *parser, const SgHtmlSource *source, void *data) {
    sg_text_read(((Results *)data)->text, parser, source, SG_TEXT_IDS);
}

static const char *or_dash(const char *text) {
    return text ? text : "-";
}

static void read_facts(SgHtmlParser *parser, const SgHtmlSource *source, void *data) {
    const Results *results = data;
    GStringChunk *texts = g_string_chunk_new(256);
    SgPageFacts facts = sg_page_facts_read(
        parser, source, &(SgFactsInput){URL, "", results->looks_at_links, texts});
    g_string_printf(results->facts, "%s|%s|%s|%s|%s|%s\n", or_dash(facts.description),
                    or_dash(facts.h1), or_dash(facts.h2), or_dash(facts.language),
                    or_dash(facts.json_ld_error), or_dash(facts.canonical));
    for (uint32_t i = 0; i < facts.use_count; i++)
        g_string_append_printf(results->facts, "uses %s %d %d\n", facts.uses[i].url,
                               facts.uses[i].lacks_alt, facts.uses[i].shares_element);
    for (const char **link = facts.empty_links; link && *link; link++)
        g_string_append_printf(results->facts, "empty %s\n", *link);
    sg_page_facts_clear(&facts);
    g_string_chunk_free(texts);
}

static void read_facts_and_text(SgHtmlParser *parser, const SgHtmlSource *source, void *data) {
    sg_html_share_next_parse(parser, (SgHtmlJob){read_text, data});
    read_facts(parser, source, data);
}

static void describe_page(const SgPage *page, GString *out) {
    g_string_append_printf(out, "title %s %d\n", sg_page_text(page, page->title),
                           page->has_login_form);
    for (guint i = 0; i < page->links->len; i++) {
        const SgPageLink *link = &g_array_index(page->links, SgPageLink, i);
        g_string_append_printf(out, "link %s '%s' %u\n", page->written->str + link->written,
                               sg_page_text(page, link->anchor), link->flags);
    }
    g_string_append_printf(out, "%u references\n", page->references->items->len);
}

static void describe_text(const SgText *text, GString *out) {
    for (guint i = 0; i < text->segments->len; i++) {
        const SgSegment *segment = &g_array_index(text->segments, SgSegment, i);
        g_string_append_printf(out, "text '%s' %u\n", text->content->str + segment->start,
                               segment->flags);
    }
    for (size_t at = 0; at < text->ids->len; at += strlen(text->ids->str + at) + 1)
        g_string_append_printf(out, "id %s\n", text->ids->str + at);
}

/* All that the three readers find, in one parse or in one each. */
static char *read_all(SgHtmlParser *parser, const char *html, bool looks_at_links, bool shares) {
    SgHtmlSource source = {html, strlen(html), "text/html"};
    g_autoptr(SgText) text = sg_text_new();
    Results results = {looks_at_links, g_string_new(NULL), text};
    if (shares) {
        sg_html_share_next_parse(parser, (SgHtmlJob){read_facts_and_text, &results});
    } else {
        read_facts(parser, &source, &results);
        read_text(parser, &source, &results);
    }
    g_autoptr(SgPage) page = sg_page_read(parser, &source, URL, NULL, NULL, NULL);
    describe_page(page, results.facts);
    describe_text(text, results.facts);
    return g_string_free(results.facts, FALSE);
}

static void check_same(SgHtmlParser *parser, const char *html, bool looks_at_links) {
    g_autofree char *shared = read_all(parser, html, looks_at_links, true);
    g_autofree char *separate = read_all(parser, html, looks_at_links, false);
    if (!g_str_equal(shared, separate))
        g_error("%s\nshared:\n%s\nseparate:\n%s", html, shared, separate);
}

static const char *pick(GRand *random, const char *const *choices, size_t count) {
    return choices[g_rand_int_range(random, 0, (gint32)count)];
}

/* One end tag in ten is missing, and one in ten is that of another element. */
static void append_markup(GString *html, GRand *random, unsigned depth) {
    static const char *const containers[] = {
        "a href=x", "a href=y title=T", "a name=n", "h1",    "h2 id=h", "nav",  "header",
        "article",  "footer id=f",      "noscript", "form",  "div",     "p",    "span id=s",
        "svg",      "template",         "video",    "table", "td",      "html", "b title=B"};
    static const char *const leaves[] = {"one ",
                                         "two",
                                         " ",
                                         "<br>",
                                         "<img src=i.png>",
                                         "<img src=j.png alt=J>",
                                         "<title>Title</title>",
                                         "<meta name=description content=D>",
                                         "<link rel=stylesheet href=s.css>",
                                         "<style>p { background: url(p.png) }</style>",
                                         "<i style='background: URL(q.png)'></i>",
                                         "<script src=s.js></script>",
                                         "<script type=application/ld+json>{</script>",
                                         "<input name=user><input type=password>",
                                         "<iframe src=f.html>no</iframe>",
                                         "<source src=v.mp4>"};
    for (int left = g_rand_int_range(random, 0, 5); left > 0; left--) {
        if (depth == 0 || g_rand_boolean(random)) {
            g_string_append(html, pick(random, leaves, G_N_ELEMENTS(leaves)));
            continue;
        }
        const char *tag = pick(random, containers, G_N_ELEMENTS(containers));
        g_string_append_printf(html, "<%s>", tag);
        append_markup(html, random, depth - 1);
        int fault = g_rand_int_range(random, 0, 10);
        tag = fault == 0 ? pick(random, containers, G_N_ELEMENTS(containers)) : tag;
        if (fault != 1)
            g_string_append_printf(html, "</%.*s>", (int)strcspn(tag, " "), tag);
    }
}

static void test_sharing_changes_nothing(void) {
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    check_same(parser, "<h1><a href=x>one</h1> two</a>", false);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) html = g_string_new(NULL);
    for (unsigned i = 0; i < 2000; i++) {
        append_markup(g_string_truncate(html, 0), random, 3);
        check_same(parser, html->str, i % 2);
    }
}

static void do_nothing(SgHtmlParser *parser G_GNUC_UNUSED, const SgHtmlSource *source G_GNUC_UNUSED,
                       void *data G_GNUC_UNUSED) {
}

static void test_job_that_does_not_parse(void) {
    static const char html[] = "<title>Title</title>";
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    sg_html_share_next_parse(parser, (SgHtmlJob){do_nothing, NULL});
    g_autoptr(SgPage) page =
        sg_page_read(parser, &(SgHtmlSource){html, strlen(html), ""}, URL, NULL, NULL, NULL);
    g_assert_cmpstr(sg_page_text(page, page->title), ==, "Title");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/reader-group/sharing-changes-nothing", test_sharing_changes_nothing);
    g_test_add_func("/reader-group/job-that-does-not-parse", test_job_that_does_not_parse);
    return g_test_run();
}
