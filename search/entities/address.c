/* Addresses are anchored on their postcode: the town is next to it, and the street before or after.
 * An address without a postcode needs an unambiguous street and a town. Most of Europe is left to
 * european_address.c. */
#include "search/entities/address.h"

#include "search/entities/address_syntax.h"
#include "search/entities/european_address.h"
#include "search/entities/labelled_address.h"

#include <string.h>

enum { TOWN_WINDOW = 64, STREET_WINDOW = 160, MAX_STREET_PATTERNS = 3 };

typedef struct {
    const char *country;
    const char *postcode;
    const char *town_before; /* Of these two, one must match unless `is_unambiguous`. */
    const char *town_after;
    const char *streets_before[MAX_STREET_PATTERNS]; /* The most reliable first. */
    const char *streets_after[MAX_STREET_PATTERNS];
    const char *form;    /* Of its value, as in SgEuropeanForm; NULL for that of a ZIP code. */
    bool needs_street;   /* Its town is too little evidence. */
    bool is_unambiguous; /* Nothing else looks like such a postcode. */
} AddressFormat;

static const char american_street[] =
    CASE_SENSITIVE "(?:" NAMED_STREET UNITS "|" PO_BOX ")(?:" REQUIRED_BREAK TOWN
                   ")??" OPTIONAL_BREAK TOWN ",?\\s" STATE "?[.,]?" OPTIONAL_BREAK "\\z";
static const char plain_american_street[] =
    CASE_SENSITIVE "(?:" NAMED_STREET "|" PLAIN_STREET ")" UNITS REQUIRED_BREAK
                   "[\\pL .'-]{2,30},?\\s(?i:" STATE ")[.,]?" OPTIONAL_BREAK "\\z";
static const char british_street[] = CASE_SENSITIVE UNITS_FIRST
    "(?:" NAMED_STREET UNITS "|" PO_BOX ")(?:" OPTIONAL_BREAK TOWN "){0,4}" OPTIONAL_BREAK "\\z";
static const char unnumbered_british_street[] =
    CASE_SENSITIVE UNITS_FIRST "(?:" FRENCH_STREET "|University of " WORD "|" UNNUMBERED_STREET
                               ")" UNITS "(?:" REQUIRED_BREAK TOWN "){1,4}" OPTIONAL_BREAK "\\z";
static const char plain_british_street[] = CASE_SENSITIVE UNITS_FIRST PLAIN_STREET UNITS
    "(?:" REQUIRED_BREAK TOWN "){1,3}" OPTIONAL_BREAK "\\z";
static const char irish_street[] =
    CASE_SENSITIVE UNITS_FIRST "(?:" NAMED_STREET "|" PLAIN_STREET "|" UNNUMBERED_STREET ")" UNITS
                               "(?:" REQUIRED_BREAK IRISH_TOWN "){1,4}" OPTIONAL_BREAK "\\z";
static const char maltese_street[] = CASE_SENSITIVE UNITS_FIRST
    "(?:" HOUSE_NUMBER ",? )?(?:(?:Triq|Vjal|Pjazza)(?: [\\pL'’.-]++){1,4}|" UNNUMBERED_STREET ")"
    "(?:" REQUIRED_BREAK TOWN "){1,3}" OPTIONAL_BREAK "\\z";
static const char german_street[] =
    CASE_SENSITIVE "(?:" GERMAN_NAMED_STREET ")" GERMAN_UNIT OPTIONAL_BREAK "\\z";
static const char plain_german_street[] = CASE_SENSITIVE
    "(?<![\\pL-])(?!Tel|Fax|HR[AB]|Nr)" WORD GERMAN_HOUSE_NUMBER REQUIRED_BREAK "\\z";
static const char polish_street[] = CASE_SENSITIVE POLISH_NAMED_STREET OPTIONAL_BREAK "\\z";
static const char plain_polish_street[] =
    CASE_SENSITIVE "(?<![\\pL-])(?:(?:św|gen|ks|prof|marsz|bp)\\. ?)?" WORD "(?: " WORD
                   ")?" POLISH_HOUSE_NUMBER OPTIONAL_BREAK "\\z";

