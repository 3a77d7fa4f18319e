/* An address is found from its postcode: the town stands beside it, and the street before or after.
 * Without a postcode it takes an unmistakable street and a town. */
#include "search/entities/address.h"

#include "search/entities/address_forms.h"

#include <string.h>

enum { TOWN_REACH = 64, STREET_REACH = 160, MOST_STREET_FORMS = 3 };

typedef struct {
    const char *country;
    const char *postcode;
    const char *town_before; /* Of these two, one must match unless `stands_alone`. */
    const char *town_after;
    const char *streets_before[MOST_STREET_FORMS]; /* The surest first. */
    const char *streets_after[MOST_STREET_FORMS];
    bool stands_alone; /* Nothing else looks like such a postcode. */
} Form;

static const char american_street[] =
    CASED "(?:" NAMED_STREET UNITS "|" PO_BOX ")(?:" FIRM_BREAK TOWN ")??" BREAK TOWN ",?\\s" STATE
          "?[.,]?" BREAK "\\z";
static const char plain_american_street[] =
    CASED "(?:" NAMED_STREET "|" PLAIN_STREET ")" UNITS FIRM_BREAK "[\\pL .'-]{2,30},?\\s(?i:" STATE
          ")[.,]?" BREAK "\\z";
static const char british_street[] =
    CASED UNITS_FIRST "(?:" NAMED_STREET UNITS "|" PO_BOX ")(?:" BREAK TOWN "){0,4}" BREAK "\\z";
static const char unnumbered_british_street[] = CASED UNITS_FIRST
    "(?:" FRENCH_STREET "|University of " WORD "|(?<![\\w-])(?:" WORD
    " ){1,3}(?:" STREET_KIND COMPASS
    "|House|Park|Estate|Campus|Centre|Building|Hall|Farm|School|College|University))" UNITS
    "(?:" FIRM_BREAK TOWN "){1,4}" BREAK "\\z";
static const char plain_british_street[] =
    CASED UNITS_FIRST PLAIN_STREET UNITS "(?:" FIRM_BREAK TOWN "){1,3}" BREAK "\\z";
static const char german_street[] = CASED "(?:" GERMAN_NAMED_STREET ")" GERMAN_UNIT BREAK "\\z";
static const char plain_german_street[] =
    CASED "(?<![\\pL-])(?!Tel|Fax|HR[AB]|Nr)" WORD GERMAN_HOUSE FIRM_BREAK "\\z";
static const char polish_street[] = CASED POLISH_NAMED_STREET BREAK "\\z";
static const char plain_polish_street[] =
    CASED "(?<![\\pL-])(?:(?:św|gen|ks|prof|marsz|bp)\\. ?)?" WORD "(?: " WORD
          ")?" POLISH_HOUSE BREAK "\\z";

static const Form american = {
    "us",
    "\\G\\d{5}(?:[-–]\\d{4})?(?![\\w-]|[.,]\\d)",
    .town_before = CASED "\\pL(?:(?:,\\s?|\\n)" STATE
                         "|, (?i:(?!i[dn]|or|ok|pr|m[ems]|[hv]i|ar|de|sc|mt|ct)" STATE_CODE
                         ")| (?!I[DN]|OR|OK|PR|ME)" STATE ")[.,]?\\s\\z",
    .streets_before = {american_street, plain_american_street},
};
static const Form canadian = {
    "ca",
    CASED "\\G[A-CEGHJ-NPR-TVXY]\\d[A-Z] ?\\d[A-Z]\\d\\b",
    .town_before = CASED "(?:\\b" PROVINCE "|\\p{Lu}\\p{Ll}+)\\)?,?\\s\\z",
    .streets_before = {british_street, unnumbered_british_street, plain_british_street},
};
static const Form british = {
    "gb",
    CASED "\\G[A-PR-UWYZ][A-HK-Y]?\\d[\\dA-Z]? \\d[ABD-HJLNP-UW-Z]{2}\\b(?<!\\d[GT]B|\\dHZ)",
    .streets_before = {british_street, unnumbered_british_street, plain_british_street},
    .stands_alone = true,
};
static const Form german = {
    "de",
    CASED "\\G(?:DE? ?[-–] ?)?(?!00)\\d{5}(?= \\p{Lu})",
    .town_after = CASED "\\G " GERMAN_TOWN,
    .streets_before = {german_street, plain_german_street},
};
/* Austria and Switzerland. Four digits are often a year, so the street must be a sure one. */
static const Form alpine = {
    "",
    CASED "\\G(?:(?:AT?|CH) ?[-–] ?)?[1-9]\\d{3}(?= \\p{Lu})",
    .town_after = CASED "\\G " GERMAN_TOWN,
    .streets_before = {german_street},
};
static const Form polish = {
    "pl",
    "\\G\\d\\d ?[-–] ?\\d{3}(?![\\w-])",
    .town_after = CASED "\\G,? (?!" STREET_KIND ")" POLISH_TOWN,
    .streets_before = {polish_street, plain_polish_street},
    .streets_after = {CASED "\\G(?:" BREAK POLISH_NAMED_STREET
                            "| \\d{1,3}[a-zA-Z]?(?=[,\\n]|\\z))", /* Or a village's house. */
                      CASED "\\G" FIRM_BREAK "(?!Tel|Fa[xk]|NIP)" WORD "(?: " WORD ")?" POLISH_HOUSE
                            "(?! ?\\d)"},
};

