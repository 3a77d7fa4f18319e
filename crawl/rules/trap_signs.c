#include "crawl/rules/trap_signs.h"

#include <stdint.h>
#include <string.h>
#include <xxhash.h>

enum {
    MOST_REPEATS = 6,
    MOST_PARTS = 64,
    MOST_NESTED_QUERIES = 3,
    YEARS_AHEAD = 2,
    DEPTHS_OF_A_FLOATING_NAME = 4,
    FLOATING_NAMES_OF_A_SHUFFLE = 3,
    REPEATS_OF_A_SHUFFLE = 2,
};

#define DIGITS "0123456789"

struct SgTrapSigns {
    int this_year;
    GRegex *date;
    GRegex *year;
    GRegex *random_value;
    GHashTable *seen;    /* Hashes of parts. */
    GHashTable *depths;  /* Hash of a folder name to a bit for each depth that it had. */
    GHashTable *highest; /* Hash of a path without its numbers to the highest of them. */
};

SgTrapSigns *sg_trap_signs_new(int this_year) {
    const GRegexCompileFlags flags = G_REGEX_OPTIMIZE | G_REGEX_CASELESS | G_REGEX_RAW;
    SgTrapSigns *signs = g_new(SgTrapSigns, 1);
    *signs = (SgTrapSigns){
        .this_year = this_year,
        .date = g_regex_new(
            "(?<![a-z])(?:calendar|calendario|calendrier|kalender|kalendarz|cal)(?:\\.\\w+)?"
            "(?:/|\\?(?!id=)[a-z]{1,6}=)-?\\d+(?:[-/]\\d+)*"
            "|(?<![a-z])(?:year|month|week|day|date|yr|ym)[=/:]-?\\d+(?:[-/.w]\\d+)*"
            "|(?<=[?&])y=\\d{4}(?!\\d)|(?<=\\d&)[md]=\\d\\d?(?!\\d)"
            "|(?<!\\d)[12]\\d{3}(?:[-/_.]|%2F)(?:w\\d\\d?|1[0-2]|0?[1-9])(?:(?:[-/"
            "_.]|%2F)\\d\\d?)?(?!\\d)"
            "|(?<!\\d)\\d\\d?[-.]\\d\\d?[-.][12]\\d{3}(?!\\d)",
            flags, 0, NULL),
        .year = g_regex_new("(?<!\\d)([12]\\d{3})(?:\\d\\d){0,2}(?!\\d)", flags, 0, NULL),
        .random_value =
            g_regex_new("(?<=[=/(])(?:(?=[a-z]*\\d)[a-z\\d]{16,}|[a-f\\d-]{36})(?=[&/)]|$)"
                        "|(?<==)(?:(?=\\d*[a-f])[a-f\\d]{8,}|\\d{10,13}|0\\.\\d{8,})(?=&|$)",
                        flags, 0, NULL),
        .seen = g_hash_table_new(NULL, NULL),
        .depths = g_hash_table_new(NULL, NULL),
        .highest = g_hash_table_new(NULL, NULL),
    };
    return signs;
}

void sg_trap_signs_free(SgTrapSigns *signs) {
    g_regex_unref(signs->date);
    g_regex_unref(signs->year);
    g_regex_unref(signs->random_value);
    g_hash_table_unref(signs->seen);
    g_hash_table_unref(signs->depths);
    g_hash_table_unref(signs->highest);
    g_free(signs);
}

static void *hash(const char *text, size_t length, uint64_t seed) {
    return GSIZE_TO_POINTER(XXH3_64bits_withSeed(text, length, seed));
}

/* The hashes of a path's segments, or of the name and value pairs of its query. */
typedef struct {
    void *items[MOST_PARTS];
    unsigned count;
    void *page_number; /* The item that is one, or NULL. */
} Parts;

static void add_part(Parts *parts, void *part) {
    if (parts->count < MOST_PARTS)
        parts->items[parts->count++] = part;
}

static Parts segments_of(const char *path) {
    Parts parts = {0};
    for (const char *at = path; *at == '/';) {
        size_t length = strcspn(++at, "/?");
        add_part(&parts, hash(at, length, 0));
        at += length;
    }
    return parts;
}

