#include "crawl/discover/search_form.h"

#include "crawl/fetch/address.h"
#include "page/page.h"
#include "page/strings.h"
#include "page/url/url.h"
#include "page/url/url_query.h"

struct SgFormCues {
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

SgFormCues *sg_form_cues_new(void) {
    SgFormCues *cues = g_new(SgFormCues, 1);
    *cues = (SgFormCues){compile(SEARCH_WORDS), compile(OTHER_WORDS), compile(PERSONAL_WORDS),
                         compile(ADDRESS_WORDS)};
    return cues;
}

void sg_form_cues_free(SgFormCues *cues) {
    g_regex_unref(cues->search);
    g_regex_unref(cues->other_purpose);
    g_regex_unref(cues->personal_field);
    g_regex_unref(cues->address_field);
    g_free(cues);
}

static bool says(const GRegex *words, const char *text) {
    return g_regex_match(words, text, 0, NULL);
}

static char *domain_of(const char *url) {
    SgUrlParts parts = sg_url_split(url);
    g_autofree char *host = sg_url_host(url);
    const char *domain = sg_registered_domain(host);
    return g_strdup_printf("%s%.*s", domain ? domain : host, (int)(parts.path - parts.port),
                           parts.port);
}

/* A form that is sent elsewhere is a search engine's, and the user has not named that. */
static bool stays_on_site(const SgHtmlForm *form, const char *url) {
    g_autofree char *own = domain_of(url);
    g_autofree char *target = domain_of(form->action);
    return strcmp(own, target) == 0;
}

static bool has_other_purpose(const SgFormCues *cues, const SgHtmlForm *form) {
    bool has = says(cues->other_purpose, form->hints->str) ||
               says(cues->other_purpose, sg_url_split(form->action).path);
    for (unsigned i = 0; i < form->fields->len && !has; i++) {
        const SgFormField *field = &g_array_index(form->fields, SgFormField, i);
        has = field->kind == SG_FORM_PERSONAL || says(cues->other_purpose, field->hints) ||
              says(cues->other_purpose, field->value) ||
              (field->kind == SG_FORM_TEXT && says(cues->personal_field, field->hints) &&
               (form->is_post || !says(cues->search, field->hints)));
    }
    return has;
}

static bool speaks_of_search(const SgFormCues *cues, const SgHtmlForm *form) {
    bool speaks =
        says(cues->search, form->hints->str) || says(cues->search, sg_url_split(form->action).path);
    for (unsigned i = 0; i < form->fields->len && !speaks; i++) {
        const SgFormField *field = &g_array_index(form->fields, SgFormField, i);
        speaks = field->kind == SG_FORM_BUTTON &&
                 (says(cues->search, field->hints) || says(cues->search, field->value));
    }
    return speaks;
}

typedef struct {
    const SgHtmlForm *form;
    const SgFormField *field;
    unsigned signs;
} Choice;

/* A usual name alone is sign enough only for a GET, which by its nature changes nothing. Any GET
 * is better than a POST. */
static void consider(const SgFormCues *cues, const SgHtmlForm *form, Choice *best) {
    bool speaks = speaks_of_search(cues, form);
    for (unsigned i = 0; i < form->fields->len; i++) {
        const SgFormField *field = &g_array_index(form->fields, SgFormField, i);
        bool has_usual_name =
            sg_list_has_word("q s query keyword keywords keys fraza", field->name);
        /* "Find your bin day" wants a postcode, and searches no pages. */
        if (field->kind != SG_FORM_TEXT || !*field->name ||
            (!has_usual_name && says(cues->address_field, field->hints)))
            continue;
        unsigned signs = (unsigned)speaks + says(cues->search, field->hints);
        if (signs > 0 || !form->is_post)
            signs += has_usual_name;
        if (signs > 0 && !form->is_post)
            signs += 4;
        if (signs > best->signs)
            *best = (Choice){form, field, signs};
    }
}

static void query_free(void *data) {
    SgSiteQuery *query = data;
    g_free(query->address);
    g_free(query->form);
    g_free(query->url);
    g_free(query);
}

static SgSiteQuery *fill_in(const Choice *choice, const char *wording) {
    const char *action = choice->form->action;
    const char *own_query = sg_url_split(action).query;
    g_autofree char *fields = sg_form_encode(choice->form, choice->field, wording);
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

GPtrArray *sg_site_queries(const SgFormCues *cues, const GPtrArray *forms, const char *url,
                           char **wordings, bool may_post) {
    Choice best = {0};
    for (unsigned i = 0; i < forms->len; i++) {
        const SgHtmlForm *form = forms->pdata[i];
        if (stays_on_site(form, url) && !has_other_purpose(cues, form))
            consider(cues, form, &best);
    }
    if (!best.form || !*wordings)
        return NULL;
    GPtrArray *queries = g_ptr_array_new_with_free_func(query_free);
    for (; *wordings && (may_post || !best.form->is_post); wordings++)
        g_ptr_array_add(queries, fill_in(&best, *wordings));
    return queries;
}

#define NEXT_WORDS                                                                                                  \
    "next older > >> › ›› » → weiter nächste vor ältere następna następne dalej suivant suivante "     \
    "suivants siguiente successiva avanti volgende próxima seguinte nästa další далее следующая " \
    "次へ 下一页 다음"

#define PAGER_WORDS                                                                                \
    "go to page posts entries results zur seite beiträge ergebnisse strona wyniki la résultats " \
    "página pagina sida strana страница"

/* Unless the link is known to lead to results, a title such as "Lot 2" must not pass. */
static bool says_next(const char *anchor, unsigned number, bool leads_to_results) {
    enum { LONGEST = 40 };
    if (strlen(anchor) > LONGEST)
        return false;
    g_autofree char *next_number = g_strdup_printf("%u", number + 1);
    g_autofree char *folded = g_utf8_strdown(anchor, -1);
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);
    bool says = false;
    for (char **word = words; *word; word++) {
        if (strcmp(*word, next_number) == 0 || sg_list_has_word(NEXT_WORDS, *word))
            says = true;
        else if (!leads_to_results && g_unichar_isalpha(g_utf8_get_char(*word)) &&
                 !sg_list_has_word(PAGER_WORDS, *word))
            return false;
    }
    return says;
}

static bool have_same_path(const char *url, const char *other) {
    size_t length = strcspn(url, "?");
    return strcspn(other, "?") == length && strncmp(url, other, length) == 0;
}

bool sg_is_next_results(const char *url, unsigned number, const char *target, const char *anchor) {
    SgUrlParts own = sg_url_split(url);
    SgUrlParts next = sg_url_split(target);
    /* Such as /search?q=x&page=2, and /page/2/?s=x or /search/x/page/2. */
    bool is_kin = have_same_path(url, target) ||
                  (*own.query && strcmp(own.query, next.query) == 0) || strstr(next.path, "/page/");
    return is_kin && says_next(anchor, number, sg_is_other_view(url, target));
}

/* Where one script serves a whole site, its pages share a path; and results may repeat the query to
 * have it highlighted. So a view must have the path and every parameter, but for numbers. */
bool sg_is_other_view(const char *url, const char *target) {
    const char *own = sg_url_split(url).query;
    if (!*own || !have_same_path(url, target))
        return false;
    g_auto(GStrv) parameters = sg_query_parameters(own);
    g_auto(GStrv) others = g_strsplit_set(sg_url_split(target).query, "?&", -1);
    for (char **parameter = parameters; *parameter; parameter++) {
        const char *value = *parameter + strcspn(*parameter, "=");
        if (value[strspn(value, "=0123456789")] &&
            !g_strv_contains((const char *const *)others, *parameter))
            return false;
    }
    return true;
}
