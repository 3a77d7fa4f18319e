#include "page/text.h"

#include "page/documents/markup.h"
#include "page/link_flags.h"
#include "page/regions.h"
#include "page/squeeze.h"
#include "page/tables.h"
#include "page/words/language_guess.h"

typedef struct {
    SgText *text;
    size_t segment_start;
    SgOpenRegions regions;
    SgOpenTables tables; /* Without `content`, rows are not joined. */
    unsigned titles;     /* Only the first is the page's. */
    bool in_title;
    bool in_anchor;
    size_t anchor_start;
    uint16_t page;
    guint numbered_segments;
} TextReader;

static void end_segment(TextReader *state) {
    GString *content = state->text->content;
    if (content->len == state->segment_start)
        return;
    size_t length = sg_squeeze_end(content, state->segment_start, SIZE_MAX);
    bool in_noscript = state->regions.open[SG_TAG_NOSCRIPT] > 0;
    SgSegment segment = {(uint32_t)state->segment_start, (uint32_t)length,
                         state->regions.flags | (in_noscript ? SG_SEGMENT_IN_NOSCRIPT : 0), 0};
    g_array_append_val(state->text->segments, segment);
    state->segment_start = content->len;
}

static void end_item(GString *list, size_t start) {
    if (list->len > start)
        sg_squeeze_end(list, start, SIZE_MAX);
}

static void add_to_anchor(TextReader *state, const char *text, size_t length) {
    if (state->in_anchor)
        sg_squeeze_append(state->text->anchors, state->anchor_start, text, length);
}

static void end_anchor(TextReader *state) {
    end_item(state->text->anchors, state->anchor_start);
    state->anchor_start = state->text->anchors->len;
    state->in_anchor = false;
}