static const AddressFormat american = {
    "us",
    "\\G\\d{5}(?:[-–]\\d{4})?(?![\\w-]|[.,]\\d)",
    .town_before = CASE_SENSITIVE "\\pL(?:(?:,\\s?|\\n)" STATE
                                  "|, (?i:(?!i[dn]|or|ok|pr|m[ems]|[hv]i|ar|de|sc|mt|ct)" STATE_CODE
                                  ")| (?!I[DN]|OR|OK|PR|ME)" STATE ")[.,]?\\s\\z",
    .streets_before = {american_street, plain_american_street},
};
static const AddressFormat canadian = {
    "ca",
    CASE_SENSITIVE "\\G[A-CEGHJ-NPR-TVXY]\\d[A-Z] ?\\d[A-Z]\\d\\b",
    .town_before = CASE_SENSITIVE "(?:\\b" PROVINCE "|\\p{Lu}\\p{Ll}+)\\)?,?\\s\\z",
    .streets_before = {british_street, unnumbered_british_street, plain_british_street},
    .form = "@#@ #@#",
};
static const AddressFormat british = {
    "gb",
    CASE_SENSITIVE
    "\\G[A-PR-UWYZ][A-HK-Y]?\\d[\\dA-Z]? \\d[ABD-HJLNP-UW-Z]{2}\\b(?<!\\d[GT]B|\\dHZ)",
    .streets_before = {british_street, unnumbered_british_street, plain_british_street},
    .is_unambiguous = true,
};
static const AddressFormat irish = {
    "ie",
    CASE_SENSITIVE "\\G" EIRCODE,
    .town_before = CASE_SENSITIVE "(?:\\p{Ll}\\.?|Dublin \\d\\d?W?),?\\s\\z",
    .streets_before = {irish_street},
    .form = "@## @@@@",
    .needs_street = true,
};
static const AddressFormat maltese = {
    "mt",
    CASE_SENSITIVE "\\G(?!RFC|ISO)[A-Z]{3} ?\\d{4}\\b",
    .town_before = CASE_SENSITIVE "\\pL,?\\s\\z",
    .streets_before = {maltese_street},
    .form = "@@@ ####",
    .needs_street = true,
};
#define FOUR_DIGITS "\\G\\d{4}(?![\\w-]|[ .,]\\d{3})"
static const AddressFormat australian = {
    "au",
    FOUR_DIGITS,
    .town_before = CASE_SENSITIVE "\\b" AUSTRALIAN_STATE "[.,]?(?: Australia,?)?\\s\\z",
    .streets_before = {british_street, unnumbered_british_street, plain_british_street},
    .needs_street = true,
};
static const AddressFormat of_new_zealand = {
    "nz",
    FOUR_DIGITS,
    .town_before = CASE_SENSITIVE "\\b" NEW_ZEALAND_TOWN "(?: Central| CBD)?,?\\s\\z",
    .streets_before = {british_street, unnumbered_british_street, plain_british_street},
    .needs_street = true,
};
/* Any other town there, on a page of that country or before its name. */
static const char any_town[] = CASE_SENSITIVE "\\b(?!Box|Bag|Ph|Tel|Fax)\\p{Lu}\\pL+,?\\s\\z";
static const AddressFormat of_rural_new_zealand = {
    "nz",
    FOUR_DIGITS,
    .town_before = any_town,
    .streets_before = {british_street},
    .needs_street = true,
};
static const AddressFormat of_rural_australia = {
    "au",
    FOUR_DIGITS,
    .town_before = any_town,
    .streets_before = {british_street},
    .needs_street = true,
};
static const AddressFormat german = {
    "de",
    CASE_SENSITIVE "\\G(?:DE? ?[-–] ?)?(?!00)\\d{5}(?= \\p{Lu})",
    .town_after = CASE_SENSITIVE "\\G " GERMAN_TOWN,
    .streets_before = {german_street, plain_german_street},
};
static const AddressFormat plainly_german = {
    "de",
    CASE_SENSITIVE "\\G(?!00)\\d{5}(?= \\p{Lu})",
    .town_after = CASE_SENSITIVE "\\G " GERMAN_TOWN,
    .streets_before = {german_street},
    .needs_street = true,
};
/* Four digits are often a year, so only the reliable street pattern is used. */
static const AddressFormat austrian_or_swiss = {
    "",
    CASE_SENSITIVE "\\G(?:(?:AT?|CH) ?[-–] ?)?[1-9]\\d{3}(?= \\p{Lu})",
    .town_after = CASE_SENSITIVE "\\G " GERMAN_TOWN,
    .streets_before = {german_street},
};
static const AddressFormat polish = {
    "pl",
    "\\G\\d\\d ?[-–] ?\\d{3}(?![\\w-])",
    .town_after = CASE_SENSITIVE "\\G,? (?!" STREET_TYPE ")" POLISH_TOWN,
    .streets_before = {polish_street, plain_polish_street},
    .streets_after = {CASE_SENSITIVE "\\G(?:" OPTIONAL_BREAK POLISH_NAMED_STREET
                                     /* Or a house number in a village. */
                                     "| \\d{1,3}[a-zA-Z]?(?=[,\\n]|\\z))",
                      CASE_SENSITIVE "\\G" REQUIRED_BREAK "(?!Tel|Fa[xk]|NIP)" WORD "(?: " WORD
                                     ")?" POLISH_HOUSE_NUMBER "(?! ?\\d)"},
    .form = "##-###",
};

