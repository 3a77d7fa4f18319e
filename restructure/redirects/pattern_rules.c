/* Each redirect votes for the shapes that it may be an instance of. The shapes are then tried in
 * order of their votes: the very expression that the server will get is run on every known URL that
 * begins as the shape does. A shape that touches no live URL and has few exceptions becomes an open
 * rule. What remains is gathered into closed rules, which cost a server far less than a rule for
 * each URL. */
#include "restructure/redirects/pattern_rules.h"

#include "page/strings.h"
#include "restructure/diff/redirect_chain.h"
#include "restructure/redirects/request_regex.h"

#include <string.h>

enum {
    MIN_OPEN_RULE = 5, /* Redirects. Fewer are easier to read one by one. */
    MIN_CLOSED_RULE = 20,
    REDIRECTS_PER_EXCEPTION = 4,
    MAX_REGEX_LENGTH = 3000, /* Well within what a server reads as one word. */
};

typedef enum { LIVE, PERHAPS_LIVE, DEAD } Liveness;

typedef struct {
    const char *path;
    const SgRedirect *redirect; /* Or NULL. */
    Liveness liveness;
    bool stays_single; /* It is an exception that only its own, earlier rule can make. */
} KnownUrl;

typedef struct {
    SgRuleShape shape;
    GPtrArray *voters; /* Of SgRedirect. */
} Candidate;

/* What one source matches. Many candidates may share it. */
typedef struct {
    GRegex *regex;
    GPtrArray *urls; /* Of KnownUrl; NULL if one of them is live. */
} Source;

typedef struct {
    const SgVersion *new;
    const GArray *redirects;
    SgPatternDialect dialect;
    bool *is_covered;
    GArray *known;       /* Of KnownUrl, in order of path. */
    GHashTable *sources; /* By SgRuleShape.from. */
    GArray *rules;
} Finder;

static bool is_in_force(const SgRedirect *redirect) {
    return redirect && redirect->state != SG_REDIRECT_DOUBTFUL;
}

static bool *covered(const Finder *finder, const SgRedirect *redirect) {
    return &finder->is_covered[redirect - (const SgRedirect *)(void *)finder->redirects->data];
}

/* A URL such as /post?replytocom=3 has no redirect because that of /post catches it. */
static bool follows_its_path(const GArray *redirects, const char *path) {
    g_autofree char *without_query = strchr(path, '?') ? g_strndup(path, strcspn(path, "?")) : NULL;
    return without_query && sg_find_redirect(redirects, without_query);
}

static void add_known_urls(const Finder *finder, const SgVersion *version) {
    for (uint32_t url = 0; url < version->site->url_count; url++) {
        const char *path = version->paths[url];
        if (!path || *path != '/' || sg_find_redirect(finder->redirects, path) ||
            (version != finder->new &&sg_version_find(finder->new, path) != SG_NONE))
            continue;
        KnownUrl known = {path, .liveness = PERHAPS_LIVE};
        if (version == finder->new &&sg_version_serves(version, url))
            known.liveness = LIVE;
        else if (follows_its_path(finder->redirects, path))
            continue;
        else if (sg_url_has_failed(version->urls, url))
            known.liveness = DEAD;
        g_array_append_val(finder->known, known);
    }
}

static int compare_known(const void *a, const void *b) {
    return strcmp(((const KnownUrl *)a)->path, ((const KnownUrl *)b)->path);
}

static void list_known_urls(const Finder *finder, const SgVersion *old) {
    for (guint i = 0; i < finder->redirects->len; i++) {
        const SgRedirect *redirect = &g_array_index(finder->redirects, SgRedirect, i);
        KnownUrl known = {redirect->from, redirect, .liveness = DEAD};
        g_array_append_val(finder->known, known);
    }
    add_known_urls(finder, finder->new);
    add_known_urls(finder, old);
    g_array_sort(finder->known, compare_known);
}

