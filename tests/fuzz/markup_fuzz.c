/* The input is a page, and also a style sheet, a Link header, an hreflang code and a title. */
#include "crawl/rules/placeholder.h"
#include "page/declarations.h"
#include "page/extraction.h"
#include "page/hreflang.h"
#include "page/main_text.h"
#include "page/menu.h"
#include "page/references.h"

#define URL "https://s.test/a/b"

static void check_text(const char *text) {
    g_assert_true(!text || g_utf8_validate(text, -1, NULL));
}

static void read_as_page(const SgHtmlSource *source) {
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    g_auto(GStrv) trail = sg_declarations_read(parser, source).trail;
    for (char **name = trail; name && *name; name++)
        check_text(*name);
    g_autoptr(GArray) menu = sg_menu_read(parser, source);
    for (guint i = 0; i < menu->len; i++) {
        check_text(g_array_index(menu, SgMenuLink, i).anchor);
        check_text(g_array_index(menu, SgMenuLink, i).heading);
    }
    sg_main_text_length(parser, source);
    g_autoptr(GArray) words = sg_lasting_words(parser, source, URL);
    g_assert_cmpuint(sg_word_distance(words, words), ==, 0);
    g_autoptr(SgExtractor) extractor = sg_extractor_new((char *[]){"all=//* | //@*", NULL}, NULL);
    if (sg_extractor_open(extractor, parser, source))
        check_text(sg_extractor_value(extractor, 0).text);
}

static void read_as_text(const char *text) {
    g_autoptr(SgReferences) references = sg_references_new();
    sg_references_add_css(references, text);
    sg_references_add_link_header(references, text);
    sg_references_resolve(references, URL, NULL);
    for (guint i = 0; i < references->items->len; i++) {
        const SgReference *reference = &g_array_index(references->items, SgReference, i);
        g_assert_true(g_str_has_prefix(sg_reference_text(references, reference->url), "http"));
    }
    g_autofree char *corrected = sg_hreflang_corrected(text);
    g_assert_true(!corrected || sg_hreflang_is_valid(corrected));
    sg_placeholder_by_wording(text);
    g_assert_true(sg_same_but_for_ids(text, text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    SgHtmlSource source = {size ? (const char *)data : "", size, ""};
    read_as_page(&source);
    g_autofree char *text = g_utf8_make_valid(source.bytes, (gssize)size);
    read_as_text(text);
    return 0;
}