static const char postcode_label[] = "\\b(?:zip(?: ?code)?|post(?:al)? ?code|plz|postleitzahl|"
                                     "kod pocztowy)(?: is)?\\W{1,3}\\z";
static const char american_without_postcode[] =
    CASE_SENSITIVE "\\G(?:" NAMED_STREET "|" FRENCH_STREET ")" UNITS REQUIRED_BREAK TOWN
                   ", (?:" STATE "|" PROVINCE ")(?!\\w|[.,]?\\s(?:\\d{5}|[A-Z]\\d[A-Z]))";
#define NO_POSTCODE_NEAR                                                                           \
    "(?![^@]{0,60}\\b(?:\\d{4,5}|\\d\\d-\\d{3}|[A-Z]{1,2}\\d[A-Z\\d]? "                            \
    "?\\d[A-Z]\\w)\\b(?<!\\d.\\d{4}))"
static const char british_without_postcode[] =
    CASE_SENSITIVE "\\G" HOUSE_NUMBER " (?:" WORD " ){1,3}(?:Street|Road|Lane|Avenue), " TOWN
                   "(?=\\n|\\z|, (?:UK|United K|England))" NO_POSTCODE_NEAR;
static const char german_without_postcode[] =
    CASE_SENSITIVE "\\G(?:" GERMAN_NAMED_STREET ")(?:, | [·|] | in )" GERMAN_TOWN
                   "(?=[\\n.)]|\\z)" NO_POSTCODE_NEAR;
static const char polish_without_postcode[] =
    CASE_SENSITIVE "\\G" POLISH_NAMED_STREET "(?:, | w )(?!NIP|Tel)" POLISH_TOWN NO_POSTCODE_NEAR;

/* Writes its letters and digits in `form`. A British postcode, whose length varies, has none. */
static void add_postcode(SgEntityFinder *finder, SgScanSpan span, const char *form,
                         bool is_british) {
    GString *value = g_string_truncate(finder->value, 0);
    bool has_letters = is_british || (form && strchr(form, '@'));
    for (size_t at = span.start; at < span.end; at++)
        if (has_letters ? g_ascii_isalnum(finder->text[at]) : g_ascii_isdigit(finder->text[at]))
            g_string_append_c(value, finder->text[at]);
    size_t split = form ? strspn(form, "#@") : 0;
    if (form && form[split])
        g_string_insert_c(value, (gssize)split, form[split]);
    else if (is_british)
        g_string_insert_c(value, (gssize)value->len - 3, ' ');
    else if (!form && value->len > 5)
        g_string_insert_c(value, 5, '-');
    sg_scan_add(finder, SG_ENTITY_ZIP, span, NULL);
}

