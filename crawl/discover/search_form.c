#include "crawl/discover/search_form.h"

#include "crawl/fetch/address.h"
#include "page/page.h"
#include "page/strings.h"
#include "page/url/url.h"

struct SgFormPatterns {
    GRegex *search;
    GRegex *other_purpose;
    GRegex *personal_field;
    GRegex *address_field;
};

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

static GRegex *compile(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL);
}

SgFormPatterns *sg_form_patterns_new(void) {
    SgFormPatterns *patterns = g_new(SgFormPatterns, 1);
    *patterns = (SgFormPatterns){compile(SEARCH_WORDS), compile(OTHER_WORDS),
                                 compile(PERSONAL_WORDS), compile(ADDRESS_WORDS)};
    return patterns;
}

void sg_form_patterns_free(SgFormPatterns *patterns) {
    g_regex_unref(patterns->search);
    g_regex_unref(patterns->other_purpose);
    g_regex_unref(patterns->personal_field);
    g_regex_unref(patterns->address_field);
    g_free(patterns);
}

static bool matches(const GRegex *words, const char *text) {
    return g_regex_match(words, text, 0, NULL);
}

static char *domain_of(const char *url) {
    SgUrlParts parts = sg_url_split(url);
    g_autofree char *host = sg_url_host(url);
    const char *domain = sg_registered_domain(host);
    return g_strdup_printf("%s%.*s", domain ? domain : host, (int)(parts.path - parts.port),
                           parts.port);
}

/* A form that is sent to another site belongs to a search engine that the user has not named. */
static bool stays_on_site(const SgHtmlForm *form, const char *url) {
    g_autofree char *own = domain_of(url);
    g_autofree char *target = domain_of(form->action);
    return strcmp(own, target) == 0;
}

static bool has_other_purpose(const SgFormPatterns *patterns, const SgHtmlForm *form) {
    bool has = matches(patterns->other_purpose, form->hints->str) ||
               matches(patterns->other_purpose, sg_url_split(form->action).path);
    for (unsigned i = 0; i < form->fields->len && !has; i++) {
        const SgFormField *field = &g_array_index(form->fields, SgFormField, i);
        has = field->kind == SG_FORM_PERSONAL || matches(patterns->other_purpose, field->hints) ||
              matches(patterns->other_purpose, field->value) ||
              (field->kind == SG_FORM_TEXT && matches(patterns->personal_field, field->hints) &&
               (form->is_post || !matches(patterns->search, field->hints)));
    }
    return has;
}

static bool mentions_search(const SgFormPatterns *patterns, const SgHtmlForm *form) {
    bool mentions = matches(patterns->search, form->hints->str) ||
                    matches(patterns->search, sg_url_split(form->action).path);
    for (unsigned i = 0; i < form->fields->len && !mentions; i++) {
        const SgFormField *field = &g_array_index(form->fields, SgFormField, i);
        mentions = field->kind == SG_FORM_BUTTON && (matches(patterns->search, field->hints) ||
                                                     matches(patterns->search, field->value));
    }
    return mentions;
}

typedef struct {
    const SgHtmlForm *form;
    const SgFormField *field;
    unsigned score;
} BestField;

/* Updates `best` if `form` has a better search field. A typical name such as "q" is enough evidence
 * only in a GET form, which has no side effects. Any GET beats any POST. */
static void score_fields(const SgFormPatterns *patterns, const SgHtmlForm *form, BestField *best) {
    bool mentions = mentions_search(patterns, form);
    for (unsigned i = 0; i < form->fields->len; i++) {
        const SgFormField *field = &g_array_index(form->fields, SgFormField, i);
        bool has_search_name =
            sg_list_has_word("q s query keyword keywords keys fraza", field->name);
        /* "Find your bin day" wants a postcode, and searches no pages. */
        if (field->kind != SG_FORM_TEXT || !*field->name ||
            (!has_search_name && matches(patterns->address_field, field->hints)))
            continue;
        unsigned score = (unsigned)mentions + matches(patterns->search, field->hints);
        if (score > 0 || !form->is_post)
            score += has_search_name;
        if (score > 0 && !form->is_post)
            score += 4;
        if (score > best->score)
            *best = (BestField){form, field, score};
    }
}

static void query_free(void *data) {
    SgSiteQuery *query = data;
    g_free(query->address);
    g_free(query->form);
    g_free(query->url);
    g_free(query);
}

static SgSiteQuery *fill_in(const BestField *choice, const char *plain_query) {
    const char *action = choice->form->action;
    const char *own_query = sg_url_split(action).query;
    g_autofree char *fields = sg_form_encode(choice->form, choice->field, plain_query);
    SgSiteQuery *query = g_new0(SgSiteQuery, 1);
    if (choice->form->is_post) {
        query->address = g_strdup(action);
        query->url = g_strconcat(action, *own_query ? "&" : "?", fields, NULL);
        query->form = g_steal_pointer(&fields);
    } else {
        query->address = g_strdup_printf("%.*s?%s", (int)(own_query - action), action, fields);
        query->url = g_strdup(query->address);
    }
    return query;
}

GPtrArray *sg_site_queries(const SgFormPatterns *patterns, const GPtrArray *forms, const char *url,
                           char **plain_queries, bool may_post) {
    BestField best = {0};
    for (unsigned i = 0; i < forms->len; i++) {
        const SgHtmlForm *form = forms->pdata[i];
        if (stays_on_site(form, url) && !has_other_purpose(patterns, form))
            score_fields(patterns, form, &best);
    }
    if (!best.form || !*plain_queries)
        return NULL;
    GPtrArray *queries = g_ptr_array_new_with_free_func(query_free);
    for (; *plain_queries && (may_post || !best.form->is_post); plain_queries++)
        g_ptr_array_add(queries, fill_in(&best, *plain_queries));
    return queries;
}
