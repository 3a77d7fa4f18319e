#include "page/main_text.h"

#include "page/regions.h"

typedef struct {
    SgOpenRegions regions;
    size_t length;
} Counter;

static void on_start(void *counter, SgTag tag, const char *const *attributes G_GNUC_UNUSED) {
    sg_regions_start(&((Counter *)counter)->regions, tag);
}

static void on_end(void *counter, SgTag tag) {
    sg_regions_end(&((Counter *)counter)->regions, tag);
}

static void on_text(void *data, const char *text, size_t length) {
    Counter *counter = data;
    const unsigned *open = counter->regions.open;
    if (counter->regions.flags || open[SG_TAG_A] || open[SG_TAG_NOSCRIPT])
        return;
    for (size_t i = 0; i < length; i++)
        counter->length += !g_ascii_isspace(text[i]);
}

size_t sg_main_text_length(SgHtmlParser *parser, const SgHtmlSource *source) {
    static const char *const no_attributes[] = {NULL};
    static const SgHtmlReader reader = {
        .tags = {[SG_TAG_A] = true, [SG_TAG_NOSCRIPT] = true, SG_REGION_TAGS},
        .attributes = no_attributes,
        .all_text = true,
        .start = on_start,
        .end = on_end,
        .text = on_text,
    };
    Counter counter = {0};
    sg_html_parse(parser, source, &reader, &counter);
    return counter.length;
}
