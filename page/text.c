#include "page/text.h"

#include "page/regions.h"
#include "page/squeeze.h"

typedef struct {
    SgText *text;
    size_t segment_start;
    SgOpenRegions regions;
    unsigned titles; /* Only the first is the page's. */
    bool in_title;
    bool in_anchor;
    size_t anchor_start;
} Reading;

static void end_segment(Reading *reading) {
    GString *content = reading->text->content;
    if (content->len == reading->segment_start)
        return;
    size_t length = sg_squeeze_end(content, reading->segment_start, SIZE_MAX);
    bool in_noscript = reading->regions.open[SG_TAG_NOSCRIPT] > 0;
    SgSegment segment = {(uint32_t)reading->segment_start, (uint32_t)length,
                         reading->regions.flags | (in_noscript ? SG_SEGMENT_IN_NOSCRIPT : 0)};
    g_array_append_val(reading->text->segments, segment);
    reading->segment_start = content->len;
}

static void end_item(GString *list, size_t start) {
    if (list->len > start)
        sg_squeeze_end(list, start, SIZE_MAX);
}

static void add_to_anchor(Reading *reading, const char *text, size_t length) {
    if (reading->in_anchor)
        sg_squeeze_append(reading->text->anchors, reading->anchor_start, text, length);
}

static void end_anchor(Reading *reading) {
    end_item(reading->text->anchors, reading->anchor_start);
    reading->anchor_start = reading->text->anchors->len;
    reading->in_anchor = false;
}

static void on_text(void *data, const char *text, size_t length) {
    Reading *reading = data;
    if (!reading->in_title) {
        sg_squeeze_append(reading->text->content, reading->segment_start, text, length);
        add_to_anchor(reading, text, length);
    } else if (reading->titles == 1) {
        sg_squeeze_append(reading->text->title, 0, text, length);
    }
}

static void on_gap(void *data, bool is_block) {
    if (is_block) {
        end_segment(data);
        add_to_anchor(data, " ", 1);
    } else {
        on_text(data, " ", 1);
    }
}

static void keep_meta(GString *metas, const char *const *attributes) {
    const char *name = sg_html_attribute(attributes, "name");
    name = name ? name : sg_html_attribute(attributes, "property");
    const char *content = sg_html_attribute(attributes, "content");
    if (!name || !content || g_ascii_strcasecmp(name, "viewport") == 0)
        return;
    size_t start = metas->len;
    sg_squeeze_append(metas, start, content, strlen(content));
    end_item(metas, start);
}

static void start_field(Reading *reading, SgTag tag, const char *const *attributes) {
    if (tag == SG_TAG_TITLE) {
        reading->in_title = true;
        reading->titles++;
    } else if (tag == SG_TAG_META) {
        keep_meta(reading->text->metas, attributes);
    } else if (tag == SG_TAG_A) {
        end_anchor(reading);
        reading->in_anchor = sg_html_attribute(attributes, "href");
    } else if (tag == SG_TAG_IMG) {
        const char *alt = sg_html_attribute(attributes, "alt");
        add_to_anchor(reading, alt, alt ? strlen(alt) : 0);
        add_to_anchor(reading, " ", 1);
    }
}

static void keep_id(SgText *text, const char *id) {
    if (id && *id)
        g_string_append_len(text->ids, id, (gssize)strlen(id) + 1);
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    Reading *reading = data;
    keep_id(reading->text, sg_html_attribute(attributes, "id"));
    if (tag == SG_TAG_OTHER || tag == SG_TAG_A)
        keep_id(reading->text, sg_html_attribute(attributes, "name"));
    if (tag == SG_TAG_HTML) {
        const char *language = sg_html_attribute(attributes, "lang");
        language = language ? language : sg_html_attribute(attributes, "xml:lang");
        g_string_assign(reading->text->language, language ? language : "");
    } else if (sg_region_of_tag(tag) || tag == SG_TAG_ARTICLE || tag == SG_TAG_NOSCRIPT) {
        end_segment(reading);
        sg_regions_start(&reading->regions, tag);
    } else {
        start_field(reading, tag, attributes);
    }
}

static void on_end(void *data, SgTag tag) {
    Reading *reading = data;
    if (tag == SG_TAG_TITLE) {
        reading->in_title = false;
    } else if (tag == SG_TAG_A) {
        end_anchor(reading);
    } else {
        end_segment(reading);
        sg_regions_end(&reading->regions, tag);
    }
}

void sg_text_read(SgText *text, SgHtmlParser *parser, const SgHtmlSource *source,
                  SgTextDetail detail) {
    static const char *const attributes[] = {"lang",    "xml:lang", "id",  "name", "property",
                                             "content", "href",     "alt", NULL};
    static const char *const markers[] = {"id", "name", NULL};
    const SgHtmlReader reader = {
        .tags = {[SG_TAG_HTML] = true,
                 SG_REGION_TAGS,
                 [SG_TAG_NOSCRIPT] = true,
                 [SG_TAG_TITLE] = detail & SG_TEXT_HEAD,
                 [SG_TAG_META] = detail & SG_TEXT_HEAD,
                 [SG_TAG_A] = detail & SG_TEXT_ANCHORS,
                 [SG_TAG_IMG] = detail & SG_TEXT_ANCHORS},
        .attributes = attributes,
        .markers = detail & SG_TEXT_IDS ? markers : NULL,
        .all_text = true,
        .start = on_start,
        .end = on_end,
        .text = on_text,
        .gap = on_gap,
    };
    sg_text_reset(text);
    Reading reading = {.text = text};
    sg_html_parse(parser, source, &reader, &reading);
    end_segment(&reading);
    end_anchor(&reading);
    end_item(text->title, 0);
}

void sg_text_reset(SgText *text) {
    g_string_truncate(text->content, 0);
    g_array_set_size(text->segments, 0);
    g_string_truncate(text->ids, 0);
    g_string_truncate(text->language, 0);
    g_string_truncate(text->title, 0);
    g_string_truncate(text->metas, 0);
    g_string_truncate(text->anchors, 0);
}

SgText *sg_text_new(void) {
    SgText *text = g_new(SgText, 1);
    *text = (SgText){
        .content = g_string_new(NULL),
        .segments = g_array_new(FALSE, FALSE, sizeof(SgSegment)),
        .ids = g_string_new(NULL),
        .language = g_string_new(NULL),
        .title = g_string_new(NULL),
        .metas = g_string_new(NULL),
        .anchors = g_string_new(NULL),
    };
    return text;
}

void sg_text_free(SgText *text) {
    if (!text)
        return;
    g_string_free(text->content, TRUE);
    g_array_unref(text->segments);
    g_string_free(text->ids, TRUE);
    g_string_free(text->language, TRUE);
    g_string_free(text->title, TRUE);
    g_string_free(text->metas, TRUE);
    g_string_free(text->anchors, TRUE);
    g_free(text);
}
