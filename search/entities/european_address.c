/* A postcode has its town beside it, and a street before or after the two. Most postcodes look like
 * any number, so a word must mark the street as one, unless the country is known: from the page,
 * from a prefix such as "DK-", or from its name after the town. */
#include "search/entities/european_address.h"

#include "page/strings.h"
#include "search/entities/european_forms.h"
#include "search/entities/european_syntax.h"

enum { STREET_WINDOW = 110, PART_WINDOW = 60, NAME_WINDOW = 60, MAX_PARTS = 4, MAX_PREFIX = 3 };

static const char town_after[] = CASE_SENSITIVE
    "\\G(?:,? | [-–] )" EUROPEAN_TOWN "(?<=\\pL\\pL|\\pL \\pL)"
    "(?:(?<=Praha|Prague|Cedex|CEDEX) \\d\\d?\\b| cedex(?: \\d\\d?\\b)?| \\(\\p{Lu}[\\pL ]+\\))?";
static const char town_below[] = CASE_SENSITIVE "\\G,?\\n" EUROPEAN_TOWN "(?=[,\\n]|\\z)";
static const char town_before[] = CASE_SENSITIVE WORD_START EUROPEAN_TOWN "\\z";
/* What may stand between a street and its postcode: a floor, a building, a box, a district. */
static const char further_part[] = CASE_SENSITIVE WORD_START
    "(?:" POST_BOX "|(?:\\d\\d?(?:\\.?[ºª°]|\\.|\\pL{1,3}) ?|(?<=, )\\d\\d? )?" UNIT_WORD
    "\\b\\.?(?: ?[\\p{Lu}\\d][\\w.º-]{0,4})?|\\d\\d?(?:\\.?[ºª°]|\\.)(?: "
    "?[\\p{Lu}\\d]ª?)?|" EUROPEAN_TOWN "(?: \\d\\d?)?|(?<=, )" EUROPEAN_TOWN
    " \\p{Ll}{3,}\\.?|\\([^()\\n]{1,40}\\))\\z";
static const char postcode_label[] =
    "\\b(?:c\\.?a?\\.?p|psč|[τt]\\.?[κk]|cod(?: po[sșş]tal)?|postal code)[.:]{0,2} ?\\z";
static const char box_word[] = CASE_SENSITIVE WORD_START BOX_WORD "\\z";
#define ANY_STREET                                                                                 \
    CASE_SENSITIVE WORD_START "(?:" PLAIN_NAME NUMBER_AFTER                                        \
                              "|(?<![^\\n:,] )(?!(?:19|20)\\d\\d)" NUMBER_BEFORE PLAIN_NAME        \
                              ")\\.?"
static const char plain_street[] = ANY_STREET "\\z";
/* "Web Summit 2019, Lisbon, Portugal" has no house number. */
static const char short_plain_street[] = ANY_STREET "(?<!\\d{4})\\z";

/* What surrounds a number that may be a postcode. */
typedef struct {
    SgEntityFinder *finder;
    size_t from;
    size_t at;
    size_t start; /* With its prefix. */
    char prefix[MAX_PREFIX + 1];
    const SgCountry *named_country; /* Whose name follows. */
    /* Where a street may end: before the postcode, and before each further part. */
    size_t street_ends[MAX_PARTS + 1];
    unsigned street_end_count; /* 0 until they are needed. */
} Candidate;

static bool search_back(const Candidate *candidate, const char *expression, size_t end,
                        size_t window, SgScanSpan *match) {
    return end > candidate->from && sg_scan_before(candidate->finder, expression, end,
                                                   MIN(window, end - candidate->from), match);
}

/* The length of the separator, such as a comma or a dash, that `text` begins with. */
static size_t separator_length(const char *text) {
    return *text && g_utf8_strchr(" ,;\n|-–—•·", -1, g_utf8_get_char(text))
               ? (size_t)(g_utf8_next_char(text) - text)
               : 0;
}

