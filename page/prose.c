#include "page/prose.h"

#include "page/regions.h"
#include "page/squeeze.h"

enum { PASSAGE_REACH = 110 }; /* Bytes on either side of the words. */

typedef struct {
    SgProse *prose;
    SgOpenRegions regions;
    size_t block_start;
    SgProseKind kind;
    bool in_link;
    size_t link_start;
    SgTag skipped; /* The element whose content is left out, and how many such are open. */
    unsigned skipped_depth;
} ProseReader;

static void keep_link(ProseReader *reader) {
    const GString *text = reader->prose->text;
    SgRange link = {(uint32_t)reader->link_start, (uint32_t)text->len};
    link.start += link.start < link.end && text->str[link.start] == ' ';
    link.end -= link.start < link.end && text->str[link.end - 1] == ' ';
    if (reader->in_link && link.start < link.end)
        g_array_append_val(reader->prose->links, link);
}

static void end_block(ProseReader *reader) {
    GString *text = reader->prose->text;
    size_t start = reader->block_start;
    if (text->len == start)
        return;
    keep_link(reader);
    size_t end = start + sg_squeeze_end(text, start, SIZE_MAX);
    SgProseBlock block = {.range = {(uint32_t)start, (uint32_t)end}, .kind = reader->kind};
    g_array_append_val(reader->prose->blocks, block);
    reader->block_start = reader->link_start = text->len;
}

static void on_text(void *data, const char *text, size_t length) {
    ProseReader *reader = data;
    if (!reader->regions.flags && reader->skipped_depth == 0)
        sg_squeeze_append(reader->prose->text, reader->block_start, text, length);
}

static void on_gap(void *data, bool is_block) {
    if (is_block)
        end_block(data);
    else
        on_text(data, " ", 1);
}

static SgProseKind kind_of(SgTag tag) {
    if (tag >= SG_TAG_H1 && tag <= SG_TAG_H6)
        return SG_PROSE_HEADING;
    return tag == SG_TAG_PRE ? SG_PROSE_CODE : SG_PROSE_TEXT;
}

/* Comments are known by the id or class that WordPress and most other software give them. */
static bool is_skipped(SgTag tag, const char *const *attributes) {
    if (tag == SG_TAG_DIV)
        return g_strcmp0(sg_html_attribute(attributes, "id"), "comments") == 0;
    if (tag == SG_TAG_OL) {
        const char *classes = sg_html_attribute(attributes, "class");
        return classes && strstr(classes, "comment");
    }
    return tag == SG_TAG_BUTTON || tag == SG_TAG_SELECT || tag == SG_TAG_TEXTAREA ||
           tag == SG_TAG_NOSCRIPT;
}

static void keep_language(SgProse *prose, const char *tag) {
    for (size_t i = 0; tag && g_ascii_isalpha(tag[i]) && i + 1 < sizeof prose->language; i++)
        prose->language[i] = g_ascii_tolower(tag[i]);
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    ProseReader *reader = data;
    if (reader->skipped_depth > 0) {
        reader->skipped_depth += tag == reader->skipped;
    } else if (is_skipped(tag, attributes)) {
        reader->skipped = tag;
        reader->skipped_depth = 1;
    } else if (tag == SG_TAG_A) {
        keep_link(reader);
        reader->in_link = sg_html_attribute(attributes, "href");
        reader->link_start = reader->prose->text->len;
    } else if (tag == SG_TAG_HTML) {
        keep_language(reader->prose, sg_html_attribute(attributes, "lang"));
    } else if (kind_of(tag) != SG_PROSE_TEXT) {
        reader->kind = kind_of(tag);
    } else {
        sg_regions_start(&reader->regions, tag);
    }
}

static void on_end(void *data, SgTag tag) {
    ProseReader *reader = data;
    if (reader->skipped_depth > 0) {
        reader->skipped_depth -= tag == reader->skipped;
    } else if (tag == SG_TAG_A) {
        keep_link(reader);
        reader->in_link = false;
    } else if (kind_of(tag) != SG_PROSE_TEXT) {
        reader->kind = SG_PROSE_TEXT;
    } else {
        sg_regions_end(&reader->regions, tag);
    }
}

SgProse *sg_prose_read(SgHtmlParser *parser, const SgHtmlSource *source) {
    static const char *const attributes[] = {"href", "id", "class", "lang", NULL};
    static const SgTag tags[] = {SG_TAG_HTML,   SG_TAG_A,        SG_TAG_H1,      SG_TAG_H2,
                                 SG_TAG_H3,     SG_TAG_H4,       SG_TAG_H5,      SG_TAG_H6,
                                 SG_TAG_PRE,    SG_TAG_OL,       SG_TAG_DIV,     SG_TAG_BUTTON,
                                 SG_TAG_SELECT, SG_TAG_TEXTAREA, SG_TAG_NOSCRIPT};
    SgHtmlReader events = {.tags = {SG_REGION_TAGS},
                           .attributes = attributes,
                           .all_text = true,
                           .start = on_start,
                           .end = on_end,
                           .text = on_text,
                           .gap = on_gap};
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++)
        events.tags[tags[i]] = true;
    /* Reporting every `div` would slow the parse of all pages for the sake of a few. */
    static const char comments[] = "\"comments\"";
    events.tags[SG_TAG_DIV] =
        source->length > 0 && memmem(source->bytes, source->length, comments, strlen(comments));

    SgProse *prose = g_new(SgProse, 1);
    *prose = (SgProse){.text = g_string_sized_new(source->length / 4),
                       .blocks = g_array_new(FALSE, FALSE, sizeof(SgProseBlock)),
                       .links = g_array_new(FALSE, FALSE, sizeof(SgRange))};
    ProseReader reader = {.prose = prose};
    sg_html_parse(parser, source, &events, &reader);
    end_block(&reader);
    return prose;
}

void sg_prose_free(SgProse *prose) {
    if (!prose)
        return;
    g_string_free(prose->text, TRUE);
    g_array_unref(prose->blocks);
    g_array_unref(prose->links);
    g_free(prose);
}

static bool begins_sentence(const char *text, size_t at) {
    if (at == 0 || text[at - 1] == '\0')
        return true;
    return at >= 2 && text[at - 1] == ' ' && text[at - 2] && strchr(".!?", text[at - 2]) &&
           !g_unichar_islower(g_utf8_get_char(text + at));
}

char *sg_prose_passage(const SgProse *prose, SgRange words) {
    const char *text = prose->text->str;
    size_t from = words.start, to = words.end;
    while (!begins_sentence(text, from) && words.start - from < PASSAGE_REACH)
        from = (size_t)(g_utf8_prev_char(text + from) - text);
    while (text[to] && !(text[to] == ' ' && begins_sentence(text, to + 1)) &&
           to - words.end < PASSAGE_REACH)
        to = (size_t)(g_utf8_next_char(text + to) - text);
    bool is_cut_before = !begins_sentence(text, from);
    bool is_cut_after = text[to] && !(text[to] == ' ' && begins_sentence(text, to + 1));
    const char *first_space = memchr(text + from, ' ', words.start - from);
    const char *last_space = memrchr(text + words.end, ' ', to - words.end);
    from = is_cut_before && first_space ? (size_t)(first_space - text) + 1 : from;
    to = is_cut_after && last_space ? (size_t)(last_space - text) : to;
    return g_strdup_printf("%s%.*s%s", is_cut_before ? "…" : "", (int)(to - from), text + from,
                           is_cut_after ? "…" : "");
}