static void on_text(void *data, const char *text, size_t length) {
    TextReader *state = data;
    if (!state->in_title) {
        sg_squeeze_append(state->text->content, state->segment_start, text, length);
        add_to_anchor(state, text, length);
    } else if (state->titles == 1) {
        sg_squeeze_append(state->text->title, 0, text, length);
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

static void start_field(TextReader *state, SgTag tag, const char *const *attributes) {
    if (tag == SG_TAG_TITLE) {
        state->in_title = true;
        state->titles++;
    } else if (tag == SG_TAG_META) {
        keep_meta(state->text->metas, attributes);
    } else if (tag == SG_TAG_A) {
        end_anchor(state);
        state->in_anchor = sg_html_attribute(attributes, "href");
    } else if (tag == SG_TAG_IMG) {
        const char *alt = sg_html_attribute(attributes, "alt");
        add_to_anchor(state, alt, alt ? strlen(alt) : 0);
        add_to_anchor(state, " ", 1);
    }
}

static void keep_id(SgText *text, const char *id) {
    if (id && *id)
        g_string_append_len(text->ids, id, (gssize)strlen(id) + 1);
}

static void end_page(TextReader *state) {
    GArray *segments = state->text->segments;
    for (guint i = state->numbered_segments; state->page && i < segments->len; i++)
        g_array_index(segments, SgSegment, i).page = state->page;
    state->numbered_segments = segments->len;
}

static bool is_for_tables(const TextReader *state, SgTag tag) {
    return state->tables.content && (tag == SG_TAG_TABLE || sg_is_table_part(tag));
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    TextReader *state = data;
    keep_id(state->text, sg_html_attribute(attributes, "id"));
    if (tag == SG_TAG_OTHER || tag == SG_TAG_A)
        keep_id(state->text, sg_html_attribute(attributes, "name"));
    if (tag == SG_TAG_HTML) {
        const char *language = sg_html_attribute(attributes, "lang");
        language = language ? language : sg_html_attribute(attributes, "xml:lang");
        g_string_assign(state->text->language, language ? language : "");
    } else if (sg_region_of_tag(tag) || tag == SG_TAG_ARTICLE || tag == SG_TAG_NOSCRIPT) {
        end_segment(state);
        sg_regions_start(&state->regions, tag);
    } else if (is_for_tables(state, tag)) {
        end_segment(state);
        sg_tables_start(&state->tables, tag, attributes);
    } else {
        start_field(state, tag, attributes);
    }
}

static void on_start_in_document(void *data, SgTag tag, const char *const *attributes) {
    TextReader *state = data;
    const char *number = sg_html_attribute(attributes, SG_PAGE_NUMBER_ATTRIBUTE);
    if (number) {
        end_segment(state);
        end_page(state);
        uint64_t page = g_ascii_strtoull(number, NULL, 10);
        state->page = page <= UINT16_MAX ? (uint16_t)page : 0;
    }
    on_start(data, tag, attributes);
}

static void on_end(void *data, SgTag tag) {
    TextReader *state = data;
    if (tag == SG_TAG_TITLE) {
        state->in_title = false;
    } else if (tag == SG_TAG_A) {
        end_anchor(state);
    } else if (is_for_tables(state, tag)) {
        end_segment(state);
        sg_tables_end(&state->tables, tag);
        state->segment_start = state->text->content->len;
    } else {
        end_segment(state);
        sg_regions_end(&state->regions, tag);
    }
}

/* Menus and other short texts are often a theme's, in its language. So the sample is of the long
 * segments outside them, and of shorter ones only if those are few. */
static void sample_content(const SgText *text, GString *sample) {
    enum { HALF = SG_LANGUAGE_SAMPLE_LENGTH / 2 };
    const SgSegment *segments = (const SgSegment *)text->segments->data;
    static const uint32_t shortest[] = {UINT32_MAX, 80, 30, 0};
    for (size_t pass = 1; pass < G_N_ELEMENTS(shortest) && sample->len < HALF; pass++) {
        for (guint i = 0; i < text->segments->len && sample->len < SG_LANGUAGE_SAMPLE_LENGTH; i++) {
            const SgSegment *segment = &segments[i];
            if (segment->flags & (SG_LINK_IN_TEMPLATE | SG_SEGMENT_IN_NOSCRIPT) ||
                segment->length < shortest[pass] || segment->length >= shortest[pass - 1])
                continue;
            const char *start = text->content->str + segment->start;
            const char *end;
            g_utf8_validate_len(start, MIN(segment->length, HALF), &end);
            g_string_append_c(g_string_append_len(sample, start, end - start), ' ');
        }
    }
}

static void correct_language(SgText *text) {
    g_autoptr(GString) sample = g_string_sized_new(2 * SG_LANGUAGE_SAMPLE_LENGTH);
    sample_content(text, sample);
    const char *code = sg_guess_other_language(sample->str, text->language->str);
    if (code)
        g_string_assign(text->language, code);
}

void sg_text_read(SgText *text, SgHtmlParser *parser, const SgHtmlSource *source,
                  SgTextDetail detail) {
    static const char *const attributes[] = {"lang",
                                             "xml:lang",
                                             "id",
                                             "name",
                                             "property",
                                             "content",
                                             "href",
                                             "alt",
                                             SG_TABLE_ATTRIBUTES,
                                             SG_PAGE_NUMBER_ATTRIBUTE,
                                             NULL};
    static const char *const markers[] = {"id", "name", NULL};
    static const char *const page_marks[] = {SG_PAGE_NUMBER_ATTRIBUTE, NULL};
    SgHtmlReader reader = {
        .tags = {[SG_TAG_HTML] = true,
                 SG_REGION_TAGS,
                 SG_TABLE_TAGS(detail & SG_TEXT_ROWS),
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
    if (sg_is_converted_document(source)) {
        reader.markers = page_marks;
        reader.start = on_start_in_document;
    }
    sg_text_reset(text);
    enum { MAX_GROWTH = 6, MIN_ROOM = 1 << 16 };
    TextReader state = {
        .text = text,
        .tables = {.content = detail & SG_TEXT_ROWS ? text->content : NULL,
                   .segments = text->segments,
                   .max_length = MIN(MAX_GROWTH * source->length + MIN_ROOM, INT32_MAX)}};
    sg_html_parse(parser, source, &reader, &state);
    end_segment(&state);
    end_page(&state);
    end_anchor(&state);
    end_item(text->title, 0);
    sg_tables_clear(&state.tables);
    if (detail & SG_TEXT_TRUE_LANGUAGE)
        correct_language(text);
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
