#include "metrics/roles/url_shape.h"

#include "graph/address.h"
#include "metrics/roles/role_words.h"
#include "page/url/url_route.h"

#include <string.h>

#define DIGITS "0123456789"

static bool span_equals(SgUrlSpan span, const char *text) {
    return span.length == strlen(text) && g_ascii_strncasecmp(span.start, text, span.length) == 0;
}

static bool ends_with(SgUrlSpan span, const char *text) {
    size_t length = MIN(span.length, strlen(text));
    return span_equals((SgUrlSpan){span.start + span.length - length, length}, text);
}

SgUrlSpan sg_stem_name(SgUrlSpan stem) {
    const char *slash = memrchr(stem.start, '/', stem.length);
    const char *end = stem.start + stem.length;
    bool is_host = slash && slash > stem.start && slash[-1] == '/';
    const char *name = slash ? slash + 1 : stem.start;
    return is_host ? (SgUrlSpan){end, 0} : (SgUrlSpan){name, (size_t)(end - name)};
}

SgUrlSpan sg_stem_above(SgUrlSpan stem) {
    size_t name_length = sg_stem_name(stem).length;
    stem.length -= name_length > 0 ? MIN(stem.length, name_length + 1) : 0;
    return stem;
}

SgUrlSpan sg_url_stem(const char *url) {
    static const char *const extensions[] = {".html", ".htm", ".xhtml", ".shtml",
                                             ".php",  ".asp", ".aspx",  ".jsp"};
    SgUrlSpan stem = {url, strcspn(url, "?#")};
    if (url[stem.length] == '#' && sg_fragment_is_route(url + stem.length + 1))
        stem.length = strcspn(url, "?");
    if (stem.length > 0 && url[stem.length - 1] == '/')
        return (SgUrlSpan){url, stem.length - 1};
    SgUrlSpan name = sg_stem_name(stem);
    const char *dot = memrchr(name.start, '.', name.length);
    for (size_t i = 0; dot && i < G_N_ELEMENTS(extensions); i++)
        if (span_equals((SgUrlSpan){dot, (size_t)(name.start + name.length - dot)}, extensions[i]))
            stem.length = (size_t)(dot - url);
    return span_equals(sg_stem_name(stem), "index") ? sg_stem_above(stem) : stem;
}

static SgUrlSpan before_colon(SgUrlSpan name) {
    const char *colon = memchr(name.start, ':', name.length);
    bool has_rest = colon && colon + 1 < name.start + name.length && !strchr("_/ ", colon[1]);
    return (SgUrlSpan){name.start, has_rest ? (size_t)(colon - name.start) : 0};
}

SgUrlSpan sg_url_namespace(const char *url) {
    const char *query = strchr(url, '?');
    const char *value = query ? strchr(query, '=') : NULL;
    SgUrlSpan of_query =
        value ? before_colon((SgUrlSpan){value + 1, strcspn(value + 1, "&")}) : (SgUrlSpan){url, 0};
    return of_query.length > 0 ? of_query : before_colon(sg_stem_name(sg_url_stem(url)));
}

static bool is_number(SgUrlSpan span) {
    return span.length > 0 && strspn(span.start, DIGITS) >= span.length;
}

bool sg_is_date(SgUrlSpan segment) {
    const char *text = segment.start;
    bool has_year = segment.length >= 4 && strspn(text, DIGITS) >= 4 &&
                    (g_str_has_prefix(text, "19") || g_str_has_prefix(text, "20"));
    if (!has_year || segment.length == 4)
        return has_year;
    const char *month = text + 4 + (text[4] == '-');
    size_t rest = segment.length - (size_t)(month - text);
    bool has_month =
        strspn(month, DIGITS) >= 2 && strncmp(month, "01", 2) >= 0 && strncmp(month, "12", 2) <= 0;
    return has_month && strspn(month, DIGITS "-") >= rest &&
           (rest == 2 || rest == 4 + (size_t)(text[4] == '-'));
}

static unsigned flags_of(SgUrlSpan span) {
    return sg_role_word_flags(span.start, span.length);
}