static const char postcode_label[] = "\\b(?:zip(?: ?code)?|post(?:al)? ?code|plz|postleitzahl|"
                                     "kod pocztowy)(?: is)?\\W{1,3}\\z";
static const char american_without_postcode[] =
    CASED "\\G(?:" NAMED_STREET "|" FRENCH_STREET ")" UNITS FIRM_BREAK TOWN ", (?:" STATE
          "|" PROVINCE ")(?!\\w|[.,]?\\s(?:\\d{5}|[A-Z]\\d[A-Z]))";
#define NO_POSTCODE_NEAR                                                                           \
    "(?![^@]{0,60}\\b(?:\\d{4,5}|\\d\\d-\\d{3}|[A-Z]{1,2}\\d[A-Z\\d]? "                            \
    "?\\d[A-Z]\\w)\\b(?<!\\d.\\d{4}))"
static const char british_without_postcode[] =
    CASED "\\G" HOUSE " (?:" WORD " ){1,3}(?:Street|Road|Lane|Avenue), " TOWN
          "(?=\\n|\\z|, (?:UK|United K|England))" NO_POSTCODE_NEAR;
static const char german_without_postcode[] =
    CASED "\\G(?:" GERMAN_NAMED_STREET ")(?:, | [·|] | in )" GERMAN_TOWN
          "(?=[\\n.)]|\\z)" NO_POSTCODE_NEAR;
static const char polish_without_postcode[] =
    CASED "\\G" POLISH_NAMED_STREET "(?:, | w )(?!NIP|Tel)" POLISH_TOWN NO_POSTCODE_NEAR;

static void add_postcode(SgEntityFinder *finder, SgScanSpan span, const Form *form) {
    GString *value = g_string_truncate(finder->value, 0);
    bool has_letters = form == &british || form == &canadian;
    for (size_t at = span.start; at < span.end; at++)
        if (has_letters ? g_ascii_isalnum(finder->text[at]) : g_ascii_isdigit(finder->text[at]))
            g_string_append_c(value, finder->text[at]);
    if (has_letters)
        g_string_insert_c(value, (gssize)value->len - 3, ' ');
    else if (form == &polish || value->len > 5)
        g_string_insert_c(value, form == &polish ? 2 : 5, '-');
    sg_scan_add(finder, SG_ENTITY_ZIP, span, NULL);
}

static void add_address(SgEntityFinder *finder, SgScanSpan span, const Form *form) {
    sg_address_normalise(finder->text + span.start, span.end - span.start, finder->value);
    sg_scan_add(finder, SG_ENTITY_ADDRESS, span, sg_country_named(form->country));
}

