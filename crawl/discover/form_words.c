#include "crawl/discover/form_words.h"

#define SEARCH_WORDS                                                                                                                     \
    "(?<!re)search|\\bfind\\b|(?<!be|ver)such(?:e|begriff|wort|feld|text)|szuk|recherch|chercher|"                                       \
    "busca|búsqueda|busqueda|ricerca|\\bcerca|pesquis|zoek|sök|søg|søk|\\bhaku|\\bhae\\b|hled|"                                      \
    "hľad|"                                                                                                                             \
    "keres|caut[aă]|căut|\\bara(?:ma)?\\b|pretra[gž]|išči|поиск|найти|искать|пошук|търс|αναζήτησ|" \
    "検索|搜索|搜尋|검색|بحث|חיפוש"

#define OTHER_WORDS                                                                                         \
    "(?<![a-z])(?:log|sign)[-_ ]?(?:in|on|up|out)(?![a-z])|login|passw|anmeld|zaloguj|logowanie|"           \
    "connexion|sesi[oó]n|accedi|inloggen|войти|contact|kontakt|contatt|contato|feedback|enquir|"      \
    "inquir|[ck]omm?ent|комментар|newsletter|subscri|suscri|abonn|biuletyn|nieuwsbrief|iscriviti|" \
    "подпис|basket|(?<![a-z])cart(?![a-z])|tocart|checkout|warenkorb|koszyk|panier|carrito|"          \
    "carrello|winkelwagen|корзин|coupon|donat|(?<![a-z])(?:delete|remove|vote)(?![a-z])"

#define PERSONAL_WORDS                                                                             \
    "mail|phone|telefon|(?<![a-z])(?:user|sur|first|last|full|your|vor|nach)?[-_ ]?name|"          \
    "(?<![a-z])user|nazwisko|message|nachricht|quantity|qty|captcha"

#define ADDRESS_WORDS                                                                              \
    "post(?:al)?[-_ ]?code|code[-_ ]?postal|postleitzahl|kod[-_ ]?poczt|"                          \
    "(?<![a-z])(?:zip(?:code)?|plz|uprn|street|stra(?:ss|ß)e|ulica|add?ress?e?)(?![a-z])"

#define FILTER_WORDS                                                                               \
    "filt(?:er|r)|categor|kategor|catégor|(?<![a-z])(?:show|view|list)(?![a-z])|anzeigen|pokaż|" \
    "afficher"

#define SETTING_WORDS                                                                              \
    "(?<![a-z])lang|language|locale|sprache|język|langue|translat|currency|theme|skin|font|sort|" \
    "order|"                                                                                       \
    "(?:per|pro)[-_ ]?(?:page|seite)|page[-_ ]?size|limit"

struct SgFormWords {
    GRegex *lists[SG_FORM_WORD_KINDS];
};

SgFormWords *sg_form_words_new(void) {
    static const char *const patterns[SG_FORM_WORD_KINDS] = {
        [SG_WORDS_OF_SEARCH] = SEARCH_WORDS,       [SG_WORDS_OF_FILTER] = FILTER_WORDS,
        [SG_WORDS_OF_OTHER_PURPOSE] = OTHER_WORDS, [SG_WORDS_OF_PERSON] = PERSONAL_WORDS,
        [SG_WORDS_OF_ADDRESS] = ADDRESS_WORDS,     [SG_WORDS_OF_SETTING] = SETTING_WORDS,
    };
    SgFormWords *words = g_new(SgFormWords, 1);
    for (size_t i = 0; i < SG_FORM_WORD_KINDS; i++)
        words->lists[i] = g_regex_new(patterns[i], G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL);
    return words;
}

void sg_form_words_free(SgFormWords *words) {
    for (size_t i = 0; i < SG_FORM_WORD_KINDS; i++)
        g_regex_unref(words->lists[i]);
    g_free(words);
}

bool sg_form_words_match(const SgFormWords *words, SgFormWordKind kind, const char *text) {
    return g_regex_match(words->lists[kind], text, 0, NULL);
}

char *sg_form_words_find(const SgFormWords *words, SgFormWordKind kind, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    int end = 0;
    if (!g_regex_match(words->lists[kind], text, 0, &match) ||
        !g_match_info_fetch_pos(match, 0, &start, &end))
        return NULL;
    while (g_ascii_islower(text[end]))
        end++;
    return g_utf8_strdown(text + start, end - start);
}
