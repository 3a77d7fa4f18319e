#include "search/entities/labelled_address.h"

#include "search/entities/european_syntax.h"

#include <string.h>

#define ANY_NAME "[\\pL\"„“«»”'’./ -]{3,50}?"
#define ANY_POSTCODE "(?:\\d{4,6}|\\d{3} \\d\\d)\\b(?! ?\\d)"
#define BREAK "(?:[,.]? ?\\n|[,.] ?| [-–|] )"

/* Most lines end in no label, so this has to be cheap. */
static bool ends_in_label(const SgEntityFinder *finder, size_t end) {
    static const char *const endings[] = {
        "address", "adresse", "adress", "adres",    "adresa",    "adresă",
        "adresas", "adrese",  "osoite", "morada",   "indirizzo", "dirección",
        "adreça",  "naslov",  "cím",    "ιεύθυνση", "дрес",      "ДРЕС",
    };
    for (size_t i = 0; end > 0 && i < G_N_ELEMENTS(endings); i++) {
        size_t length = strlen(endings[i]);
        if (length <= end && (finder->text[end - 1] | 0x20) == (endings[i][length - 1] | 0x20) &&
            g_ascii_strncasecmp(finder->text + end - length, endings[i], length) == 0)
            return true;
    }
    return false;
}

bool sg_labelled_address_at(SgEntityFinder *finder, size_t at, SgScanSpan *address) {
    static const char other_label[] = "\\b(?:ip\\w*|e?-?mail|e-post|web|mac|memory)[ -]?\\pL+\\z";
    static const char street_and_town[] = CASE_SENSITIVE
        "\\G" NOT_LABEL "(?:(?=[\\p{Lu}\"„]|\\pL+\\.)" ANY_NAME "(?<=[\\pL.\"“”»])" NUMBER_AFTER
        "|" NUMBER_BEFORE PLAIN_NAME ")"
        "(?:, (?:\\d\\S* ?)?" UNIT_WORD "\\b\\.? ?\\w{0,3}){0,3}"
        "(?:(?:" BREAK "| )" ANY_POSTCODE ",? " EUROPEAN_TOWN "|(?:, | [-–] )" EUROPEAN_TOWN
        "(?:,? " ANY_POSTCODE "|(?= ?[\\n,.(|]| Τ\\.Κ|\\z)))";
    size_t end = at - (sg_scan_at(finder, at - 1) == ' ');
    return ends_in_label(finder, end) && !sg_scan_before(finder, other_label, end, 30, NULL) &&
           sg_scan_after(finder, street_and_town, at + strspn(finder->text + at, ": \n"), address);
}