static size_t skip_separators(const char *text, size_t at) {
    for (size_t length, count = 0; count < 4 && (length = separator_length(text + at)); count++)
        at += length;
    return at;
}

static size_t skip_separators_back(const Candidate *candidate, size_t at) {
    const char *text = candidate->finder->text;
    for (int count = 0; count < 4 && at > candidate->from; count++) {
        const char *previous = g_utf8_prev_char(text + at);
        if (!separator_length(previous))
            break;
        at = (size_t)(previous - text);
    }
    return at;
}

/* "DK-2100", "LV 1050", "F - 75004" */
static void read_prefix(Candidate *candidate) {
    const SgEntityFinder *finder = candidate->finder;
    size_t end = skip_separators_back(candidate, candidate->at);
    size_t start = end;
    while (start > candidate->from && end - start < MAX_PREFIX &&
           g_ascii_isupper(finder->text[start - 1]))
        start--;
    size_t gap = candidate->at - end;
    bool is_joined = !memchr(finder->text + end, '\n', gap) && finder->text[end] != ',' &&
                     (end - start > 1 || gap == 0 || finder->text[end] != ' ');
    if (!is_joined || (start > 0 && !strchr(" ,\n(", finder->text[start - 1])))
        return;
    memcpy(candidate->prefix, finder->text + start, end - start);
    for (const SgEuropeanForm *form = sg_european_forms; form->country && start < end; form++)
        if (sg_list_has_word(form->prefixes, candidate->prefix))
            candidate->start = start;
}

static void find_street_ends(Candidate *candidate) {
    SgScanSpan part = {candidate->start, 0};
    search_back(candidate, postcode_label, part.start, sizeof "postal code: ", &part);
    do {
        size_t end = skip_separators_back(candidate, part.start);
        candidate->street_ends[candidate->street_end_count++] = end;
        if (!search_back(candidate, further_part, end, PART_WINDOW, &part))
            return;
    } while (candidate->street_end_count <= MAX_PARTS);
}

/* The end of a postcode in that form at `at`, or 0. It is no part of a longer number. */
static size_t match_postcode(const char *text, size_t at, const char *form) {
    for (; *form; form++) {
        bool matches = *form == '#'   ? g_ascii_isdigit(text[at])
                       : *form == '@' ? g_ascii_isupper(text[at])
                                      : text[at] == *form;
        if (!matches && *form != ' ')
            return 0;
        at += matches;
    }
    bool goes_on = g_unichar_isalnum(g_utf8_get_char(text + at)) ||
                   (text[at] && strchr(" .-/:", text[at]) && g_ascii_isdigit(text[at + 1]));
    return goes_on ? 0 : at;
}

static const SgCountry *country_named_after(const SgEntityFinder *finder, size_t at) {
    const SgCountry *country = NULL;
    for (size_t end = MIN(at + NAME_WINDOW, finder->length); at < end && !country; at++)
        if (!g_ascii_isalnum(finder->text[at]))
            country = sg_country_name_at(finder->text + at + 1);
    return country;
}

static bool is_of(const SgEuropeanForm *form, const SgCountry *country) {
    return country && memcmp(country->domain, form->country, 2) == 0;
}

static bool is_country_known(const Candidate *candidate, const SgEuropeanForm *form) {
    if (candidate->start < candidate->at)
        return sg_list_has_word(form->prefixes, candidate->prefix);
    return form->is_distinctive || is_of(form, candidate->named_country) ||
           is_of(form, candidate->finder->country);
}

/* Extends `span` back to a street. Without a town after the postcode, one must lie between them. */
static bool find_street_before(Candidate *candidate, const char *street, bool has_town,
                               SgScanSpan *span) {
    if (candidate->street_end_count == 0)
        find_street_ends(candidate);
    SgScanSpan match;
    for (unsigned i = !has_town; i < candidate->street_end_count; i++) {
        if (search_back(candidate, street, candidate->street_ends[i], STREET_WINDOW, &match)) {
            span->start = match.start;
            return true;
        }
    }
    return false;
}

