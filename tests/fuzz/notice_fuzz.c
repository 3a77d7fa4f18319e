#include "page/html/encoding.h"
#include "search/dates/deadlines.h"
#include "search/entities/page_entities.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* These compile their regular expressions once. */
    static SgPageEntities *entities;
    static SgDeadlines *deadlines;
    entities = entities ? entities : sg_page_entities_new();
    deadlines = deadlines ? deadlines : sg_deadlines_new();

    SgHtmlSource source = {size ? (const char *)data : "", size, "text/html; charset=utf-8"};
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    const GArray *found = sg_page_entities_read(entities, parser, &source, "http://s.test/");
    for (guint i = 0; i < found->len; i++) {
        const char *value = g_array_index(found, SgEntity, i).value;
        g_assert_true(sg_is_utf8(value, strlen(value)));
    }
    g_autoptr(SgText) text = sg_text_new();
    sg_text_read(text, parser, &source, SG_TEXT_PLAIN);
    sg_deadlines_read(deadlines, "http://s.test/", text);
    for (guint i = 0; i < text->segments->len; i++)
        sg_deadline_of_segment(deadlines, g_array_index(text->segments, SgSegment, i).start);
    return 0;
}
