#include "search/entities/country.h"

#include "graph/address.h"
#include "page/url/url.h"

#include <string.h>

/* No calling code is a prefix of another. If countries share a code, the first one represents
 * it. */
static const SgCountry countries[] = {
    {"us", "", "1", 10, 10, false},   {"ca", "", "1", 10, 10, false},
    {"gb", "cy", "44", 9, 10, true},  {"uk", "", "44", 9, 10, true},
    {"de", "de", "49", 6, 13, true},  {"pl", "pl", "48", 9, 9, false},
    {"at", "", "43", 5, 13, true},    {"ch", "", "41", 9, 9, true},
    {"fr", "fr", "33", 9, 9, true},   {"nl", "nl", "31", 9, 9, true},
    {"be", "", "32", 8, 9, true},     {"ie", "ga", "353", 7, 9, true},
    {"it", "it", "39", 6, 11, false}, {"es", "", "34", 9, 9, false},
    {"pt", "", "351", 9, 9, false},   {"cz", "cs", "420", 9, 9, false},
    {"sk", "sk", "421", 9, 9, true},  {"se", "sv", "46", 7, 10, true},
    {"no", "nb", "47", 8, 8, false},  {"dk", "da", "45", 8, 8, false},
    {"fi", "fi", "358", 6, 11, true}, {"gr", "el", "30", 10, 10, false},
    {"ro", "ro", "40", 9, 9, true},   {"ua", "uk", "380", 9, 9, true},
    {"tr", "tr", "90", 10, 10, true}, {"il", "he", "972", 8, 9, true},
    {"za", "", "27", 9, 9, true},     {"in", "hi", "91", 10, 10, true},
    {"cn", "", "86", 9, 11, true},    {"jp", "ja", "81", 9, 10, true},
    {"kr", "ko", "82", 8, 10, true},  {"id", "id", "62", 8, 12, true},
    {"au", "", "61", 9, 9, true},     {"nz", "", "64", 8, 10, true},
    {"br", "", "55", 10, 11, false},  {"mx", "", "52", 10, 11, false},
    {"hu", "hu", "36", 8, 9, false},  {"bg", "bg", "359", 8, 9, true},
    {"hr", "hr", "385", 8, 9, true},  {"si", "sl", "386", 8, 8, true},
    {"ee", "et", "372", 7, 8, false}, {"lv", "lv", "371", 8, 8, false},
    {"lt", "lt", "370", 8, 8, false}, {"lu", "lb", "352", 5, 11, false},
    {"mt", "mt", "356", 8, 8, false}, {"cy", "", "357", 8, 8, false},
    {"no", "no", "47", 8, 8, false},  {"no", "nn", "47", 8, 8, false},
    {"ru", "ru", "7", 10, 10, false}, {"sg", "", "65", 8, 8, false},
};

const SgCountry *sg_country_of_number(const char *digits) {
    for (size_t i = 0; i < G_N_ELEMENTS(countries); i++)
        if (g_str_has_prefix(digits, countries[i].code))
            return &countries[i];
    return NULL;
}

const SgCountry *sg_country_named(const char *code) {
    for (size_t i = 0; i < G_N_ELEMENTS(countries); i++)
        if (g_ascii_strcasecmp(code, countries[i].domain) == 0)
            return sg_country_of_number(countries[i].code);
    return NULL;
}