/* Widens `address` to its street, which lies after `floor`. */
static bool find_street(SgEntityFinder *finder, const Form *form, size_t floor,
                        SgScanSpan *address) {
    SgScanSpan street;
    size_t reach = MIN(address->start - floor, STREET_REACH);
    for (size_t i = 0; i < MOST_STREET_FORMS; i++) {
        const char *before = form->streets_before[i];
        const char *after = form->streets_after[i];
        if (before && sg_scan_before(finder, before, address->start, reach, &street)) {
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

/* "44-100 Gliwice" on a line of its own. Its German like could be "10000 Kunden". */
static bool is_town_line(SgEntityFinder *finder, const Form *form, SgScanSpan span) {
    return form == &polish && finder->country == sg_country_named(form->country) &&
           (span.start == 0 || finder->text[span.start - 1] == '\n') &&
           strchr("\n,", finder->text[span.end]);
}

/* Reads the postcode at `at` and its address, and moves `floor` to their end. */
static bool read_form(SgEntityFinder *finder, const Form *form, size_t at, size_t *floor) {
    SgScanSpan postcode;
    SgScanSpan town;
    if (at < *floor || !sg_scan_after(finder, form->postcode, at, &postcode))
        return false;
    SgScanSpan address = postcode;
    bool is_sure =
        form->stands_alone ||
        (form->town_before && sg_scan_before(finder, form->town_before, at, TOWN_REACH, NULL));
    bool has_town =
        form->town_after && sg_scan_after(finder, form->town_after, postcode.end, &town);
    if (has_town)
        address.end = town.end;
    bool has_street = (is_sure || has_town) && find_street(finder, form, *floor, &address);
    if (!is_sure && !has_street && !(has_town && is_town_line(finder, form, address)) &&
        !sg_scan_before(finder, postcode_label, at, TOWN_REACH, NULL))
        return false;
    if (has_street)
        add_address(finder, address, form);
    add_postcode(finder, postcode, form);
    *floor = address.end;
    return true;
}

static void read_without_postcode(SgEntityFinder *finder, const Form *form, const char *expression,
                                  size_t at, size_t *floor) {
    SgScanSpan address;
    if (at >= *floor && sg_scan_after(finder, expression, at, &address)) {
        add_address(finder, address, form);
        *floor = address.end;
    }
}

/* Tries the number at `at` as that of a house, in an address without a postcode. */
static void read_house(SgEntityFinder *finder, size_t at, size_t *floor) {
    static const char polish_name[] = POLISH_KIND "[\\pL .-]+\\z";
    static const char german_name[] =
        CASED "(?<![\\pL-])\\p{Lu}[\\pL.-]*? ?(?i:stra(?:ß|ss)e|str\\.|weg|platz|allee) \\z";
    read_without_postcode(finder, &american, american_without_postcode, at, floor);
    read_without_postcode(finder, &british, british_without_postcode, at, floor);
    if (sg_scan_at(finder, at - 1) != ' ')
        return;
    /* Most numbers follow no street, and a look at a few bytes says so. */
    size_t reach = MIN(at, TOWN_REACH);
    const char *before = finder->text + at - reach;
    SgScanSpan street;
    if (memmem(before, reach, "l.", 2) && sg_scan_before(finder, polish_name, at, reach, &street))
        read_without_postcode(finder, &polish, polish_without_postcode, street.start, floor);
    if (strchr("e.gz", sg_scan_at(finder, at - 2)) &&
        sg_scan_before(finder, german_name, at, reach, &street))
        read_without_postcode(finder, &german, german_without_postcode, street.start, floor);
}

/* Tries the forms that the digits from `at` to `end` could belong to. */
static void read_digits(SgEntityFinder *finder, size_t at, size_t end, size_t *floor) {
    static const char country_prefix[] = CASED "\\b(?:DE?|AT?|CH) ?[-–] ?\\z";
    size_t word = at;
    while (at - word < 2 && g_ascii_isupper(sg_scan_at(finder, word - 1)))
        word--;
    char before = sg_scan_at(finder, word - 1);
    if (g_ascii_isalnum(before) || before == '_' || before == '.')
        return;
    size_t count = end - at;
    if (word < at) {
        if (count <= 2 && !read_form(finder, &british, word, floor))
            read_form(finder, &canadian, word, floor);
        return;
    }
    bool capital_follows = finder->text[end] == ' ' && !g_ascii_islower(finder->text[end + 1]);
    if (count == 5 && read_form(finder, &american, at, floor))
        return;
    if ((count == 4 || count == 5) && capital_follows) {
        SgScanSpan prefix = {at, at};
        sg_scan_before(finder, country_prefix, at, 8, &prefix);
        if (read_form(finder, count == 5 ? &german : &alpine, prefix.start, floor))
            return;
    }
    if (count == 2 && before != '-' && read_form(finder, &polish, at, floor))
        return;
    if (finder->text[end] == ' ' || finder->text[end] == ',' || finder->text[end] == '/' ||
        g_ascii_isalpha(finder->text[end]))
        read_house(finder, at, floor);
}

void sg_addresses_scan(SgEntityFinder *finder) {
    size_t floor = 0;
    for (size_t at = 0; (at += strcspn(finder->text + at, "0123456789")) < finder->length;) {
        size_t end = at + strspn(finder->text + at, "0123456789");
        read_digits(finder, at, end, &floor);
        at = MAX(end, floor);
    }
}

void sg_address_normalise(const char *text, size_t length, GString *value) {
    g_string_truncate(value, 0);
    const char *owed = "";
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_spaced_dash = (character == '-' || character == u'–') && *owed &&
                              !(g_ascii_isdigit(value->str[value->len - 1]) &&
                                strspn(g_utf8_next_char(at), " 0123456789") < 6);
        if (g_utf8_strchr(",\n|•·—", -1, character) || is_spaced_dash) {
            owed = value->len ? ", " : "";
        } else if (character == ' ') {
            owed = *owed || !value->len ? owed : " ";
        } else {
            g_string_append_unichar(g_string_append(value, owed), character);
            owed = "";
        }
    }
}

char *sg_address_key(const char *value) {
    static const char *const short_forms[][2] = {
        {"strasse", "str"}, {"street", "st"}, {"avenue", "ave"},     {"road", "rd"},
        {"drive", "dr"},    {"lane", "ln"},   {"boulevard", "blvd"}, {"suite", "ste"},
        {"ulica", "ul"},    {"aleja", "al"},  {"north", "n"},        {"south", "s"},
        {"east", "e"},      {"west", "w"},    {" d-", ""},
    };
    g_autofree char *folded = g_utf8_casefold(value, -1);
    g_autoptr(GString) text = g_string_new(folded);
    for (size_t i = 0; i < G_N_ELEMENTS(short_forms); i++)
        g_string_replace(text, short_forms[i][0], short_forms[i][1], 0);
    GString *key = g_string_new(NULL);
    for (const char *at = text->str; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(key, g_utf8_get_char(at));
    return g_string_free(key, FALSE);
}
