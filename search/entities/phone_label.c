#include "search/entities/phone_label.h"

enum { LABEL_WINDOW = 64 };

#define PHONE                                                                                       \
    "(?:tel[pf]?|tlf|tele(?:phone|fone?|pon)\\w*|tél\\w*|teléfono|phones?|ph|fon|ruf(?:nummer)?|" \
    "mobil\\w*|mob|"                                                                                \
    "cell|handy\\w*|kom|komórk\\w+|(?:hot|help|info|land)line|infolinia|toll[- ]free|freephone|"   \
    "voice|call(?: us)?(?: on| at)|call us|whatsapp|switchboard|festnetz|durchwahl|tty|tdd|"        \
    "zadzwoń)"
#define FAX "(?:(?:tele)?fa(?:x|ks)(?:es|em|u|ed|en|nummer|nr)?|facsimile)"
#define OTHER                                                                                      \
    "(?:is[bs]n(?:-1[03])?|ean|gtin|upc|sku|doi|orcid|vat|ust\\W*id\\w*|u?id|ein|ssn|tax|"         \
    "steuer\\w*|st\\W+nr|iban|bic|blz|bankleitzahl|kont[oa]\\w*|kto|account|acct|sort code|"       \
    "rachun\\w+|nip|regon|krs|pesel|bdo|hr[ab]|company|charity|regist\\w+|order|invoice|"          \
    "tracking|serial|patent|licen[cs]e|ref(?:erence)?|part|item|art(?:ikel\\w*)?|bestell\\w+|"     \
    "version|build|rfc)"
#define NUMBER_WORD "(?:\\W{1,3}(?:no|nr|number|nummer|numer)\\b)?"
/* What may stand between a label and its number: a remark in brackets, marks, a line end. */
#define TO_NUMBER NUMBER_WORD "(?: ?\\([\\pL .]{1,24}\\))?[^\\pL\\d]{0,8}\\z"
#define ONE_LETTER(letters) "(?<![\\w.'’-])(?-i:[" letters "])(?: ?[:.)]\\s?| )\\z"
/* The rest of a sentence, without another number. */
#define LATER_IN_SENTENCE "\\b(?:[^\\d\\n.;|]|\\.(?! \\p{Lu})){0,44}\\n?\\z"
#define AND "\\.? ?(?:[/&+,-]|and|und|u\\.|i|or)? ?"

/* In order of precedence. */
static const struct {
    SgPhoneLabel label;
    const char *expression;
} labels_before[] = {
    {SG_LABEL_BOTH, "\\b(?:" PHONE AND FAX "|" FAX AND PHONE ")" TO_NUMBER},
    {SG_LABEL_FAX, "(?:\\b" FAX TO_NUMBER ")|[📠🖷℻]\\W{0,4}\\z|" ONE_LETTER("Ff")},
    {SG_LABEL_PHONE, "(?:\\b" PHONE TO_NUMBER ")|[☎☏✆📞📱℡]\\W{0,4}\\z"},
    {SG_LABEL_OTHER, "\\b" OTHER TO_NUMBER "|[$€£#=] ?-?\\z"},
    {SG_LABEL_HINT, ONE_LETTER("TtPpMm")},
};

static const char fax_in_sentence[] = "\\b" FAX "(?![^\\d]*\\b" PHONE "\\b)" LATER_IN_SENTENCE;
static const char phone_in_sentence[] =
    "\\b(?:" PHONE "|call\\w*|ring|dial|text|contact|reach|office|anruf\\w*|rufen|erreich\\w+|"
    "kontakt\\w*|zentrale|dzwo\\w+|numerem|sekretariat|biuro|rejestracja|"
    "recepcja)" LATER_IN_SENTENCE;

/* A label follows its number only if no other number follows the label. */
#define TRAILING(words)                                                                            \
    "\\G ?(?:[(\\[](?:" words ")\\.?[)\\]](?!:)|[-–]? ?(?:" words ")\\b(?![ .]*[:/]))"
#define NO_NUMBER_NEXT "(?!" NUMBER_WORD "\\W{0,6}\\d\\d)"
static const char fax_after[] = TRAILING(FAX "|f(?=\\))");
static const char last_fax_after[] = TRAILING(FAX "|f(?=\\))") "(?:(?<=[)\\]])|" NO_NUMBER_NEXT ")";
static const char phone_after[] = TRAILING(PHONE "|office|main|[pt](?=\\))");
static const char fax_comes_next[] = "\\G\\W{1,3}" FAX "\\b";
static const char label_of_earlier_number[] =
    "\\d ?[(\\[][\\pL ]*\\b(?:" PHONE "|" FAX ")[\\pL ]*[)\\]]\\W{0,4}\\z|\\d (?:" PHONE "|" FAX
    ") ?[,;|\\n] ?\\z";
static const char unit_after[] =
    "\\G ?(?:[€$£%°]|(?:zł|pln|euro?|usd|gbp|bytes?|[kmg]i?b|km|kg|ms|[kmg]?hz|uhr)\\b)";

static SgPhoneLabel label_before(SgEntityFinder *finder, size_t start) {
    for (size_t i = 0; i < G_N_ELEMENTS(labels_before); i++)
        if (sg_scan_before(finder, labels_before[i].expression, start, LABEL_WINDOW, NULL))
            return labels_before[i].label;
    return SG_LABEL_NONE;
}

SgPhoneLabel sg_phone_label(SgEntityFinder *finder, SgScanSpan number) {
    if (sg_scan_after(finder, unit_after, number.end, NULL))
        return SG_LABEL_OTHER;
    bool label_is_of_earlier_number =
        sg_scan_before(finder, label_of_earlier_number, number.start, LABEL_WINDOW, NULL);
    SgPhoneLabel label =
        label_is_of_earlier_number ? SG_LABEL_NONE : label_before(finder, number.start);
    if (label != SG_LABEL_NONE)
        return label;
    if (sg_scan_after(finder, label_is_of_earlier_number ? fax_after : last_fax_after, number.end,
                      NULL))
        return SG_LABEL_FAX;
    if (label_is_of_earlier_number || sg_scan_after(finder, phone_after, number.end, NULL))
        return SG_LABEL_HINT;
    if (sg_scan_before(finder, fax_in_sentence, number.start, LABEL_WINDOW, NULL))
        return SG_LABEL_FAX;
    if (sg_scan_after(finder, fax_comes_next, number.end, NULL))
        return SG_LABEL_PHONE;
    if (sg_scan_before(finder, phone_in_sentence, number.start, LABEL_WINDOW, NULL))
        return SG_LABEL_HINT;
    return SG_LABEL_NONE;
}

bool sg_phone_continues_list(SgEntityFinder *finder, size_t previous_end, size_t start) {
    static const char separator[] = "\\G[\\s,;/|]*(?:(?:or|and|oder|und|lub|albo|i)\\s)?";
    SgScanSpan between;
    return sg_scan_after(finder, separator, previous_end, &between) && between.end == start;
}
