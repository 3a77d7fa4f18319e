#include "page/url/url_views.h"

#include <string.h>

typedef struct {
    const char *text;
    size_t length;
} Name;

static bool is_word_byte(char byte) {
    return g_ascii_isalnum(byte) || (byte & 0x80);
}

static Name stem_of(const char *segment) {
    bool has_extension = sg_segment_is_file(segment) || sg_segment_is_script(segment);
    return (Name){segment,
                  has_extension ? (size_t)(strrchr(segment, '.') - segment) : strlen(segment)};
}

/* What the software calls the page. The start page has no name. */
static Name name_of(const SgUrlPath *page) {
    if (page->parameter_count > 0) {
        const char *value = page->parameters[page->parameter_count - 1].value;
        return (Name){value, strlen(value)};
    }
    const char *last = sg_url_path_from_end(page, 0);
    return stem_of(g_str_has_prefix(last, "index.") ? sg_url_path_from_end(page, 1) : last);
}

/* Letter case and punctuation change from one place to another: "Green_tea", "Green+tea".
 * Returns the length of what precedes the name at the end of `text`, or -1. */
static ssize_t find_at_end(Name text, Name name) {
    bool has_matched = false;
    for (; name.length > 0; name.length--) {
        if (!is_word_byte(name.text[name.length - 1]))
            continue;
        while (text.length > 0 && !is_word_byte(text.text[text.length - 1]))
            text.length--;
        if (text.length == 0 || g_ascii_tolower(text.text[--text.length]) !=
                                    g_ascii_tolower(name.text[name.length - 1]))
            return -1;
        has_matched = true;
    }
    return has_matched ? (ssize_t)text.length : -1;
}

static bool segment_is(const char *segment, Name name) {
    return find_at_end(stem_of(segment), name) == 0;
}

/* A value may hold the page's whole address. */
static bool value_names(const char *value, Name name) {
    ssize_t before = find_at_end((Name){value, strlen(value)}, name);
    if (before < 0)
        before = find_at_end(stem_of(value), name);
    return before == 0 || (before > 0 && !is_word_byte(value[before - 1]));
}

bool sg_url_has_parameter(const SgUrlPath *url, const SgParameter *parameter) {
    for (unsigned i = 0; i < url->parameter_count; i++)
        if (strcmp(url->parameters[i].name, parameter->name) == 0 &&
            strcmp(url->parameters[i].value, parameter->value) == 0)
            return true;
    return false;
}

static bool starts_with_path(const SgUrlPath *url, const SgUrlPath *page) {
    for (unsigned i = 0; i < page->segment_count; i++)
        if (i == url->segment_count || strcmp(url->segments[i], page->segments[i]) != 0)
            return false;
    return true;
}

static bool adds_parameters(const SgUrlPath *url, const SgUrlPath *page) {
    for (unsigned i = 0; i < page->parameter_count; i++)
        if (!sg_url_has_parameter(url, &page->parameters[i]))
            return false;
    return url->parameter_count > page->parameter_count;
}

static bool has_same_names(const SgUrlPath *url, const SgUrlPath *page) {
    for (unsigned i = 0; i < MIN(url->parameter_count, page->parameter_count); i++)
        if (strcmp(url->parameters[i].name, page->parameters[i].name) != 0)
            return false;
    return url->parameter_count == page->parameter_count;
}

SgUrlRelation sg_url_relation(const SgUrlPath *url, const SgUrlPath *page) {
    if (starts_with_path(url, page)) {
        if (url->segment_count == page->segment_count && adds_parameters(url, page))
            return SG_URL_ADDS_QUERY;
        if (url->segment_count == page->segment_count && has_same_names(url, page))
            return SG_URL_UNRELATED;
        if (url->segment_count > page->segment_count && page->segment_count > 0 &&
            page->parameter_count == 0)
            return SG_URL_BELOW_PAGE;
    }
    Name name = name_of(page);
    for (unsigned i = 0; i < url->segment_count; i++)
        if (segment_is(url->segments[i], name))
            return SG_URL_NAMES_PAGE;
    for (unsigned i = 0; i < url->parameter_count; i++)
        if (value_names(url->parameters[i].value, name))
            return SG_URL_NAMES_PAGE;
    return SG_URL_UNRELATED;
}