/* "1051 Budapest, Fő utca 7.", "София 1000, ул. Шипка 6" */
static bool find_street_after(const Candidate *candidate, const SgStreetForm *street, bool has_town,
                              SgScanSpan *span) {
    SgEntityFinder *finder = candidate->finder;
    SgScanSpan town = *span;
    SgScanSpan match;
    if (!sg_scan_after(finder, street->after, skip_separators(finder->text, span->end), &match) ||
        (!has_town &&
         !search_back(candidate, town_before, skip_separators_back(candidate, span->start),
                      PART_WINDOW, &town)))
        return false;
    *span = (SgScanSpan){town.start, match.end};
    return true;
}

/* Extends `span` from a postcode to the town after it. A postcode that is sure may go without. */
static bool find_town_after(const Candidate *candidate, const SgEuropeanForm *form,
                            SgScanSpan *span) {
    SgEntityFinder *finder = candidate->finder;
    SgScanSpan town = *span;
    bool is_sure = candidate->start < candidate->at || strchr(form->postcode, '-');
    bool has_town = sg_scan_after(finder, town_after, span->end, &town) ||
                    (is_sure && sg_scan_after(finder, town_below, span->end, &town));
    span->end = town.end;
    return has_town || is_sure;
}

static bool looks_like_year(const Candidate *candidate, SgScanSpan postcode) {
    const char *digits = candidate->finder->text + postcode.start;
    return postcode.end - postcode.start == 4 && strncmp(digits, "1950", 4) > 0 &&
           strncmp(digits, "2050", 4) < 0;
}

/* Running text such as "via RFC 2782 DNS" has neither a house number nor a break. */
static bool is_running_text(const Candidate *candidate, SgScanSpan address) {
    const char *text = candidate->finder->text;
    return candidate->street_ends[0] + 1 == candidate->start && text[candidate->start - 1] == ' ' &&
           address.start + strcspn(text + address.start, "0123456789") >= candidate->start;
}

static bool find_marked_street(Candidate *candidate, const SgEuropeanForm *form, bool is_known,
                               SgScanSpan *span) {
    SgScanSpan postcode = *span;
    bool has_town = find_town_after(candidate, form, span);
    if ((has_town || is_known) &&
        find_street_before(candidate, form->street->before, has_town, span))
        return is_known || !is_running_text(candidate, *span);
    if (has_town && (is_known || form->town_first) &&
        find_street_after(candidate, form->street, true, span))
        return true;
    *span = postcode;
    return form->town_first && find_street_after(candidate, form->street, false, span);
}

/* Even in an unknown country, few other numbers are grouped as "110 00" is. */
static bool find_other_street(Candidate *candidate, const SgEuropeanForm *form, bool is_known,
                              SgScanSpan *span) {
    bool may_be_plain = is_known
                            ? !looks_like_year(candidate, (SgScanSpan){candidate->at, span->end})
                            : candidate->finder->text[span->end - 3] == ' ';
    bool has_town = find_town_after(candidate, form, span);
    if (!has_town && !is_known)
        return false;
    return (is_known && find_street_before(candidate, sg_english_street.before, has_town, span)) ||
           find_street_before(candidate, sg_post_box.before, has_town, span) ||
           (may_be_plain && find_street_before(candidate, plain_street, has_town, span));
}

/* A cheap test that rules out most numbers, such as that of "Copyright 1993, Acme". */
static bool may_precede_town(const Candidate *candidate, SgScanSpan postcode) {
    const char *text = candidate->finder->text;
    gunichar next = g_utf8_get_char(text + skip_separators(text, postcode.end));
    return (g_unichar_isupper(next) || next > 0x7F || next == '\'') &&
           (text[postcode.end] == ' ' ||
            (text[postcode.end] == ',' && !looks_like_year(candidate, postcode)));
}