/* The shape of a URL in which a keyword with these flags precedes a name, as in /tag/tea. */
static SgUrlShape shape_for_keyword(unsigned flags) {
    if (flags & SG_ROLE_WORD_CATEGORY)
        return SG_SHAPE_CATEGORY;
    if (flags & SG_ROLE_WORD_TAG)
        return SG_SHAPE_TAG;
    if (flags & SG_ROLE_WORD_AUTHOR)
        return SG_SHAPE_AUTHOR;
    return flags & SG_ROLE_WORD_ATTACHMENT ? SG_SHAPE_ATTACHMENT : SG_SHAPE_PLAIN;
}

/* Beside other parameters, a category may only say where an item was found: ?cat=3&id=7. */
static SgUrlShape shape_of_query(const char *query) {
    SgUrlSpan key = {query, strcspn(query, "=&")};
    if (strchr(query, '&') || query[key.length] != '=')
        return SG_SHAPE_PLAIN;
    const char *value = query + key.length + 1;
    unsigned flags = flags_of(key);
    if ((flags & SG_ROLE_WORD_PERIOD) && sg_is_date((SgUrlSpan){value, strlen(value)}))
        return SG_SHAPE_DATE;
    /* Software prefixes the word: ?filter_tag=tea, ?searchtags=tea. */
    if (!flags && (ends_with(key, "tag") || ends_with(key, "tags")))
        return SG_SHAPE_TAG;
    return shape_for_keyword(flags);
}

static SgUrlShape shape_of_date(SgUrlSpan stem) {
    for (unsigned parts = 1; parts <= 3; parts++, stem = sg_stem_above(stem)) {
        SgUrlSpan name = sg_stem_name(stem);
        if (sg_is_date(name) && name.length == 4)
            return parts == 1 ? SG_SHAPE_YEAR : SG_SHAPE_DATE;
        if (name.length > 2 || !is_number(name))
            break;
    }
    return SG_SHAPE_PLAIN;
}

static SgUrlShape shape_of_path(SgUrlSpan stem) {
    if (sg_stem_name(stem).length == 0)
        return SG_SHAPE_ROOT;
    SgUrlSpan above = sg_stem_above(stem);
    SgUrlShape shape = shape_for_keyword(flags_of(sg_stem_name(above)));
    if (shape != SG_SHAPE_PLAIN || (shape = shape_of_date(stem)) != SG_SHAPE_PLAIN)
        return shape;
    for (; sg_stem_name(above).length > 0; above = sg_stem_above(above))
        if (flags_of(sg_stem_name(above)) & SG_ROLE_WORD_CATEGORY)
            return SG_SHAPE_SUBCATEGORY;
    unsigned flags = flags_of(sg_stem_name(stem));
    if (flags &
        (SG_ROLE_WORD_INDEX | SG_ROLE_WORD_CATEGORY | SG_ROLE_WORD_TAG | SG_ROLE_WORD_AUTHOR))
        return SG_SHAPE_INDEX;
    return flags & SG_ROLE_WORD_UTILITY ? SG_SHAPE_UTILITY : SG_SHAPE_PLAIN;
}

static SgUrlShape shape_in_namespace(SgUrlSpan namespace) {
    unsigned flags = flags_of(namespace);
    if (flags & SG_ROLE_WORD_FILE)
        return SG_SHAPE_ATTACHMENT;
    const char *name = namespace.start + namespace.length + 1;
    if (!flags && sg_role_word_flags(name, strcspn(name, "?&")) & SG_ROLE_WORD_UTILITY)
        return SG_SHAPE_UTILITY;
    return shape_for_keyword(flags);
}

SgUrlShape sg_url_shape(const char *url) {
    g_autofree char *decoded = strchr(url, '%') ? sg_decoded_url(url) : NULL;
    const char *path = sg_address_of(decoded ? decoded : url).path;
    if (*path != '/') /* The label of an imported node. */
        return SG_SHAPE_PLAIN;
    SgUrlSpan namespace = sg_url_namespace(path);
    if (namespace.length > 0)
        return shape_in_namespace(namespace);
    const char *query = strchr(path, '?');
    return query ? shape_of_query(query + 1) : shape_of_path(sg_url_stem(path));
}
