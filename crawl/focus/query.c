#include "crawl/focus/query.h"

#include "base/error.h"

enum { MAX_PLAIN_QUERIES = 6 };

/* The words and phrases of a list, without their quotes. */
static GPtrArray *members_of(const char *list) {
    g_auto(GStrv) parts = g_strsplit_set(list, ",;=:\t", -1);
    GPtrArray *members = g_ptr_array_new_with_free_func(g_free);
    for (char **part = parts; *part; part++)
        if (*g_strstrip(g_strdelimit(*part, "\"", ' ')))
            g_ptr_array_add(members, g_strdup(*part));
    return members;
}

static bool equal_ignoring_case(const char *a, const char *b) {
    g_autofree char *folded_a = g_utf8_casefold(a, -1);
    g_autofree char *folded_b = g_utf8_casefold(b, -1);
    return strcmp(folded_a, folded_b) == 0;
}

/* Appends ` OR "member"` for all but `known`. */
static void append_alternatives(GString *text, const GPtrArray *members, const char *known) {
    for (unsigned i = 0; i < members->len; i++)
        if (!equal_ignoring_case(members->pdata[i], known))
            g_string_append_printf(text, "%s\"%s\"", text->len ? " OR " : "",
                                   (char *)members->pdata[i]);
}

typedef struct {
    const GPtrArray *members;
    bool is_used;
} Synonyms;

static gboolean expand_token(const GMatchInfo *match, GString *result, void *data) {
    Synonyms *synonyms = data;
    g_autofree char *token = g_match_info_fetch(match, 0);
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(token), "\"", ' '));
    bool is_member = false;
    for (unsigned i = 0; i < synonyms->members->len; i++)
        is_member |= equal_ignoring_case(synonyms->members->pdata[i], bare);
    g_string_append(g_string_append(result, is_member ? "(" : ""), token);
    if (is_member) {
        append_alternatives(result, synonyms->members, bare);
        g_string_append_c(result, ')');
    }
    synonyms->is_used |= is_member;
    return FALSE;
}

/* A synonym list that has a word or phrase of the query replaces it with an OR of all members. A
 * list that has none is added as an alternative to the whole query. */
static char *expand_synonyms(const char *query, char **lists) {
    g_autoptr(GRegex) token =
        g_regex_new("=?\"[^\"]*\"|/(?:\\\\.|[^/])*/|[^\\s():\"]+:?", 0, 0, NULL);
    char *text = g_strdup(query);
    for (char **list = lists; list && *list; list++) {
        g_autoptr(GPtrArray) members = members_of(*list);
        Synonyms synonyms = {members, false};
        g_autofree char *previous = text;
        g_autofree char *replaced =
            g_regex_replace_eval(token, previous, -1, 0, 0, expand_token, &synonyms, NULL);
        GString *expanded = g_string_new(replaced);
        if (!synonyms.is_used)
            append_alternatives(expanded, members, "");
        text = g_string_free(expanded, FALSE);
    }
    return text;
}

static char *plain_words(const SgExpression *expression) {
    GString *words = g_string_new(NULL);
    for (unsigned i = 0; i < expression->terms->len; i++) {
        const SgTerm *term = &g_array_index(expression->terms, SgTerm, i);
        g_string_append_printf(words, "%s%s%s", i == 0 || term->is_joined ? "" : " ", term->word,
                               term->tail ? term->tail : "");
    }
    return g_string_free(words, FALSE);
}

/* Joins each of `heads` with each of `tails`, in diagonal order, so that the cut at
 * MAX_PLAIN_QUERIES keeps the combinations of early alternatives. */
static GPtrArray *cross_product(const GPtrArray *heads, const GPtrArray *tails) {
    GPtrArray *all = g_ptr_array_new_with_free_func(g_free);
    for (unsigned sum = 0; sum < heads->len + tails->len; sum++)
        for (unsigned i = 0; i <= sum && i < heads->len && all->len < MAX_PLAIN_QUERIES; i++)
            if (sum - i < tails->len)
                g_ptr_array_add(
                    all, g_strstrip(g_strjoin(" ", heads->pdata[i], tails->pdata[sum - i], NULL)));
    return all;
}

/* At least one, which may be empty. */
static GPtrArray *plain_queries_of(const SgExpression *expression) {
    GPtrArray *all = g_ptr_array_new_with_free_func(g_free);
    SgExpressionKind kind = expression->kind;
    if (kind != SG_EXPRESSION_OR)
        g_ptr_array_add(all, kind == SG_EXPRESSION_WORDS ? plain_words(expression) : g_strdup(""));
    bool has_words = kind == SG_EXPRESSION_OR || kind == SG_EXPRESSION_AND ||
                     kind == SG_EXPRESSION_NEAR || kind == SG_EXPRESSION_FIELD;
    for (unsigned i = 0; has_words && i < expression->operands->len; i++) {
        g_autoptr(GPtrArray) more = plain_queries_of(sg_operand(expression, i));
        if (kind == SG_EXPRESSION_OR) {
            g_ptr_array_extend_and_steal(all, g_steal_pointer(&more));
        } else {
            g_autoptr(GPtrArray) heads = all;
            all = cross_product(heads, more);
        }
    }
    return all;
}

static GStrv first_plain_queries(const SgPatterns *patterns) {
    g_autoptr(GPtrArray) all = plain_queries_of(sg_pattern_at(patterns, 0)->expression);
    GPtrArray *kept = g_ptr_array_new();
    for (unsigned i = 0; i < all->len && kept->len < MAX_PLAIN_QUERIES; i++)
        if (*(char *)all->pdata[i] &&
            !g_ptr_array_find_with_equal_func(kept, all->pdata[i], g_str_equal, NULL))
            g_ptr_array_add(kept, g_strdup(all->pdata[i]));
    g_ptr_array_add(kept, NULL);
    return (GStrv)g_ptr_array_free(kept, FALSE);
}

static SgPatterns *parse_expanded(const char *text, const char *option, GError **error) {
    SgPatterns *patterns = sg_patterns_of_query(text, NULL, NULL);
    if (!patterns)
        sg_fail_usage(error, "%s takes words and phrases, with commas between them", option);
    return patterns;
}

SgFocusQuery *sg_focus_query_new(const SgCrawlOptions *options, GError **error) {
    const SgFocusOptions *focus = &options->focus;
    if (focus->language && !sg_is_language(focus->language)) {
        sg_fail_usage(error, "`language` takes a code such as en, de or pl, not '%s'",
                      focus->language);
        return NULL;
    }
    g_autoptr(SgPatterns) as_typed = sg_patterns_of_query(focus->query, NULL, error);
    if (!as_typed)
        return NULL;
    g_autoptr(SgFocusQuery) query = g_new0(SgFocusQuery, 1);
    query->options = options;
    query->languages = sg_languages_new(focus->language);
    g_autofree char *expanded = expand_synonyms(focus->query, focus->synonyms);
    g_autofree char *places = expand_synonyms("", focus->places);
    if (!(query->patterns = parse_expanded(expanded, "`synonyms`", error)) ||
        (*places && !(query->places = parse_expanded(places, "`place`", error))))
        return NULL;
    query->plain_queries = first_plain_queries(query->patterns);
    return g_steal_pointer(&query);
}

void sg_focus_query_free(SgFocusQuery *query) {
    if (!query)
        return;
    g_clear_pointer(&query->patterns, sg_patterns_free);
    g_clear_pointer(&query->places, sg_patterns_free);
    sg_languages_free(query->languages);
    g_strfreev(query->plain_queries);
    g_free(query);
}
