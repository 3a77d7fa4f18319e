#include "restructure/redirects/rule_scope.h"

#include "page/strings.h"
#include "page/url/url_query.h"
#include "restructure/diff/redirect_chain.h"

#include <string.h>

/* The queries that follow one path. */
typedef struct {
    GHashTable *names;
    bool repeats_a_name; /* As in ?tag=a&tag=b, which a rule for ?tag=a must not catch. */
} Queries;

struct SgRuleScopes {
    GHashTable *queries; /* By the normalised path. */
    GHashTable *served;  /* The normalised URLs that the new version serves. */
};

static void queries_free(void *queries) {
    g_hash_table_unref(((Queries *)queries)->names);
    g_free(queries);
}

static GHashTable *new_string_set(void) {
    return g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, NULL);
}

static char *key_of(const char *path) {
    g_autofree char *without_query = g_strndup(path, strcspn(path, "?"));
    return sg_normalized_path(without_query);
}

static void add_query(const SgRuleScopes *scopes, const char *path) {
    if (!strchr(path, '?'))
        return;
    g_autofree char *key = key_of(path);
    Queries *queries = g_hash_table_lookup(scopes->queries, key);
    if (!queries) {
        queries = g_new(Queries, 1);
        *queries = (Queries){.names = new_string_set()};
        g_hash_table_insert(scopes->queries, g_steal_pointer(&key), queries);
    }
    g_auto(GStrv) names = sg_query_names(path);
    for (char **name = names; *name; name++) {
        if (**name)
            g_hash_table_add(queries->names, g_strdup(*name));
        queries->repeats_a_name |= g_strv_contains((const char *const *)name + 1, *name);
    }
}

/* Whether an old URL showed, or may have shown, something that no other did. */
static bool had_own_content(const SgVersion *old, uint32_t url) {
    if (url < old->page_count)
        return !old->ignored[url] && !sg_version_is_copy(old, url);
    const SgUrlRecord *record = &old->urls[url];
    return record->kind == SG_URL_FILE || record->kind == SG_URL_REDIRECT ||
           sg_url_is_unsettled(record);
}

SgRuleScopes *sg_rule_scopes_new(const SgPairing *pairing) {
    const SgVersion *old = pairing->old, *new = pairing->new;
    SgRuleScopes *scopes = g_new(SgRuleScopes, 1);
    *scopes = (SgRuleScopes){
        g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, queries_free), new_string_set()};
    for (uint32_t url = 0; url < old->site->url_count; url++)
        if (old->paths[url] && had_own_content(old, url))
            add_query(scopes, old->paths[url]);
    for (uint32_t url = 0; url < new->site->url_count; url++) {
        const char *path = new->paths[url];
        if (!path)
            continue;
        bool is_served = sg_version_serves(new, url);
        if (is_served)
            g_hash_table_add(scopes->served, sg_normalized_path(path));
        if (is_served ||
            (!sg_url_has_failed(new->urls, url) && sg_version_find(old, path) == SG_NONE))
            add_query(scopes, path);
    }
    return scopes;
}

void sg_rule_scopes_free(SgRuleScopes *scopes) {
    if (!scopes)
        return;
    g_hash_table_unref(scopes->queries);
    g_hash_table_unref(scopes->served);
    g_free(scopes);
}

static const Queries *queries_after(const SgRuleScopes *scopes, const char *path) {
    g_autofree char *key = key_of(path);
    return g_hash_table_lookup(scopes->queries, key);
}

/* A path with more names than this is a trap, and its rules would be too long. */
enum { MAX_EXCLUDED_NAMES = 100 };

SgRuleScope sg_rule_scope(const SgRuleScopes *scopes, const char *from) {
    const Queries *queries = queries_after(scopes, from);
    g_autofree char *normalized = sg_normalized_path(from);
    bool is_literal = g_hash_table_contains(scopes->served, normalized) ||
                      (queries && (g_hash_table_size(queries->names) > MAX_EXCLUDED_NAMES ||
                                   (queries->repeats_a_name && strchr(from, '?'))));
    g_autoptr(GStrvBuilder) excluded_names = g_strv_builder_new();
    if (queries && !is_literal) {
        g_auto(GStrv) own = sg_query_names(from);
        g_autoptr(GList) names =
            g_list_sort(g_hash_table_get_keys(queries->names), (GCompareFunc)strcmp);
        for (const GList *name = names; name; name = name->next)
            if (!g_strv_contains((const char *const *)own, name->data))
                g_strv_builder_add(excluded_names, name->data);
    }
    return (SgRuleScope){is_literal, g_strv_builder_end(excluded_names)};
}

bool sg_rule_matches(const SgRuleScopes *scopes, const char *from, const char *path) {
    if (!sg_path_adds_parameters(path, from))
        return false;
    SgRuleScope scope = sg_rule_scope(scopes, from);
    g_auto(GStrv) excluded_names = scope.excluded_names;
    g_auto(GStrv) names = sg_query_names(path);
    for (char **name = names; *name; name++)
        if (g_strv_contains((const char *const *)excluded_names, *name))
            return false;
    return !scope.is_literal;
}
