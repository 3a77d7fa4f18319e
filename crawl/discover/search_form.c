#include "crawl/discover/search_form.h"

#include "crawl/discover/form_parts.h"
#include "crawl/fetch/address.h"
#include "page/form_encoding.h"
#include "page/strings.h"
#include "page/url/url.h"

enum { MAX_OPTIONS = 12, MAX_WORD_VALUE_LENGTH = 60, MAX_NAME_LENGTH = 80 };

static bool has_word(const SgFormSearch *search, SgFormWordKind kind, const char *text) {
    return sg_form_words_match(search->words, kind, text);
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

static bool is_personal(const SgFormSearch *search, const SgFormPart *part,
                        const SgFormField *field) {
    return field->kind == SG_FORM_PERSONAL ||
           (field->kind == SG_FORM_TEXT && has_word(search, SG_WORDS_OF_PERSON, field->hints) &&
            ((part->form->is_post && part->is_whole) ||
             !has_word(search, SG_WORDS_OF_SEARCH, field->hints)));
}

/* A long value is a token, in which any word may occur by chance. */
static void describe_field(GString *text, const SgFormField *field) {
    g_string_append_printf(text, " %s %s", field->hints,
                           strlen(field->value) <= MAX_WORD_VALUE_LENGTH ? field->value : "");
}

/* All that tells what a part is for. The text and the hidden fields of a form that wraps the page
 * belong to the page, and so does the text before a field that calls itself a search. */
static char *description_of(const SgFormSearch *search, const SgFormPart *part) {
    GString *text = g_string_new(NULL);
    if (part->is_whole)
        g_string_printf(text, "%s %s", part->form->hints->str,
                        sg_url_split(part->form->action).path);
    else if (part->button)
        describe_field(text, part->button);
    for (unsigned i = part->first; i < part->end; i++) {
        const SgFormField *field = sg_form_field(part->form, i);
        if (part->is_whole || field->kind != SG_FORM_HIDDEN)
            describe_field(text, field);
        if (!part->is_whole && !has_word(search, SG_WORDS_OF_SEARCH, field->hints))
            g_string_append_printf(text, " %s", field->label);
    }
    return g_string_free(text, FALSE);
}

/* Why the part must not be sent whatever is filled in, or NULL. */
static char *other_purpose_of(const SgFormSearch *search, const SgFormPart *part) {
    for (unsigned i = part->first; i < part->end; i++)
        if (is_personal(search, part, sg_form_field(part->form, i)))
            return g_strdup("it asks for a password, a message or personal details");
    g_autofree char *description = description_of(search, part);
    g_autofree char *word =
        sg_form_words_find(search->words, SG_WORDS_OF_OTHER_PURPOSE, description);
    if (word)
        return g_strdup_printf("it has another purpose ('%s')", word);
    return stays_on_site(part->form, search->url) ? NULL : g_strdup("it goes to another site");
}

/* Whether what surrounds a field has such a word. */
static bool context_mentions(const SgFormSearch *search, const SgFormPart *part,
                             const SgFormField *field, SgFormWordKind kind) {
    if (!part->is_whole)
        return has_word(search, kind, field->label) ||
               sg_field_mentions(part->button, search->words, kind);
    bool mentions = has_word(search, kind, part->form->hints->str) ||
                    has_word(search, kind, sg_url_split(part->form->action).path);
    for (unsigned i = part->first; i < part->end && !mentions; i++) {
        const SgFormField *other = sg_form_field(part->form, i);
        mentions = (other->kind == SG_FORM_BUTTON || !*other->name) &&
                   sg_field_mentions(other, search->words, kind);
    }
    return mentions;
}

/* 0 for no search field. A typical name such as "q" is enough evidence only in a GET form, which
 * has no side effects. Any GET beats any POST. */
static unsigned score_field(const SgFormSearch *search, const SgFormPart *part,
                            const SgFormField *field) {
    bool has_search_name = sg_list_has_word("q s query keyword keywords keys fraza", field->name);
    /* "Find your bin day" wants a postcode, and searches no pages. */
    if (!*field->name || (!has_search_name && has_word(search, SG_WORDS_OF_ADDRESS, field->hints)))
        return 0;
    unsigned score = (unsigned)context_mentions(search, part, field, SG_WORDS_OF_SEARCH) +
                     has_word(search, SG_WORDS_OF_SEARCH, field->hints);
    if (score > 0 || !part->form->is_post)
        score += has_search_name;
    return score > 0 && !part->form->is_post ? score + 4 : score;
}

static void query_free(void *data) {
    SgSiteQuery *query = data;
    g_free(query->address);
    g_free(query->form);
    g_free(query->url);
    g_free(query);
}

static void add_query(SgFormVerdict *verdict, const SgFormPart *part, const SgFormField *field,
                      const char *value) {
    const SgHtmlForm *form = part->form;
    const char *own_query = sg_url_split(form->action).query;
    SgFormInput input = {field, value, part->button};
    g_autofree char *fields = sg_form_encode(form, input, form->is_post);
    SgSiteQuery *query = g_new0(SgSiteQuery, 1);
    if (form->is_post) {
        query->address = g_strdup(form->action);
        query->url = g_strconcat(form->action, *own_query ? "&" : "?", fields, NULL);
        query->form = sg_form_encode(form, input, false);
    } else {
        query->address =
            g_strdup_printf("%.*s?%s", (int)(own_query - form->action), form->action, fields);
        query->url = g_strdup(query->address);
    }
    g_ptr_array_add(verdict->queries, query);
}

/* These return why nothing was filled in, or NULL. */

static const char *type_queries(SgFormVerdict *verdict, const SgFormSearch *search,
                                const SgFormPart *part, const SgFormField *field) {
    if (verdict->score == 0)
        return *field->name ? "it has no search field" : "it needs JavaScript";
    for (char **query = search->plain_queries; *query; query++)
        add_query(verdict, part, field, *query);
    return *search->plain_queries ? NULL : "the query has no plain word to send";
}

static bool is_filter(const SgFormSearch *search, const SgFormPart *part,
                      const SgFormField *field) {
    return *field->event_target || has_word(search, SG_WORDS_OF_FILTER, field->hints) ||
           context_mentions(search, part, field, SG_WORDS_OF_SEARCH) ||
           context_mentions(search, part, field, SG_WORDS_OF_FILTER);
}

/* A drop-down that posts back by itself is a part of its own. */
static bool belongs_to(const SgFormPart *part, const SgFormField *drop_down) {
    return part->is_whole || part->button == drop_down || !*drop_down->event_target;
}

/* A POST that is no filter may be a poll. */
static bool can_choose(const SgFormSearch *search, const SgFormPart *part,
                       const SgFormField *field) {
    return field->kind == SG_FORM_DROP_DOWN && *field->name && belongs_to(part, field) &&
           !has_word(search, SG_WORDS_OF_SETTING, field->hints) &&
           (!part->form->is_post || is_filter(search, part, field));
}

static void add_options(SgFormVerdict *verdict, const SgFormSearch *search, const SgFormPart *part,
                        const SgFormField *field, bool only_relevant) {
    for (unsigned i = 0; i < field->options->len && verdict->queries->len < MAX_OPTIONS; i++) {
        const SgFormOption *option = &g_array_index(field->options, SgFormOption, i);
        if (!only_relevant || search->has_query_term(search->data, option->text))
            add_query(verdict, part, field, option->value);
    }
}

/* Chooses the options that have a term of the query. Without any, the years or departments that
 * divide a relevant list are each chosen. */
static const char *choose_options(SgFormVerdict *verdict, const SgFormSearch *search,
                                  const SgFormPart *part) {
    const SgFormField *first = NULL;
    for (unsigned i = part->first; i < part->end; i++) {
        const SgFormField *field = sg_form_field(part->form, i);
        if (!can_choose(search, part, field))
            continue;
        first = first ? first : field;
        add_options(verdict, search, part, field, true);
    }
    if (!first)
        return "its drop-down is no search or filter";
    verdict->has_relevant_option = verdict->queries->len > 0;
    if (!verdict->has_relevant_option &&
        (search->is_relevant || context_mentions(search, part, first, SG_WORDS_OF_SEARCH)))
        add_options(verdict, search, part, first, false);
    return verdict->queries->len ? NULL : "neither its page nor its drop-down matches the query";
}

/* The best search field, or else the first text field, or else the first drop-down or password. */
static const SgFormField *main_field(const SgFormSearch *search, const SgFormPart *part,
                                     unsigned *best_score) {
    enum { MAX_TEXT_FIELDS = 30 };
    const SgFormField *best = NULL;
    for (unsigned i = part->first, tried = 0; i < part->end && tried < MAX_TEXT_FIELDS; i++) {
        const SgFormField *field = sg_form_field(part->form, i);
        if (field->kind == SG_FORM_TEXT) {
            unsigned score = score_field(search, part, field);
            if (tried++ == 0 || score > *best_score)
                best = field;
            *best_score = MAX(*best_score, score);
        } else if (!best && (field->kind == SG_FORM_PERSONAL ||
                             (field->kind == SG_FORM_DROP_DOWN && belongs_to(part, field)))) {
            best = field;
        }
    }
    return best;
}

static const char *fill_in(SgFormVerdict *verdict, const SgFormSearch *search,
                           const SgFormPart *part, const SgFormField *field) {
    const char *objection = field->kind == SG_FORM_TEXT ? type_queries(verdict, search, part, field)
                                                        : choose_options(verdict, search, part);
    if (objection || !part->form->is_post)
        return objection;
    if (!part->is_whole && !part->button)
        return "it needs JavaScript";
    return search->may_post ? NULL : "it uses POST; `post-forms` sends it";
}

/* A search box that is sent to the page itself is one form on all pages. A drop-down filters its
 * own page. */
static char *key_of(const SgFormPart *part, const SgFormField *field, const char *url) {
    const char *action = part->form->action;
    size_t length = strcspn(action, "?");
    bool is_own_page = length == strcspn(url, "?") && strncmp(action, url, length) == 0;
    if ((is_own_page || !part->is_whole) && field->kind != SG_FORM_DROP_DOWN)
        length = 0;
    return g_strdup_printf("%d %.*s %s", part->form->is_post, (int)length, action, field->name);
}

static void verdict_free(void *data) {
    SgFormVerdict *verdict = data;
    g_free(verdict->key);
    g_free(verdict->field_name);
    g_free(verdict->objection);
    g_ptr_array_unref(verdict->queries);
    g_free(verdict);
}

static char *name_for_message(const SgFormField *field) {
    if (!*field->name)
        return g_strdup("without a name");
    g_autofree char *start = g_strndup(field->name, MAX_NAME_LENGTH);
    return g_uri_escape_string(start, "$[]:", TRUE);
}

static void judge_part(GPtrArray *verdicts, const SgFormSearch *search, const SgFormPart *part) {
    unsigned score = 0;
    const SgFormField *field = main_field(search, part, &score);
    if (!field)
        return;
    SgFormVerdict *verdict = g_new(SgFormVerdict, 1);
    *verdict = (SgFormVerdict){
        .key = key_of(part, field, search->url),
        .field_name = name_for_message(field),
        .objection = other_purpose_of(search, part),
        .queries = g_ptr_array_new_with_free_func(query_free),
        .score = score,
    };
    if (!verdict->objection)
        verdict->objection = g_strdup(fill_in(verdict, search, part, field));
    g_ptr_array_add(verdicts, verdict);
}

static int by_score(const void *a, const void *b) {
    return (int)(*(SgFormVerdict *const *)b)->score - (int)(*(SgFormVerdict *const *)a)->score;
}

GPtrArray *sg_judge_forms(const GPtrArray *forms, const SgFormSearch *search) {
    enum { MAX_VERDICTS = 50 };
    GPtrArray *verdicts = g_ptr_array_new_with_free_func(verdict_free);
    for (unsigned i = 0; i < forms->len; i++) {
        g_autoptr(GArray) parts = sg_form_parts(forms->pdata[i], search->words);
        for (unsigned j = 0; j < parts->len && verdicts->len < MAX_VERDICTS; j++)
            judge_part(verdicts, search, &g_array_index(parts, SgFormPart, j));
    }
    g_ptr_array_sort(verdicts, by_score);
    return verdicts;
}