static bool is_paging_name(const char *from, const char *to) {
    static const char *const names[] = {"page",  "paged", "pg",    "offset",
                                        "start", "seite", "strona"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        size_t length = strlen(names[i]);
        if ((size_t)(to - from) >= length &&
            g_ascii_strncasecmp(to - length, names[i], length) == 0)
            return true;
    }
    return false;
}

/* The length of the list separator at this place, as in "red,blue" or "red+wool"; else 0. */
static size_t separator_at(const char *at) {
    if (strchr(",|+/", *at))
        return 1;
    return strncmp(at, "%2C", 3) == 0 || strncmp(at, "%7C", 3) == 0 || strncmp(at, "%2F", 3) == 0
               ? 3
               : 0;
}

static void add_items(Parts *parts, const char *from, const char *to, uint64_t seed) {
    for (const char *at = from; from <= to; at++) {
        size_t separator = at < to ? separator_at(at) : 1;
        if (separator == 0)
            continue;
        add_part(parts, hash(from, (size_t)(at - from), seed));
        from = at + separator;
        at = from - 1;
    }
}

/* Each value of the query, and of a list that ends the path; and last the rest of the path. */
static Parts filters_of(const char *path) {
    Parts parts = {0};
    const char *query = strchrnul(path, '?');
    for (const char *at = query; *at;) {
        const char *name = at + 1;
        const char *name_end = name + strcspn(name, "=&");
        at = strchrnul(name_end, '&');
        add_items(&parts, name_end + 1, at,
                  GPOINTER_TO_SIZE(hash(name, (size_t)(name_end - name), 1)));
        if (name_end < at && is_paging_name(name, name_end))
            parts.page_number = parts.items[parts.count - 1];
    }
    const char *end = query - (query > path + 1 && query[-1] == '/');
    const char *last = (const char *)memrchr(path, '/', (size_t)(end - path)) + 1;
    bool is_list = last + strcspn(last, ",+") < end;
    if (is_list)
        add_items(&parts, last, end, 4);
    add_part(&parts, hash(path, (size_t)((is_list ? last : query) - path), 3));
    return parts;
}

/* How many parts repeat an earlier one, and in `most` how often the most frequent occurs. */
static unsigned count_repeats(const Parts *parts, unsigned *most) {
    unsigned repeats = 0;
    for (unsigned i = 0; i < parts->count; i++) {
        unsigned earlier = 0;
        for (unsigned j = 0; j < i; j++)
            earlier += parts->items[j] == parts->items[i];
        repeats += earlier > 0;
        *most = MAX(*most, earlier + 1);
    }
    return repeats;
}

bool sg_path_repeats(const char *path) {
    Parts segments = segments_of(path);
    unsigned most = 0;
    count_repeats(&segments, &most);
    /* A URL that holds the URL before it, as in /login?next=..., over and over. */
    unsigned queries = 0;
    for (const char *at = path; (at = strpbrk(at, "?%")); at++)
        queries += *at == '?' || strncmp(at, "%3F", 3) == 0;
    bool nests = queries > MOST_NESTED_QUERIES || strstr(path, "%25253F");
    return nests || most > MOST_REPEATS || segments.count == MOST_PARTS;
}

bool sg_path_has_date(const SgTrapSigns *signs, const char *path) {
    return strpbrk(path, DIGITS) && g_regex_match(signs->date, path, 0, NULL);
}

/* The URL counts as new if, without the matches of `varying`, it has not been seen before. */
static SgTrapSign sign_of_remainder(SgTrapSigns *signs, SgTrapKind kind, const GRegex *varying,
                                    const char *path) {
    g_autofree char *rest = g_regex_replace_literal(varying, path, -1, 0, "", 0, NULL);
    const char *text = rest ? rest : path;
    return (SgTrapSign){
        .kind = kind, .new_parts = g_hash_table_add(signs->seen, hash(text, strlen(text), 2)) != 0};
}

static SgTrapSign sign_of_date(SgTrapSigns *signs, const char *path) {
    g_autoptr(GMatchInfo) match = NULL;
    SgTrapKind kind = SG_TRAP_CALENDAR;
    if (g_regex_match(signs->year, path, 0, &match)) {
        g_autofree char *digits = g_match_info_fetch(match, 1);
        int64_t years_ahead = g_ascii_strtoll(digits, NULL, 10) - signs->this_year;
        kind = years_ahead < 0             ? SG_TRAP_PAST_DATE
               : years_ahead > YEARS_AHEAD ? SG_TRAP_FAR_DATE
                                           : kind;
    }
    return sign_of_remainder(signs, kind, signs->date, path);
}