/* From the most to the least reliable. */
static const struct {
    bool (*find_street)(Candidate *, const SgEuropeanForm *, bool is_known, SgScanSpan *);
    bool is_country_known;
} attempts[] = {
    {find_marked_street, true},
    {find_marked_street, false},
    {find_other_street, true},
    {find_other_street, false},
};

bool sg_european_address_at(SgEntityFinder *finder, size_t at, size_t from,
                            SgEuropeanAddress *address) {
    Candidate candidate = {finder, from, at, .start = at};
    read_prefix(&candidate);
    if (candidate.start == at && g_ascii_isalpha(sg_scan_at(finder, at - 1)))
        return false;
    candidate.named_country = country_named_after(finder, at);
    for (size_t i = 0; i < G_N_ELEMENTS(attempts); i++) {
        bool is_known = attempts[i].is_country_known;
        for (const SgEuropeanForm *form = sg_european_forms; form->country; form++) {
            size_t end = match_postcode(finder->text, at, form->postcode);
            SgScanSpan span = {candidate.start, end};
            if (!end || is_country_known(&candidate, form) != is_known ||
                (!is_known && !may_precede_town(&candidate, (SgScanSpan){at, end})) ||
                !attempts[i].find_street(&candidate, form, is_known, &span))
                continue;
            bool shows_country =
                is_known || (attempts[i].find_street == find_marked_street && !form->is_borrowed);
            bool is_grouped = shows_country || end - at == strlen(form->postcode);
            *address = (SgEuropeanAddress){span,
                                           {at, end},
                                           is_grouped ? form->postcode : NULL,
                                           shows_country ? sg_country_named(form->country) : NULL};
            return !search_back(&candidate, box_word, at, PART_WINDOW, NULL);
        }
    }
    return false;
}

bool sg_address_before_country(SgEntityFinder *finder, size_t at, size_t from,
                               const SgCountry *country, SgScanSpan *address) {
    Candidate candidate = {finder, from, at, .start = at};
    address->end = skip_separators_back(&candidate, at);
    for (const SgEuropeanForm *form = sg_european_forms; form->country; form++)
        if (is_of(form, country) &&
            find_street_before(&candidate, form->street->before, false, address))
            return true;
    return find_street_before(&candidate, sg_english_street.before, false, address) ||
           find_street_before(&candidate, short_plain_street, false, address);
}

static bool find_town(const Candidate *candidate, const SgEuropeanForm *form, SgScanSpan *street) {
    static const char after[] = CASE_SENSITIVE
        "\\G(?:, (?:\\d\\S* ?)?" UNIT_WORD "\\b\\.? ?\\w{0,3}){0,4}(?:(?:, | [-–|] )" EUROPEAN_TOWN
        "|,?\\n" EUROPEAN_TOWN "(?=, \\p{Lu}))(?<=\\pL\\pL)(?= ?[\\n,.(|–]| - |\\z)";
    SgScanSpan town;
    if (sg_scan_after(candidate->finder, after, street->end, &town)) {
        street->end = town.end;
        return true;
    }
    if (!form->town_first || street->start < 2 ||
        !g_str_has_prefix(candidate->finder->text + street->start - 2, ", ") ||
        !search_back(candidate, town_before, street->start - 2, PART_WINDOW, &town))
        return false;
    street->start = town.start;
    return true;
}

bool sg_european_street_at(SgEntityFinder *finder, size_t at, size_t from, SgScanSpan *address) {
    Candidate candidate = {finder, from, at, .start = at};
    SgScanSpan number;
    for (const SgEuropeanForm *form = sg_european_forms; finder->country && form->country; form++) {
        if (!is_of(form, finder->country) || !sg_scan_after(finder, "\\G" NUMBER, at, &number))
            continue;
        bool has_street =
            search_back(&candidate, form->street->before, number.end, STREET_WINDOW, address) ||
            sg_scan_after(finder, form->street->after, at, address);
        if (has_street && find_town(&candidate, form, address))
            return true;
    }
    return false;
}