void sg_append_without_numbers(GString *shape, const char *text) {
    while (*text) {
        size_t length = 0;
        bool has_digit = false;
        for (; is_word_byte(text[length]); length++)
            has_digit |= g_ascii_isdigit(text[length]);
        length = MAX(length, 1);
        g_string_append_len(shape, has_digit ? "#" : text, has_digit ? 1 : (gssize)length);
        text += length;
    }
}

static bool is_folder_of(const SgUrlPath *page, const char *segment) {
    for (unsigned i = 0; i + 1 < page->segment_count; i++)
        if (strcmp(page->segments[i], segment) == 0)
            return !sg_segment_is_script(segment);
    return false;
}

static void append_path(GString *shape, const SgUrlPath *url, const SgUrlPath *page,
                        SgUrlRelation relation) {
    unsigned first = relation >= SG_URL_BELOW_PAGE ? page->segment_count : 0;
    if (relation >= SG_URL_BELOW_PAGE)
        g_string_append_c(shape, '*');
    for (unsigned i = first; i < url->segment_count; i++) {
        const char *segment = url->segments[i];
        bool is_taken = relation == SG_URL_NAMES_PAGE &&
                        (segment_is(segment, name_of(page)) || is_folder_of(page, segment));
        if (!is_taken)
            sg_append_without_numbers(g_string_append_c(shape, '/'), segment);
        else if (!g_str_has_suffix(shape->str, "/*"))
            g_string_append(shape, "/*");
    }
    if (url->ends_in_slash && relation != SG_URL_ADDS_QUERY)
        g_string_append_c(shape, '/');
}

char *sg_view_shape(const SgUrlPath *url, const SgUrlPath *page) {
    SgUrlRelation relation = sg_url_relation(url, page);
    GString *shape = g_string_new(NULL);
    append_path(shape, url, page, relation);
    char separator = '?';
    for (unsigned i = 0; i < url->parameter_count; i++) {
        const SgParameter *parameter = &url->parameters[i];
        if (relation == SG_URL_ADDS_QUERY && sg_url_has_parameter(page, parameter))
            continue;
        g_string_append_printf(shape, "%c%s=", separator, parameter->name);
        if (relation != SG_URL_UNRELATED && value_names(parameter->value, name_of(page)))
            g_string_append_c(shape, '*');
        else
            sg_append_without_numbers(shape, parameter->value);
        separator = '&';
    }
    return g_string_free(shape, FALSE);
}

/* "Special:" of "Special:Search", as a new string. NULL for "https://..." and "12:30". */
static char *namespace_of(const char *part) {
    size_t length = strcspn(part, ":/0123456789");
    bool has_one = length > 1 && part[length] == ':' && is_word_byte(part[length + 1]);
    return has_one ? g_strndup(part, length + 1) : NULL;
}

char *sg_url_family(const SgUrlPath *url) {
    char *prefix = NULL;
    for (unsigned i = 0; !prefix && i < url->segment_count; i++)
        prefix = namespace_of(url->segments[i]);
    if (!prefix && url->parameter_count > 0)
        prefix = namespace_of(url->parameters[0].value);
    if (prefix)
        return prefix;

    GString *family = g_string_new("/");
    for (unsigned i = 0; i + (url->parameter_count == 0) < url->segment_count; i++) {
        sg_append_without_numbers(family, url->segments[i]);
        g_string_append_c(family, '/');
    }
    for (unsigned i = 0; i < url->parameter_count; i++)
        g_string_append(g_string_append_c(family, i ? '&' : '?'), url->parameters[i].name);
    return g_string_free(family, FALSE);
}