/* The first known URL that does not sort before `prefix`. */
static guint first_known(const Finder *finder, const char *prefix) {
    guint low = 0, high = finder->known->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (strcmp(g_array_index(finder->known, KnownUrl, middle).path, prefix) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static GPtrArray *matching_urls(const Finder *finder, const SgRuleShape *shape,
                                const GRegex *regex) {
    /* The prefix ends before anything that may be spelt in two ways, or left out. */
    size_t length = strspn(shape->from, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/-_.");
    g_autofree char *prefix = g_strndup(shape->from, length - (shape->from[length - 1] == '/'));
    g_autoptr(GPtrArray) urls = g_ptr_array_new();
    for (guint i = first_known(finder, prefix); i < finder->known->len; i++) {
        KnownUrl *known = &g_array_index(finder->known, KnownUrl, i);
        if (!g_str_has_prefix(known->path, prefix))
            break;
        if (!g_regex_match(regex, known->path, 0, NULL))
            continue;
        if (known->liveness == LIVE)
            return NULL;
        g_ptr_array_add(urls, known);
    }
    return g_steal_pointer(&urls);
}

static char **excluded_names_of(const Candidate *candidate) {
    return ((const SgRedirect *)candidate->voters->pdata[0])->scope.excluded_names;
}

static GRegex *compile(const Finder *finder, const Candidate *candidate) {
    g_autoptr(GString) text = g_string_new("^");
    sg_append_shape_regex(text, &candidate->shape, excluded_names_of(candidate), finder->dialect,
                          sg_ends_of_uri);
    return text->len <= MAX_REGEX_LENGTH ? g_regex_new(text->str, G_REGEX_RAW, 0, NULL) : NULL;
}

static const Source *source_of(const Finder *finder, const Candidate *candidate) {
    Source *source = g_hash_table_lookup(finder->sources, candidate->shape.from);
    if (!source) {
        source = g_new0(Source, 1);
        source->regex = compile(finder, candidate);
        if (source->regex && sg_rule_shape_is_anchored(&candidate->shape))
            source->urls = matching_urls(finder, &candidate->shape, source->regex);
        g_hash_table_insert(finder->sources, g_strdup(candidate->shape.from), source);
    }
    return source;
}

static void source_free(void *data) {
    Source *source = data;
    g_clear_pointer(&source->regex, g_regex_unref);
    g_clear_pointer(&source->urls, g_ptr_array_unref);
    g_free(source);
}

/* A new string: where the rule sends `path`. NULL if it does not match, or has no target. */
static char *target_by_rule(const SgRuleShape *shape, const GRegex *regex, const char *path) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!shape->to || !g_regex_match(regex, path, 0, &match))
        return NULL;
    GString *target = g_string_new(NULL);
    for (const char *at = shape->to; *at; at++) {
        if (*at != '{') {
            g_string_append_c(target, *at);
            continue;
        }
        g_autofree char *value = g_match_info_fetch(match, sg_rule_shape_group(shape, at));
        g_string_append(target, value);
        at = strchr(at, '}');
    }
    if (!strchr(shape->from, '?') && !strpbrk(shape->to, "?#"))
        g_string_append(target, strchrnul(path, '?'));
    return g_string_free(target, FALSE);
}

static void add_rule(const Finder *finder, const Candidate *candidate, const GPtrArray *members,
                     GArray *listed, bool is_closed) {
    SgPatternRule rule = {{g_strdup(candidate->shape.from), g_strdup(candidate->shape.to)},
                          excluded_names_of(candidate),
                          members->len,
                          is_closed,
                          g_array_ref(listed)};
    g_array_append_val(finder->rules, rule);
    for (guint i = 0; i < members->len; i++)
        *covered(finder, members->pdata[i]) = true;
}

static SgListedUrl as_listed(const char *path, const SgRedirect *redirect) {
    static char *const no_names[] = {NULL};
    return (SgListedUrl){path,
                         redirect ? redirect->scope : (SgRuleScope){false, (char **)no_names}};
}

static void list_url(GArray *listed, const char *path, const SgRedirect *redirect) {
    SgListedUrl url = as_listed(path, redirect);
    g_array_append_val(listed, url);
}

static bool can_be_listed(const char *path, const SgRedirect *redirect) {
    g_autoptr(GString) regex = g_string_new(NULL);
    sg_append_url_regex(regex, path, as_listed(path, redirect).scope, sg_ends_of_uri);
    return regex->len <= MAX_REGEX_LENGTH;
}

/* _redirects can make an exception only by an earlier rule. For a URL that has none, that is one
 * with the status 404, which Cloudflare passes over: so the pattern must not lead it to a page. */
static bool can_be_exception(const Finder *finder, const KnownUrl *known, bool leads_to_page) {
    if (finder->dialect == SG_REGULAR_EXPRESSIONS)
        return can_be_listed(known->path, known->redirect);
    bool is_redirected = is_in_force(known->redirect) && known->redirect->target;
    return !strpbrk(known->path, "*:") && known->liveness == DEAD &&
           (is_redirected || !leads_to_page);
}

static void try_open_rule(const Finder *finder, const Candidate *candidate) {
    const Source *source = source_of(finder, candidate);
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_autoptr(GPtrArray) exceptions = g_ptr_array_new();
    for (guint i = 0; source->urls && i < source->urls->len; i++) {
        KnownUrl *known = source->urls->pdata[i];
        g_autofree char *target = target_by_rule(&candidate->shape, source->regex, known->path);
        bool leads_to_page =
            target && (*target != '/' || !strchr(candidate->shape.to, '{') ||
                       sg_version_serves(finder->new, sg_version_find(finder->new, target)));
        if (is_in_force(known->redirect) && g_strcmp0(target, known->redirect->target) == 0) {
            if (!*covered(finder, known->redirect) && !known->stays_single)
                g_ptr_array_add(members, (void *)known->redirect);
        } else if (can_be_exception(finder, known, leads_to_page) &&
                   exceptions->len < candidate->voters->len / REDIRECTS_PER_EXCEPTION) {
            g_ptr_array_add(exceptions, known);
        } else {
            return;
        }
    }
    if (members->len < MAX(MIN_OPEN_RULE, REDIRECTS_PER_EXCEPTION * exceptions->len))
        return;
    g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(SgListedUrl));
    for (guint i = 0; i < exceptions->len; i++) {
        KnownUrl *known = exceptions->pdata[i];
        known->stays_single = finder->dialect == SG_PLACEHOLDERS && is_in_force(known->redirect);
        if (!known->stays_single)
            list_url(listed, known->path, known->redirect);
    }
    add_rule(finder, candidate, members, listed, false);
}

