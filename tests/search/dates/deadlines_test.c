#include "search/dates/deadlines.h"

static SgText *read_html(SgDeadlines *deadlines, const char *html) {
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    SgText *text = sg_text_new();
    sg_text_read(text, parser, &(SgHtmlSource){html, strlen(html), "text/html; charset=utf-8"},
                 SG_TEXT_PLAIN);
    sg_deadlines_read(deadlines, "https://example.eu/", text);
    return text;
}

static void expect_all(const char *const *pages, size_t count, SgDate expected) {
    g_autoptr(SgDeadlines) deadlines = sg_deadlines_new();
    for (size_t i = 0; i < count; i++) {
        sg_text_free(read_html(deadlines, pages[i]));
        if (sg_deadline_of_page(deadlines) != expected) {
            g_test_message("%s gave %u", pages[i], sg_deadline_of_page(deadlines));
            g_test_fail();
        }
    }
}

static void test_labels(void) {
    static const char *const pages[] = {
        "Published: 1 Feb 2031 Closing date: 4 March 2031 Contract starts 1 June 2031",
        "<dl><dt>Deadline<dd>12 noon on Tuesday 4 March 2031<dt>Start<dd>1 June 2031</dl>",
        "Tenders must be received by the Town Clerk no later than 5 p.m. on 4th March 2031.",
        "Bids are due March 4, 2031. Questions are due April 1, 2031.",
        "<p>Deadline for clarification questions: 20/05/2031<p>Deadline: 04/03/2031",
        "The closing date has been extended from 1 February 2031 to 4 March 2031.",
        "This tender closed on 4 March 2031.",
        "Applications close 4 March 2031",
        "<p>Licence expires 1 May 2035<p>Submission deadline: 2031-03-04",
        "<aside>Closing date 1 May 2035</aside><p>Closes 4 Mar 2031",
        "Closing 4 March 2031",
        "Abgabe bis 04.03.2031",
        "Submission: Dienstag, 4. März 2031",
        "Réponse avant le 4 mars 2031",
        "Termin składania i otwarcia ofert: 04.03.2031",
        "Termin zgłoszeń: 04.03.2031",
        "Angebotsfrist: 04.03.2031, 10:00 Uhr Bindefrist: 30.04.2031",
        "Angebote sind bis zum 4. März 2031 einzureichen. Ausführungsfrist: 01.09.2031",
        "Schlusstermin für den Eingang der Angebote: 04.03.2031",
        "Date limite de remise des offres : mardi 4 mars 2031 à 12h00",
        "Les candidatures doivent parvenir avant le 04/03/2031.",
        "Termin składania ofert: 04.03.2031 r. Termin otwarcia ofert: 05.03.2031 r.",
        "Oferty należy składać do dnia 4 marca 2031 r. Termin realizacji: do 30.09.2031",
        "Termin składania wniosków: od 01.02.2031 r. do 04.03.2031 r.",
        "<p>Termin związania ofertą upływa 03.04.2031<p>Termin składania ofert upływa 04.03.2031",
    };
    expect_all(pages, G_N_ELEMENTS(pages), 20310304);
}

static void test_other_dates(void) {
    static const char *const pages[] = {
        "Tender beef stew, posted by Ann on 4 March 2031",
        "The road is shut due to works on 4 March 2031",
        "We missed the deadline. Nobody minded on 4 March 2031",
        "Payment due 4 March 2031",
        "Ogłoszenie o wyborze oferty z dnia 04.03.2031",
        "Open 1 March 2031 to 4 March 2031",
    };
    expect_all(pages, G_N_ELEMENTS(pages), 0);
}

static void expect_segments(const char *html, const SgDate *expected, size_t count) {
    g_autoptr(SgDeadlines) deadlines = sg_deadlines_new();
    g_autoptr(SgText) text = read_html(deadlines, html);
    g_assert_cmpuint(text->segments->len, ==, count);
    for (size_t i = 0; i < count; i++)
        g_assert_cmpuint(
            sg_deadline_of_segment(deadlines, g_array_index(text->segments, SgSegment, i).start),
            ==, expected[i]);
}

static void test_segments(void) {
    expect_segments("<h1>Salt</h1><p>500 tonnes<p>Deadline: 4 March 2031",
                    (SgDate[]){20310304, 20310304, 20310304}, 3);
    expect_segments("<h1>Notices</h1><h2>Salt</h2><p>Deadline: 4 March 2031<p>500 tonnes"
                    "<h2>Sand</h2><p>Deadline<p>1 May 2031",
                    (SgDate[]){0, 20310304, 20310304, 0, 20310501, 20310501, 20310501}, 7);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/deadlines/labels", test_labels);
    g_test_add_func("/deadlines/other-dates", test_other_dates);
    g_test_add_func("/deadlines/segments", test_segments);
    return g_test_run();
}
