#include "page/script_shell.h"

#include "page/text.h"

enum { MAX_PLACEHOLDER_LENGTH = 120 };

static bool has_mount_point(const SgText *text) {
    static const char *const mounts[] = {"root",      "app",    "__next", "__nuxt",
                                         "___gatsby", "svelte", NULL};
    const char *end = text->ids->str + text->ids->len;
    for (const char *id = text->ids->str; id < end; id += strlen(id) + 1)
        if (g_strv_contains(mounts, id))
            return true;
    return false;
}

static void note_script(void *has_script, SgTag tag G_GNUC_UNUSED,
                        const char *const *attributes G_GNUC_UNUSED) {
    *(bool *)has_script = true;
}

bool sg_is_script_shell(const SgHtmlSource *source) {
    static const char *const no_attributes[] = {NULL};
    static const SgHtmlReader scripts = {
        .tags = {[SG_TAG_SCRIPT] = true}, .attributes = no_attributes, .start = note_script};
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    bool has_script = false;
    sg_html_parse(parser, source, &scripts, &has_script);
    if (!has_script)
        return false;
    g_autoptr(SgText) text = sg_text_new();
    sg_text_read(text, parser, source, SG_TEXT_IDS);

    size_t length = 0;
    bool has_loading_notice = false;
    for (unsigned i = 0; i < text->segments->len; i++) {
        SgSegment segment = g_array_index(text->segments, SgSegment, i);
        const char *words = text->content->str + segment.start;
        if (segment.flags & SG_SEGMENT_IN_NOSCRIPT)
            continue;
        length += segment.length;
        has_loading_notice |= strcasestr(words, "loading") || strcasestr(words, "javascript");
    }
    return length == 0 ||
           (length <= MAX_PLACEHOLDER_LENGTH && (has_loading_notice || has_mount_point(text)));
}