static SgTrapSign sign_of_parts(SgTrapSigns *signs, SgTrapKind kind, const Parts *parts) {
    SgTrapSign sign = {.kind = kind};
    for (unsigned i = 0; i < parts->count; i++) {
        if (!g_hash_table_add(signs->seen,
                              GSIZE_TO_POINTER(GPOINTER_TO_SIZE(parts->items[i]) + kind)))
            continue;
        if (parts->items[i] == parts->page_number)
            sign.is_new_page_number = true;
        else
            sign.new_parts++;
    }
    return sign;
}

static bool is_shuffle(SgTrapSigns *signs, const Parts *segments) {
    unsigned floating = 0;
    for (unsigned depth = 0; depth + 1 < MIN(segments->count, 32); depth++) {
        void *name = segments->items[depth];
        unsigned depths = GPOINTER_TO_UINT(g_hash_table_lookup(signs->depths, name)) | 1U << depth;
        g_hash_table_insert(signs->depths, name, GUINT_TO_POINTER(depths));
        floating += __builtin_popcount(depths) >= DEPTHS_OF_A_FLOATING_NAME;
    }
    unsigned most = 0;
    return floating >= FLOATING_NAMES_OF_A_SHUFFLE ||
           count_repeats(segments, &most) >= REPEATS_OF_A_SHUFFLE;
}

SgTrapSign sg_trap_sign_of_mixture(SgTrapSigns *signs, const char *path, const char *source) {
    if (sg_path_has_date(signs, path) && sg_path_has_date(signs, source))
        return sign_of_date(signs, path);
    if (strpbrk(path, DIGITS) && g_regex_match(signs->random_value, path, 0, NULL))
        return sign_of_remainder(signs, SG_TRAP_ONE_TIME, signs->random_value, path);

    Parts filters = filters_of(path);
    unsigned filter_count = filters.count - 1;
    if (filter_count >= 2)
        return sign_of_parts(signs, filter_count == 2 ? SG_TRAP_TWO_FILTERS : SG_TRAP_FILTERS,
                             &filters);
    Parts segments = segments_of(path);
    if (!is_shuffle(signs, &segments))
        return (SgTrapSign){.kind = SG_TRAP_NONE};
    if (filter_count > 0)
        add_part(&segments, filters.items[0]);
    return sign_of_parts(signs, SG_TRAP_SHUFFLE, &segments);
}

/* The first number of `a` that differs in `b`, if all but their numbers is equal; else NULL. Adds
 * what is not a number to `shape`. */
static const char *first_other_number(const char *a, const char *b, uint64_t *shape) {
    const char *other = NULL;
    while (*a || *b) {
        size_t text = strcspn(a, DIGITS);
        if (text != strcspn(b, DIGITS) || memcmp(a, b, text) != 0)
            return NULL;
        *shape = XXH3_64bits_withSeed(a, text, *shape);
        a += text;
        b += text;
        size_t digits = strspn(a, DIGITS);
        size_t other_digits = strspn(b, DIGITS);
        if (!other && (digits != other_digits || memcmp(a, b, digits) != 0))
            other = a;
        a += digits;
        b += other_digits;
    }
    return other;
}

SgTrapKind sg_trap_sign_of_counting(SgTrapSigns *signs, const char *path, const char *source) {
    uint64_t shape = 0;
    const char *digits = first_other_number(path, source, &shape);
    if (!digits)
        return SG_TRAP_NONE;
    size_t number = MIN(g_ascii_strtoull(digits, NULL, 10), SIZE_MAX);
    if (number < GPOINTER_TO_SIZE(g_hash_table_lookup(signs->highest, GSIZE_TO_POINTER(shape))))
        return SG_TRAP_NONE;
    g_hash_table_insert(signs->highest, GSIZE_TO_POINTER(shape), GSIZE_TO_POINTER(number));
    bool is_paging = digits[-1] == '=' && is_paging_name(path, digits - 1);
    return is_paging ? SG_TRAP_PAGINATION : SG_TRAP_COUNTER;
}
