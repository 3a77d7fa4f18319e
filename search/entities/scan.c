#include "search/entities/scan.h"

enum { LOOKAHEAD_WINDOW = 200 };

static size_t start_of_character(const SgEntityFinder *finder, size_t at) {
    while ((sg_scan_at(finder, at) & 0xC0) == 0x80)
        at--;
    return at;
}

static bool search(SgEntityFinder *finder, const char *expression, size_t from, size_t to,
                   SgScanSpan *match) {
    SgRegex *regex = g_hash_table_lookup(finder->regexes, expression);
    if (!regex) {
        size_t error_offset;
        g_autoptr(GError) error = NULL;
        regex = sg_regex_new(expression, &error_offset, &error);
        g_assert_no_error(error);
        g_hash_table_insert(finder->regexes, (char *)expression, regex);
    }
    SgScanSpan span = {.end = start_of_character(finder, from)};
    if (sg_regex_next(regex, finder->scratch, finder->text, start_of_character(finder, to),
                      &span.start, &span.end) != SG_REGEX_FOUND)
        return false;
    if (match)
        *match = span;
    return true;
}

bool sg_scan_after(SgEntityFinder *finder, const char *expression, size_t at, SgScanSpan *match) {
    return search(finder, expression, at, MIN(at + LOOKAHEAD_WINDOW, finder->length), match);
}

bool sg_scan_before(SgEntityFinder *finder, const char *expression, size_t at, size_t window,
                    SgScanSpan *match) {
    return search(finder, expression, at - MIN(at, window), at, match);
}

void sg_scan_add(SgEntityFinder *finder, SgEntityType type, SgScanSpan span,
                 const SgCountry *country) {
    SgEntity entity = {type, (uint32_t)span.start, (uint32_t)span.end,
                       g_string_chunk_insert(finder->values, finder->value->str), country};
    g_array_append_val(finder->found, entity);
}