/* An address that was read without a postcode gives way to the same one with it. */
static void add_address(SgEntityFinder *finder, SgScanSpan span, const SgCountry *country) {
    GArray *found = finder->found;
    if (found->len > 0 && g_array_index(found, SgEntity, found->len - 1).end > span.start)
        g_array_set_size(found, found->len - 1);
    sg_address_normalise(finder->text + span.start, span.end - span.start, finder->value);
    sg_scan_add(finder, SG_ENTITY_ADDRESS, span, country);
}

/* Extends `address` to its street, which must start at `consumed` or later. */
static bool find_street(SgEntityFinder *finder, const AddressFormat *format, size_t consumed,
                        SgScanSpan *address) {
    SgScanSpan street;
    size_t window = MIN(address->start - consumed, STREET_WINDOW);
    for (size_t i = 0; i < MAX_STREET_PATTERNS; i++) {
        const char *before = format->streets_before[i];
        const char *after = format->streets_after[i];
        if (before && sg_scan_before(finder, before, address->start, window, &street)) {
            address->start = street.start;
            return true;
        }
        if (after && sg_scan_after(finder, after, address->end, &street)) {
            address->end = street.end;
            return true;
        }
    }
    return false;
}

/* "44-100 Gliwice" on a line of its own. The German format is excluded, as it would match "10000
 * Kunden". */
static bool is_town_line(SgEntityFinder *finder, const AddressFormat *format, SgScanSpan span) {
    return format == &polish && finder->country == sg_country_named(format->country) &&
           (span.start == 0 || finder->text[span.start - 1] == '\n') &&
           strchr("\n,", finder->text[span.end]);
}

/* Reads the postcode at `at` and its address, and moves `consumed` to their end. */
static bool read_with_postcode(SgEntityFinder *finder, const AddressFormat *format, size_t at,
                               size_t *consumed) {
    SgScanSpan postcode;
    SgScanSpan town;
    if (at < *consumed || !sg_scan_after(finder, format->postcode, at, &postcode))
        return false;
    SgScanSpan address = postcode;
    bool is_certain =
        format->is_unambiguous ||
        (format->town_before && sg_scan_before(finder, format->town_before, at, TOWN_WINDOW, NULL));
    bool has_town =
        format->town_after && sg_scan_after(finder, format->town_after, postcode.end, &town);
    if (has_town)
        address.end = town.end;
    bool has_street = (is_certain || has_town) && find_street(finder, format, *consumed, &address);
    if (format->needs_street && !has_street)
        return false;
    if (!is_certain && !has_street && !(has_town && is_town_line(finder, format, address)) &&
        !sg_scan_before(finder, postcode_label, at, TOWN_WINDOW, NULL))
        return false;
    if (has_street)
        add_address(finder, address, sg_country_named(format->country));
    add_postcode(finder, postcode, format->form, format == &british);
    *consumed = address.end;
    return true;
}

static void read_without_postcode(SgEntityFinder *finder, const AddressFormat *format,
                                  const char *expression, size_t at, size_t *consumed) {
    SgScanSpan address;
    if (at >= *consumed && sg_scan_after(finder, expression, at, &address)) {
        add_address(finder, address, sg_country_named(format->country));
        *consumed = address.end;
    }
}

static bool read_european(SgEntityFinder *finder, size_t at, size_t *consumed) {
    SgEuropeanAddress address;
    if (!sg_european_address_at(finder, at, *consumed, &address))
        return false;
    add_address(finder, address.span, address.country);
    add_postcode(finder, address.postcode, address.postcode_form, false);
    *consumed = address.span.end;
    return true;
}

/* It consumes nothing, since a postcode may yet follow. */
static void read_european_street(SgEntityFinder *finder, size_t at, size_t consumed) {
    const GArray *found = finder->found;
    size_t from =
        found->len ? MAX(consumed, g_array_index(found, SgEntity, found->len - 1).end) : consumed;
    SgScanSpan address;
    if (at >= from && sg_european_street_at(finder, at, from, &address))
        add_address(finder, address, finder->country);
}

