#include "page/html/reader_pair.h"

#define FOR_EACH_LISTENER(pair)                                                                    \
    for (const SgHtmlListener *each = (pair)->listeners; each < (pair)->listeners + 2; each++)

static bool is_heard_only_on_request(SgTag tag) {
    return tag == SG_TAG_SCRIPT || tag == SG_TAG_STYLE || tag == SG_TAG_TITLE;
}

static bool hears_content(const SgHtmlReader *reader, SgTag tag) {
    return reader->tags[tag] && !(tag == SG_TAG_SCRIPT && reader->skips_script_text);
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    SgReaderPair *pair = data;
    if (is_heard_only_on_request(tag) && hears_content(&pair->reader, tag))
        pair->hidden = tag;
    FOR_EACH_LISTENER(pair) {
        if (each->reader->tags[tag])
            each->reader->start(each->data, tag, attributes);
        else if (sg_html_has_marker(each->reader, attributes))
            each->reader->start(each->data, SG_TAG_OTHER, attributes);
    }
}

static void on_end(void *data, SgTag tag) {
    SgReaderPair *pair = data;
    if (tag == pair->hidden)
        pair->hidden = SG_TAG_OTHER;
    FOR_EACH_LISTENER(pair) {
        if (each->reader->end && hears_content(each->reader, tag))
            each->reader->end(each->data, tag);
    }
}

static void on_text(void *data, const char *text, size_t length) {
    const SgReaderPair *pair = data;
    FOR_EACH_LISTENER(pair) {
        if (each->reader->text &&
            (pair->hidden == SG_TAG_OTHER || hears_content(each->reader, pair->hidden)))
            each->reader->text(each->data, text, length);
    }
}

static void on_gap(void *data, bool is_block) {
    const SgReaderPair *pair = data;
    FOR_EACH_LISTENER(pair) {
        if (each->reader->gap)
            each->reader->gap(each->data, is_block);
    }
}

static bool add_names(const char **all, const char *const *names) {
    for (; names && *names; names++) {
        size_t place = 0;
        while (all[place] && (*all[place] != **names || strcmp(all[place], *names) != 0))
            place++;
        if (place == SG_MOST_PAIR_ATTRIBUTES)
            return false;
        all[place] = *names;
    }
    return true;
}

bool sg_reader_pair_init(SgReaderPair *pair, SgHtmlListener first, SgHtmlListener second) {
    *pair = (SgReaderPair){.reader = {.attributes = pair->attributes,
                                      .skips_script_text = true,
                                      .start = on_start,
                                      .end = on_end,
                                      .text = on_text,
                                      .gap = on_gap},
                           .listeners = {first, second}};
    FOR_EACH_LISTENER(pair) {
        if (!add_names(pair->attributes, each->reader->attributes) ||
            !add_names(pair->markers, each->reader->markers))
            return false;
        for (SgTag tag = 0; tag < SG_TAG_COUNT; tag++)
            pair->reader.tags[tag] |= each->reader->tags[tag];
        pair->reader.all_text |= each->reader->all_text;
        pair->reader.skips_script_text &= !hears_content(each->reader, SG_TAG_SCRIPT);
    }
    pair->reader.markers = pair->markers[0] ? pair->markers : NULL;
    return true;
}