static void try_closed_rule(const Finder *finder, const Candidate *candidate) {
    if (candidate->voters->len < MIN_CLOSED_RULE || strchr(candidate->shape.from, '?'))
        return;
    g_autoptr(GRegex) regex = compile(finder, candidate);
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(SgListedUrl));
    for (guint i = 0; regex && i < candidate->voters->len; i++) {
        const SgRedirect *redirect = candidate->voters->pdata[i];
        if (*covered(finder, redirect) || !g_regex_match(regex, redirect->from, 0, NULL))
            continue;
        g_autofree char *target = target_by_rule(&candidate->shape, regex, redirect->from);
        if (g_strcmp0(target, redirect->target) == 0 && can_be_listed(redirect->from, redirect)) {
            g_ptr_array_add(members, (void *)redirect);
            list_url(listed, redirect->from, redirect);
        }
    }
    if (members->len >= MIN_CLOSED_RULE)
        add_rule(finder, candidate, members, listed, true);
}

static void candidate_free(void *data) {
    Candidate *candidate = data;
    sg_rule_shape_clear(&candidate->shape);
    g_ptr_array_unref(candidate->voters);
    g_free(candidate);
}

static guint shape_hash(const void *data) {
    const SgRuleShape *shape = data;
    return sg_string_hash(shape->from) + (shape->to ? 31 * sg_string_hash(shape->to) : 0);
}

static int compare_votes(const void *a, const void *b) {
    return (int)(*(Candidate *const *)b)->voters->len - (int)(*(Candidate *const *)a)->voters->len;
}

static gboolean shapes_equal(const void *a, const void *b) {
    const SgRuleShape *first = a, *second = b;
    return g_str_equal(first->from, second->from) && g_strcmp0(first->to, second->to) == 0;
}

/* A new array of SgRuleShape, or NULL if the redirect can be part of no pattern. */
static GArray *shapes_at(const Finder *finder, guint index) {
    const SgRedirect *redirect = &g_array_index(finder->redirects, SgRedirect, index);
    return is_in_force(redirect) && !redirect->scope.is_literal
               ? sg_rule_shapes_of(redirect, finder->dialect)
               : NULL;
}

