#include "page/html/reader_group.h"

#define FOR_EACH_LISTENER(group)                                                                   \
    for (const SgHtmlListener *each = (group)->listeners;                                          \
         each < (group)->listeners + (group)->count; each++)

static bool is_heard_only_on_request(SgTag tag) {
    return tag == SG_TAG_SCRIPT || tag == SG_TAG_STYLE || tag == SG_TAG_TITLE;
}

static bool hears_content(const SgHtmlReader *reader, SgTag tag) {
    return reader->tags[tag] && !(tag == SG_TAG_SCRIPT && reader->skips_script_text);
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    SgReaderGroup *group = data;
    if (is_heard_only_on_request(tag) && hears_content(&group->reader, tag))
        group->hidden = tag;
    FOR_EACH_LISTENER(group) {
        if (each->reader->tags[tag])
            each->reader->start(each->data, tag, attributes);
        else if (sg_html_has_marker(each->reader, attributes))
            each->reader->start(each->data, SG_TAG_OTHER, attributes);
    }
}

static void on_end(void *data, SgTag tag) {
    SgReaderGroup *group = data;
    if (tag == group->hidden)
        group->hidden = SG_TAG_OTHER;
    FOR_EACH_LISTENER(group) {
        if (each->reader->end && hears_content(each->reader, tag))
            each->reader->end(each->data, tag);
    }
}

static void on_text(void *data, const char *text, size_t length) {
    const SgReaderGroup *group = data;
    FOR_EACH_LISTENER(group) {
        if (each->reader->text &&
            (group->hidden == SG_TAG_OTHER || hears_content(each->reader, group->hidden)))
            each->reader->text(each->data, text, length);
    }
}

static void on_gap(void *data, bool is_block) {
    const SgReaderGroup *group = data;
    FOR_EACH_LISTENER(group) {
        if (each->reader->gap)
            each->reader->gap(each->data, is_block);
    }
}

static void add_names(const char **all, const char *const *names) {
    for (; names && *names; names++) {
        size_t place = 0;
        while (all[place] && (*all[place] != **names || strcmp(all[place], *names) != 0))
            place++;
        g_assert(place < SG_MAX_READER_ATTRIBUTES);
        all[place] = *names;
    }
}

void sg_reader_group_init(SgReaderGroup *group, const SgHtmlListener *listeners, size_t count) {
    *group = (SgReaderGroup){.reader = {.attributes = group->attributes,
                                        .skips_script_text = true,
                                        .start = on_start,
                                        .end = on_end,
                                        .text = on_text,
                                        .gap = on_gap},
                             .listeners = listeners,
                             .count = count};
    FOR_EACH_LISTENER(group) {
        add_names(group->attributes, each->reader->attributes);
        add_names(group->markers, each->reader->markers);
        for (SgTag tag = 0; tag < SG_TAG_COUNT; tag++)
            group->reader.tags[tag] |= each->reader->tags[tag];
        group->reader.all_text |= each->reader->all_text;
        group->reader.skips_script_text &= !hears_content(each->reader, SG_TAG_SCRIPT);
    }
    group->reader.markers = group->markers[0] ? group->markers : NULL;
}
