#include "page/surroundings.h"

#include "page/squeeze.h"

enum { CONTEXT_BYTES = 100, LIST_ENTRY_BYTES = 300 };

SgSurroundings *sg_surroundings_new(void) {
    SgSurroundings *surroundings = g_new(SgSurroundings, 1);
    *surroundings = (SgSurroundings){
        .text = g_string_new(NULL),
        .links = g_array_new(FALSE, FALSE, sizeof(SgRange)),
        .prose = sg_text_new(),
    };
    return surroundings;
}

void sg_surroundings_free(SgSurroundings *surroundings) {
    if (!surroundings)
        return;
    g_string_free(surroundings->text, TRUE);
    g_array_unref(surroundings->links);
    sg_text_free(surroundings->prose);
    g_free(surroundings);
}

void sg_surroundings_reset(SgSurroundings *surroundings) {
    g_string_truncate(surroundings->text, 0);
    g_array_set_size(surroundings->links, 0);
    sg_text_reset(surroundings->prose);
    surroundings->link_length = surroundings->line_start = surroundings->segment_start = 0;
}

void sg_surroundings_add_link(SgSurroundings *surroundings) {
    uint32_t here = (uint32_t)surroundings->text->len;
    g_array_append_vals(surroundings->links, &(SgRange){here, here}, 1);
}

void sg_surroundings_add_text(SgSurroundings *surroundings, const char *text, size_t length,
                              bool in_link, uint8_t regions) {
    GString *all = surroundings->text;
    size_t before = all->len;
    sg_squeeze_append(all, surroundings->line_start, text, length);
    if (in_link) {
        g_array_index(surroundings->links, SgRange, surroundings->links->len - 1).end =
            (uint32_t)all->len;
        surroundings->link_length += regions ? 0 : all->len - before;
    }
    if (!regions)
        sg_squeeze_append(surroundings->prose->content, surroundings->segment_start,
                          in_link ? " " : text, in_link ? 1 : length);
}

void sg_surroundings_end_block(SgSurroundings *surroundings) {
    if (surroundings->text->len > surroundings->line_start)
        surroundings->line_start = g_string_append_c(surroundings->text, '\n')->len;
    GString *prose = surroundings->prose->content;
    size_t start = surroundings->segment_start;
    if (prose->len == start)
        return;
    SgSegment segment = {(uint32_t)start, (uint32_t)sg_squeeze_end(prose, start, SIZE_MAX), 0, 0};
    g_array_append_val(surroundings->prose->segments, segment);
    surroundings->segment_start = prose->len;
}

static bool begins_line(const char *text, size_t at) {
    return at == 0 || text[at - 1] == '\n';
}

static size_t end_of_entry(const SgSurroundings *surroundings, size_t link) {
    const SgRange *links = (SgRange *)surroundings->links->data;
    size_t end = MIN(links[link].end + LIST_ENTRY_BYTES, surroundings->text->len);
    size_t last = MIN(surroundings->links->len, link + LIST_ENTRY_BYTES);
    for (size_t next = link + 1; next < last && links[next].start < end; next++)
        if (begins_line(surroundings->text->str, links[next].start))
            return MAX(links[next].start, links[link].end);
    return end;
}

static bool is_break(char c) {
    return c == ' ' || c == '\n' || c == '\0';
}

void sg_surroundings_near(const SgSurroundings *surroundings, size_t link, GString *near) {
    const char *text = surroundings->text->str;
    SgRange own = g_array_index(surroundings->links, SgRange, link);
    size_t from = own.start;
    size_t to = own.end;
    while (!begins_line(text, from) && own.start - from < CONTEXT_BYTES)
        from--;
    if (from == own.start)
        to = end_of_entry(surroundings, link);
    else
        while (text[to] && text[to] != '\n' && to - own.end < CONTEXT_BYTES)
            to++;
    /* Only whole words, which also keeps characters whole. */
    while (from < own.start && from > 0 && !is_break(text[from - 1]))
        from++;
    while (to > own.end && !is_break(text[to]) && !is_break(text[to - 1]))
        to--;
    g_string_append_len(g_string_truncate(near, 0), text + from, (gssize)(own.start - from));
    g_string_append_len(g_string_append_c(near, ' '), text + own.end, (gssize)(to - own.end));
}