/* Most shapes get one vote. Counting by hash first keeps those out of memory. */
static guint8 *count_votes(const Finder *finder, size_t size) {
    guint8 *votes = g_new0(guint8, size);
    for (guint i = 0; i < finder->redirects->len; i++) {
        g_autoptr(GArray) shapes = shapes_at(finder, i);
        for (guint k = 0; shapes && k < shapes->len; k++) {
            guint8 *count = &votes[shape_hash(&g_array_index(shapes, SgRuleShape, k)) % size];
            if (*count < MIN_OPEN_RULE)
                ++*count;
        }
    }
    return votes;
}

/* A new array of Candidate, by falling votes. Among equals the narrower shape stays first. */
static GPtrArray *find_candidates(const Finder *finder) {
    size_t size = 16 * (size_t)finder->redirects->len + 1;
    g_autofree guint8 *votes = count_votes(finder, size);
    g_autoptr(GHashTable) by_shape = g_hash_table_new(shape_hash, shapes_equal);
    GPtrArray *candidates = g_ptr_array_new_with_free_func(candidate_free);
    for (guint i = 0; i < finder->redirects->len; i++) {
        g_autoptr(GArray) shapes = shapes_at(finder, i);
        for (guint k = 0; shapes && k < shapes->len; k++) {
            SgRuleShape *shape = &g_array_index(shapes, SgRuleShape, k);
            if (votes[shape_hash(shape) % size] < MIN_OPEN_RULE)
                continue;
            Candidate *candidate = g_hash_table_lookup(by_shape, shape);
            if (!candidate) {
                candidate = g_new(Candidate, 1);
                *candidate = (Candidate){*shape, g_ptr_array_new()};
                *shape = (SgRuleShape){0};
                g_hash_table_insert(by_shape, &candidate->shape, candidate);
                g_ptr_array_add(candidates, candidate);
            }
            void *voter = &g_array_index(finder->redirects, SgRedirect, i);
            guint count = candidate->voters->len;
            if (count == 0 || candidate->voters->pdata[count - 1] != voter)
                g_ptr_array_add(candidate->voters, voter);
        }
    }
    g_ptr_array_sort(candidates, compare_votes);
    return candidates;
}

static bool is_worth_trying(const Finder *finder, const Candidate *candidate) {
    guint uncovered = 0;
    for (guint i = 0; i < candidate->voters->len; i++)
        uncovered += !*covered(finder, candidate->voters->pdata[i]);
    return uncovered >= MIN_OPEN_RULE;
}

static void rule_clear(void *data) {
    SgPatternRule *rule = data;
    sg_rule_shape_clear(&rule->shape);
    g_array_unref(rule->listed);
}

GArray *sg_find_pattern_rules(const SgPairing *pairing, const GArray *redirects,
                              SgPatternDialect dialect, bool *is_covered) {
    g_autoptr(GArray) known = g_array_new(FALSE, FALSE, sizeof(KnownUrl));
    g_autoptr(GHashTable) sources =
        g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, source_free);
    Finder finder = {pairing->new,
                     redirects,
                     dialect,
                     NULL,
                     known,
                     sources,
                     g_array_new(FALSE, FALSE, sizeof(SgPatternRule))};
    finder.is_covered = is_covered;
    g_array_set_clear_func(finder.rules, rule_clear);
    g_autoptr(GPtrArray) candidates = find_candidates(&finder);

    /* A crawl that left parts out cannot show that a pattern touches nothing live. */
    if (candidates->len > 0 && !sg_version_is_partial(pairing->new)) {
        list_known_urls(&finder, pairing->old);
        for (guint i = 0; i < candidates->len; i++)
            if (is_worth_trying(&finder, candidates->pdata[i]))
                try_open_rule(&finder, candidates->pdata[i]);
    }
    for (guint i = 0; dialect == SG_REGULAR_EXPRESSIONS && i < candidates->len; i++)
        if (is_worth_trying(&finder, candidates->pdata[i]))
            try_closed_rule(&finder, candidates->pdata[i]);
    return finder.rules;
}