/* Whether the four digits from `at` to `end` are the postcode of an English address. */
static bool read_four_digits(SgEntityFinder *finder, size_t at, size_t end, size_t *consumed) {
    size_t next = end + MIN(strspn(finder->text + end, ", \n"), 2);
    const SgCountry *country = sg_country_name_at(finder->text + next);
    country = country ? country : finder->country;
    const AddressFormat *rural = country == sg_country_named("nz")   ? &of_rural_new_zealand
                                 : country == sg_country_named("au") ? &of_rural_australia
                                                                     : NULL;
    size_t letters = at - (sg_scan_at(finder, at - 1) == ' ') - strlen("VLT");
    return read_with_postcode(finder, &australian, at, consumed) ||
           read_with_postcode(finder, &of_new_zealand, at, consumed) ||
           (rural && read_with_postcode(finder, rural, at, consumed)) ||
           (g_ascii_isupper(sg_scan_at(finder, letters)) &&
            read_with_postcode(finder, &maltese, letters, consumed));
}

/* Tries the number at `at` as the house number of an address without a postcode. */
static void read_house_number(SgEntityFinder *finder, size_t at, size_t *consumed) {
    static const char polish_name[] = POLISH_STREET_TYPE "[\\pL .-]+\\z";
    static const char german_name[] = CASE_SENSITIVE
        "(?<![\\pL-])\\p{Lu}[\\pL.-]*? ?(?i:stra(?:ß|ss)e|str\\.|weg|platz|allee) \\z";
    read_without_postcode(finder, &american, american_without_postcode, at, consumed);
    read_without_postcode(finder, &british, british_without_postcode, at, consumed);
    if (sg_scan_at(finder, at - 1) != ' ')
        return;
    /* Most numbers follow no street. A cheap test of a few bytes rules them out. */
    size_t window = MIN(at, TOWN_WINDOW);
    const char *before = finder->text + at - window;
    SgScanSpan street;
    if (memmem(before, window, "l.", 2) && sg_scan_before(finder, polish_name, at, window, &street))
        read_without_postcode(finder, &polish, polish_without_postcode, street.start, consumed);
    if (strchr("e.gz", sg_scan_at(finder, at - 2)) &&
        sg_scan_before(finder, german_name, at, window, &street))
        read_without_postcode(finder, &german, german_without_postcode, street.start, consumed);
}

/* Tries the formats that the digits from `at` to `end` could belong to. */
static void read_digits(SgEntityFinder *finder, size_t at, size_t end, size_t *consumed) {
    static const char country_prefix[] = CASE_SENSITIVE "\\b(?:DE?|AT?|CH) ?[-–] ?\\z";
    size_t word = at;
    while (at - word < 3 && g_ascii_isupper(sg_scan_at(finder, word - 1)))
        word--;
    char before = sg_scan_at(finder, word - 1);
    if (g_ascii_isalnum(before) || before == '_' || before == '.')
        return;
    size_t count = end - at;
    if (word < at) {
        if (count <= 2 && !read_with_postcode(finder, &british, word, consumed) &&
            !read_with_postcode(finder, &canadian, word, consumed))
            read_with_postcode(finder, &irish, word, consumed);
        else if (count >= 4 && !read_european(finder, at, consumed))
            read_with_postcode(finder, &maltese, word, consumed);
        return;
    }
    bool capital_follows = finder->text[end] == ' ' && !g_ascii_islower(finder->text[end + 1]);
    if (count == 5 && (read_with_postcode(finder, &american, at, consumed) ||
                       read_with_postcode(finder, &plainly_german, at, consumed)))
        return;
    bool may_be_postcode = count <= 6 && (count >= 4 || (count >= 2 && finder->text[end] == ' ' &&
                                                         g_ascii_isdigit(finder->text[end + 1])));
    if ((count == 4 && read_four_digits(finder, at, end, consumed)) ||
        (may_be_postcode && read_european(finder, at, consumed)))
        return;
    if ((count == 4 || count == 5) && capital_follows) {
        SgScanSpan prefix = {at, at};
        sg_scan_before(finder, country_prefix, at, 8, &prefix);
        if (read_with_postcode(finder, count == 5 ? &german : &austrian_or_swiss, prefix.start,
                               consumed))
            return;
    }
    if (count == 2 && before != '-' && read_with_postcode(finder, &polish, at, consumed))
        return;
    if (finder->text[end] == ' ' || finder->text[end] == ',' || finder->text[end] == '/' ||
        g_ascii_isalpha(finder->text[end]))
        read_house_number(finder, at, consumed);
    read_european_street(finder, at, *consumed);
}