const SgCountry *sg_country_name_at(const char *text) {
    static const struct {
        char code[3];
        char name[21];
    } names[] = {
        {"at", "Austria"},   {"at", "Österreich"},      {"be", "Belgium"},
        {"be", "België"},    {"be", "Belgique"},        {"bg", "Bulgaria"},
        {"bg", "България"},  {"ch", "Switzerland"},     {"ch", "Schweiz"},
        {"ch", "Suisse"},    {"ch", "Svizzera"},        {"cy", "Cyprus"},
        {"cy", "Κύπρος"},    {"cz", "Czech"},           {"cz", "Czechia"},
        {"cz", "Česká"},     {"cz", "Česko"},           {"dk", "Denmark"},
        {"dk", "Danmark"},   {"ee", "Estonia"},         {"ee", "Eesti"},
        {"es", "Spain"},     {"es", "España"},          {"fi", "Finland"},
        {"fi", "Suomi"},     {"fr", "France"},          {"gr", "Greece"},
        {"gr", "Ελλάδα"},    {"hr", "Croatia"},         {"hr", "Hrvatska"},
        {"hu", "Hungary"},   {"hu", "Magyarország"},    {"ie", "Ireland"},
        {"it", "Italy"},     {"it", "Italia"},          {"lt", "Lithuania"},
        {"lt", "Lietuva"},   {"lu", "Luxembourg"},      {"lv", "Latvia"},
        {"lv", "Latvija"},   {"mt", "Malta"},           {"nl", "Netherlands"},
        {"nl", "Nederland"}, {"nl", "The Netherlands"}, {"no", "Norway"},
        {"no", "Norge"},     {"pt", "Portugal"},        {"ro", "Romania"},
        {"ro", "România"},   {"se", "Sweden"},          {"se", "Sverige"},
        {"si", "Slovenia"},  {"si", "Slovenija"},       {"sk", "Slovakia"},
        {"sk", "Slovensko"}, {"au", "Australia"},       {"nz", "New Zealand"},
    };
    if (!g_ascii_isupper(*text) && !(*text & 0x80))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *name = names[i].name;
        if (text[0] == name[0] && (text[1] | 0x20) == (name[1] | 0x20) &&
            g_ascii_strncasecmp(text, name, strlen(name)) == 0 &&
            !g_unichar_isalpha(g_utf8_get_char(text + strlen(name))))
            return sg_country_named(names[i].code);
    }
    return NULL;
}

static const SgCountry *country_of_url(const char *url) {
    if (!sg_is_web_address(url))
        return NULL;
    SgUrlParts parts = sg_url_split(url);
    if (parts.port - parts.host < 4 || parts.port[-3] != '.')
        return NULL;
    return sg_country_named((char[]){parts.port[-2], parts.port[-1], '\0'});
}

static const SgCountry *country_of_language(const char *tag) {
    if (!tag || strcspn(tag, "-_") != 2)
        return NULL;
    if (strlen(tag) == strlen("en-GB"))
        return sg_country_named(tag + strlen("en-"));
    for (size_t i = 0; i < G_N_ELEMENTS(countries); i++)
        if (g_ascii_strncasecmp(tag, countries[i].language, 2) == 0)
            return &countries[i];
    return NULL;
}

const SgCountry *sg_country_of_page(const char *language, const char *url) {
    const SgCountry *country = country_of_url(url);
    return country ? country : country_of_language(language);
}

/* Neither an area code nor an exchange begins with 0 or 1. */
static bool is_north_american(const char *digits) {
    return digits[0] >= '2' && digits[3] >= '2';
}

bool sg_country_format_e164(const SgCountry *country, const char *digits, GString *number) {
    if (!country)
        return false;
    bool is_american = country->code[0] == '1';
    if (country->has_trunk_zero && digits[0] != '0')
        return false;
    /* In Italy the 0 is part of the number. Elsewhere sites may still show a trunk prefix that was
     * abolished. */
    bool keeps_zero = strcmp(country->domain, "it") == 0;
    if (strcmp(country->domain, "hu") == 0 && g_str_has_prefix(digits, "06"))
        digits += strlen("06");
    else if (digits[0] == (is_american ? '1' : '0') && !keeps_zero)
        digits++;
    size_t length = strlen(digits);
    if (length < country->min_digits || length > country->max_digits ||
        (digits[0] == '0' && !keeps_zero) || (is_american && !is_north_american(digits)))
        return false;
    g_string_printf(number, "+%s%s", country->code, digits);
    return true;
}