/* It consumes nothing either. In Ireland, a county or a district of Dublin does for the country. */
static void read_country_name(SgEntityFinder *finder, size_t at, size_t consumed) {
    static const char irish_place[] = CASE_SENSITIVE
        "\\G(?:Dublin(?: \\d\\d?W?)?\\b(?!, (?:OH|CA|GA|Ohio))|Co\\.? (?!Ltd)\\p{Lu}\\p{Ll}++)";
    at += finder->text[at] == ' ';
    const char *text = finder->text + at;
    const SgCountry *country = sg_country_name_at(text);
    SgScanSpan place;
    if ((strncmp(text, "Dublin", 6) == 0 || strncmp(text, "Co.", 3) == 0 ||
         strncmp(text, "Co ", 3) == 0) &&
        sg_scan_after(finder, irish_place, at, &place)) {
        country = sg_country_named("ie");
        at = place.end;
    }
    SgScanSpan address;
    if (country && sg_address_before_country(finder, at, consumed, country, &address))
        add_address(finder, address, country);
}

void sg_addresses_scan(SgEntityFinder *finder) {
    size_t consumed = 0;
    for (size_t at = 0; (at += strcspn(finder->text + at, "0123456789,:\n")) < finder->length;) {
        if (!g_ascii_isdigit(finder->text[at])) {
            SgScanSpan address;
            if (finder->text[at] != ',' && sg_labelled_address_at(finder, at, &address))
                add_address(finder, address, NULL);
            read_country_name(finder, ++at, consumed);
            continue;
        }
        size_t end = at + strspn(finder->text + at, "0123456789");
        read_digits(finder, at, end, &consumed);
        at = MAX(end, consumed);
    }
}

void sg_address_normalise(const char *text, size_t length, GString *value) {
    g_string_truncate(value, 0);
    const char *separator = "";
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_spaced_dash = (character == '-' || character == u'–') && *separator &&
                              !(g_ascii_isdigit(value->str[value->len - 1]) &&
                                strspn(g_utf8_next_char(at), " 0123456789") < 6);
        if (g_utf8_strchr(",\n|•·—", -1, character) || is_spaced_dash) {
            separator = value->len ? ", " : "";
        } else if (character == ' ') {
            separator = *separator || !value->len ? separator : " ";
        } else {
            g_string_append_unichar(g_string_append(value, separator), character);
            separator = "";
        }
    }
}

char *sg_address_key(const char *value) {
    static const char *const abbreviations[][2] = {
        {"strasse", "str"}, {"street", "st"}, {"avenue", "ave"},     {"road", "rd"},
        {"drive", "dr"},    {"lane", "ln"},   {"boulevard", "blvd"}, {"suite", "ste"},
        {"ulica", "ul"},    {"aleja", "al"},  {"north", "n"},        {"south", "s"},
        {"east", "e"},      {"west", "w"},    {" d-", ""},
    };
    g_autofree char *folded = g_utf8_casefold(value, -1);
    g_autoptr(GString) text = g_string_new(folded);
    for (size_t i = 0; i < G_N_ELEMENTS(abbreviations); i++)
        g_string_replace(text, abbreviations[i][0], abbreviations[i][1], 0);
    GString *key = g_string_new(NULL);
    for (const char *at = text->str; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(key, g_utf8_get_char(at));
    return g_string_free(key, FALSE);
}
