/* Each host, and each application with hash routes, gets a probe: a request for an address that
 * cannot exist. If that gives a page, a second probe shows which of its words vary. Up to 12 more
 * go beside pages that say "not found", are noindex or look alike, and one to each script that
 * serves ten pages or more (?id=). A page is a soft 404 if its title and words are those of a
 * probe's answer, apart from its own address and the words that vary. Up to 12 pages that have the
 * answer's title but no words of their own are requested again. */
#include "crawl/classify/soft404.h"

#include "crawl/render/notes.h"
#include "crawl/rules/vocabulary.h"
#include "graph/address.h"
#include "page/script_shell.h"
#include "page/strings.h"
#include "page/url/url.h"
#include "page/url/url_route.h"

enum { MOST_PROBES_BESIDE_PAGES = 12, FEWEST_PAGES_OF_A_SCRIPT = 10, MOST_RECHECKS = 12 };

typedef struct {
    uint32_t page;
    bool is_beside; /* In place of the page's own name, and not in the folder of the start. */
} Plan;

/* An answer may repeat the address, so each set is without the words of that. */
typedef struct {
    SgHashSet *title;
    SgHashSet *words;  /* Those of both probes. */
    SgHashSet *varied; /* Those of only one: teasers, the time, a request's id. */
    bool title_says_so;
    bool heading_says_so;
    bool is_layout; /* A router has matched nothing, and shows what surrounds any page. */
    unsigned phrase_count;
    char *folder; /* Where it was asked for. */
    char *target; /* The one page that the probes were redirected to, or NULL. */
    uint32_t host_page;
} Answer;

struct SgSoft404s {
    SgEvidence *evidence;
    SgProbe probe;
    void *data;
    GHashTable *probed_places; /* Origins and families. */
    unsigned probes_beside;
    GArray *plans;
    GPtrArray *answers;
    GArray *blank_pages;   /* Those that are due to be requested again. */
    GHashTable *rechecked; /* By URL number: whether the second answer was a soft 404. */
};

static void answer_free(void *data) {
    Answer *answer = data;
    g_array_unref(answer->title);
    g_array_unref(answer->words);
    g_array_unref(answer->varied);
    g_free(answer->folder);
    g_free(answer->target);
    g_free(answer);
}

SgSoft404s *sg_soft404s_new(SgEvidence *evidence, SgProbe probe, void *data) {
    SgSoft404s *soft404s = g_new(SgSoft404s, 1);
    *soft404s = (SgSoft404s){
        evidence,
        probe,
        data,
        .probed_places = g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, NULL),
        .plans = g_array_new(FALSE, FALSE, sizeof(Plan)),
        .answers = g_ptr_array_new_with_free_func(answer_free),
        .blank_pages = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .rechecked = g_hash_table_new(NULL, NULL),
    };
    return soft404s;
}

void sg_soft404s_free(SgSoft404s *soft404s) {
    g_hash_table_unref(soft404s->probed_places);
    g_array_unref(soft404s->plans);
    g_ptr_array_unref(soft404s->answers);
    g_array_unref(soft404s->blank_pages);
    g_hash_table_unref(soft404s->rechecked);
    g_free(soft404s);
}

static const char *address_of(const SgSoft404s *soft404s, uint32_t url) {
    return sg_evidence_record(soft404s->evidence, url)->url;
}

static char *place_of(const SgSoft404s *soft404s, Plan plan) {
    const char *address = address_of(soft404s, plan.page);
    g_autofree char *origin = sg_url_origin(address);
    if (!plan.is_beside) /* A document with routes answers for itself, as a host does. */
        return *sg_url_route(address) ? sg_url_document(address) : g_steal_pointer(&origin);
    g_auto(SgUrlPath) path;
    sg_evidence_path(soft404s->evidence, plan.page, &path);
    g_autofree char *family = sg_url_family(&path);
    return g_strconcat(origin, " ", family, NULL);
}

static bool add_plan(SgSoft404s *soft404s, Plan plan) {
    if (!soft404s->probe || (plan.is_beside && soft404s->probes_beside == MOST_PROBES_BESIDE_PAGES))
        return false;
    g_autofree char *place = place_of(soft404s, plan);
    if (g_hash_table_contains(soft404s->probed_places, place))
        return false;
    /* A host is probed from its first page. Among the pages of a family, send_probes chooses. */
    if (!plan.is_beside)
        g_hash_table_add(soft404s->probed_places, g_steal_pointer(&place));
    g_array_append_val(soft404s->plans, plan);
    return true;
}

bool sg_soft404s_plan_for_host(SgSoft404s *soft404s, uint32_t page) {
    return add_plan(soft404s, (Plan){.page = page});
}

/* Whether the last parameter may say which page is wanted. Software shows a real page for any
 * value of a switch, of a sort order or of a page number, so a probe there would condemn that. */
static bool ends_in_a_name(const SgSoft404s *soft404s, uint32_t page) {
    g_auto(SgUrlPath) path;
    sg_evidence_path(soft404s->evidence, page, &path);
    if (path.parameter_count == 0)
        return true;
    const SgParameter *last = &path.parameters[path.parameter_count - 1];
    unsigned traits = sg_phrase_traits(last->name);
    if ((traits & SG_WORD_ARRANGEMENT) || ((traits & SG_WORD_PAGER) && sg_is_number(last->value)))
        return false;
    return (traits & SG_WORD_SUBJECT) ||
           !sg_list_has_word("0 1 true false yes no on off", last->value);
}

bool sg_soft404s_plan_beside(SgSoft404s *soft404s, uint32_t page) {
    return ends_in_a_name(soft404s, page) && add_plan(soft404s, (Plan){page, .is_beside = true});
}

static int compare_addresses(const void *a, const void *b, void *soft404s) {
    return strcmp(address_of(soft404s, *(const uint32_t *)a),
                  address_of(soft404s, *(const uint32_t *)b));
}

/* A new table from each title to its first page in byte order, plus one. Equal titles are one text.
 */
static GHashTable *first_pages_by_title(SgSoft404s *soft404s) {
    GHashTable *firsts = g_hash_table_new(NULL, NULL);
    for (uint32_t url = 0; url < soft404s->evidence->builder->urls->len; url++) {
        const SgUrlRecord *record = sg_evidence_record(soft404s->evidence, url);
        if (record->kind != SG_URL_PAGE)
            continue;
        uint32_t first = GPOINTER_TO_UINT(g_hash_table_lookup(firsts, record->title));
        if (!first || strcmp(record->url, address_of(soft404s, first - 1)) < 0)
            g_hash_table_insert(firsts, (char *)record->title, GUINT_TO_POINTER(url + 1));
    }
    return firsts;
}

void sg_soft404s_plan_beside_twins(SgSoft404s *soft404s) {
    if (!soft404s->probe)
        return;
    SgEvidence *evidence = soft404s->evidence;
    g_autoptr(GHashTable) firsts = first_pages_by_title(soft404s);
    for (uint32_t url = 0; url < evidence->builder->urls->len; url++) {
        const SgUrlRecord *record = sg_evidence_record(evidence, url);
        if (record->kind != SG_URL_PAGE)
            continue;
        uint32_t first = GPOINTER_TO_UINT(g_hash_table_lookup(firsts, record->title)) - 1;
        uint64_t size = sg_evidence_record(evidence, first)->size;
        if (url != first && MAX(size, record->size) - MIN(size, record->size) <= 100 + size / 50) {
            sg_soft404s_plan_beside(soft404s, first);
            sg_soft404s_plan_beside(soft404s, url);
        }
    }
}

/* Whether the address is a script with the name of a page, as in /wiki?name=Tea. */
static bool is_named_by_query(const SgSoft404s *soft404s, uint32_t page) {
    g_auto(SgUrlPath) path;
    sg_evidence_path(soft404s->evidence, page, &path);
    return path.parameter_count == 1 && !sg_url_signs(&path) &&
           (sg_phrase_traits(path.parameters[0].name) & SG_WORD_SUBJECT);
}

void sg_soft404s_plan_for_scripts(SgSoft404s *soft404s) {
    SgEvidence *evidence = soft404s->evidence;
    g_autoptr(GArray) pages = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t url = 0; soft404s->probe && url < evidence->builder->urls->len; url++)
        if (sg_evidence_record(evidence, url)->kind == SG_URL_PAGE &&
            strchr(address_of(soft404s, url), '?') && is_named_by_query(soft404s, url))
            g_array_append_val(pages, url);
    g_array_sort_with_data(pages, compare_addresses, soft404s);
    const uint32_t *urls = (uint32_t *)pages->data;
    for (unsigned first = 0, end = 0; first < pages->len; first = end) {
        const char *script = address_of(soft404s, urls[first]);
        size_t length = (size_t)(strchrnul(strchr(script, '?'), '=') - script) + 1;
        while (end < pages->len && strncmp(address_of(soft404s, urls[end]), script, length) == 0)
            end++;
        if (end - first >= FEWEST_PAGES_OF_A_SCRIPT)
            sg_soft404s_plan_beside(soft404s, urls[first]);
    }
}

/* The page's address with another name in place of its own. `*folder` gets what precedes that. */
static char *unknown_address(const char *page, bool is_beside, char **folder) {
    const char *route = sg_url_route(page);
    const char *query = strchr(*route ? route : page, '?');
    const char *end = is_beside ? page + strlen(page)
                      : *route  ? strchr(route, '/') + 1
                                : strchrnul(page, '?');
    bool is_root = end == sg_url_split(page).path + 1;
    if (is_beside && !is_root && !query && end[-1] == '/')
        end--;
    const char *name = end;
    while (!strchr(is_beside && query ? "=&?" : "/", name[-1]))
        name--;
    bool has_extension = !query && (sg_segment_is_file(name) || sg_segment_is_script(name));
    const char *dot = has_extension ? strrchr(name, '.') : NULL;
    const char *rest = !is_beside ? "" : dot ? dot : end;
    g_free(*folder);
    *folder = g_strndup(page, (size_t)(name - page));
    bool is_numbered = is_beside && name + strspn(name, "0123456789") == (dot ? dot : end) &&
                       g_ascii_isdigit(*name);
    return g_strdup_printf(is_numbered ? "%s9404%05u%s" : "%ssitegraphprobe%05u%s", *folder,
                           g_random_int() % 100000, rest);
}

char *sg_unknown_address(const char *page) {
    g_autofree char *folder = NULL;
    return unknown_address(page, false, &folder);
}

static SgHashSet *words_of_address(const char *url) {
    g_autofree char *decoded = sg_decoded_url(sg_address_of(url).path);
    return sg_hash_set_of_words(decoded);
}

typedef struct {
    SgResponse *response;
    SgDigest *digest; /* NULL unless the site answered with a page that has something to say. */
    SgHashSet *title;
    bool title_says_so;
    bool says_so; /* The title or a heading. */
    bool is_rendered;
} Reply;

static void reply_clear(Reply *reply) {
    sg_response_free(reply->response);
    sg_digest_free(reply->digest);
    g_clear_pointer(&reply->title, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reply, reply_clear)

/* An application's shell, a log-in form and a bare list of links may stand for real pages. */
static Reply ask(SgSoft404s *soft404s, const char *address) {
    Reply reply = {.response = soft404s->probe(address, soft404s->data)};
    if (!reply.response)
        return reply;
    SgHtmlParser *parser = soft404s->evidence->parser;
    g_autofree char *type = sg_response_header(reply.response, "Content-Type");
    const GString *body = reply.response->body;
    SgHtmlSource source = {body->str, body->len, type ? type : ""};
    g_autoptr(SgPage) page = sg_page_read(parser, &source, address, NULL, NULL, NULL);
    g_autoptr(SgDigest) digest = sg_digest_read(parser, &source);
    reply.title_says_so = sg_says_not_found(sg_page_text(page, page->title));
    reply.says_so = reply.title_says_so || sg_says_not_found(digest->heading->str);
    reply.is_rendered = sg_response_is_rendered(reply.response);
    bool is_blank =
        !reply.is_rendered && (!digest->has_unlinked_text || sg_is_script_shell(&source));
    if (!reply.says_so && (is_blank || page->has_login_form))
        return reply;
    g_autoptr(GArray) echo = words_of_address(address);
    reply.title = sg_hash_set_remove(sg_hash_set_of_words(sg_page_text(page, page->title)), echo);
    sg_hash_set_remove(digest->words, echo);
    reply.digest = g_steal_pointer(&digest);
    return reply;
}

/* A document that ignores its routes, as a deck of slides does, has no missing ones. */
static bool shows_its_document(SgSoft404s *soft404s, const char *address, const Reply *reply) {
    if (!*sg_url_route(address) || reply->says_so)
        return false;
    g_autofree char *document = sg_url_document(address);
    g_auto(Reply) plain = ask(soft404s, document);
    if (!plain.digest)
        return false;
    g_autoptr(GArray) lacking = sg_hash_set_minus(plain.digest->phrases, reply->digest->phrases);
    return lacking->len <= plain.digest->phrases->len / 20; /* Such as the number of the slide. */
}

static bool learn(SgSoft404s *soft404s, Plan plan) {
    g_autofree char *folder = NULL;
    g_autofree char *page = g_strdup(address_of(soft404s, plan.page));
    g_autofree char *first_address = unknown_address(page, plan.is_beside, &folder);
    g_auto(Reply) first = ask(soft404s, first_address);
    if (!first.digest || shows_its_document(soft404s, first_address, &first))
        return false;
    g_autofree char *second_address = NULL;
    do {
        g_free(second_address);
        second_address = unknown_address(page, plan.is_beside, &folder);
    } while (strcmp(second_address, first_address) == 0);
    g_auto(Reply) second = ask(soft404s, second_address);
    if (!second.digest)
        return false;
    g_autoptr(GArray) only_second = sg_hash_set_minus(second.digest->words, first.digest->words);
    bool has_target = strcmp(first.response->url, second.response->url) == 0;
    Answer *answer = g_new(Answer, 1);
    *answer = (Answer){
        .title = sg_hash_set_common(first.title, second.title),
        .words = sg_hash_set_common(first.digest->words, second.digest->words),
        .varied = g_steal_pointer(&only_second),
        .title_says_so = first.title_says_so,
        .heading_says_so = sg_says_not_found(first.digest->heading->str),
        .is_layout = first.is_rendered && !first.says_so,
        .phrase_count = first.digest->phrases->len,
        .folder = g_steal_pointer(&folder),
        .target = has_target ? g_strdup(first.response->url) : NULL,
        .host_page = plan.is_beside ? SG_NONE : plan.page,
    };
    g_ptr_array_add(soft404s->answers, answer);
    return true;
}

static int compare_plans(const void *a, const void *b, void *soft404s) {
    const Plan *left = a, *right = b;
    return left->is_beside != right->is_beside
               ? left->is_beside - right->is_beside
               : compare_addresses(&left->page, &right->page, soft404s);
}

/* In byte order, so that timing chooses neither a family's page nor the families within the limit.
 */
static bool send_probes(SgSoft404s *soft404s) {
    bool has_learnt = false;
    g_array_sort_with_data(soft404s->plans, compare_plans, soft404s);
    for (unsigned i = 0; i < soft404s->plans->len; i++) {
        Plan plan = g_array_index(soft404s->plans, Plan, i);
        if (plan.is_beside &&
            (soft404s->probes_beside == MOST_PROBES_BESIDE_PAGES ||
             !g_hash_table_add(soft404s->probed_places, place_of(soft404s, plan))))
            continue;
        soft404s->probes_beside += plan.is_beside;
        has_learnt |= learn(soft404s, plan);
    }
    g_array_set_size(soft404s->plans, 0);
    return has_learnt;
}

/* Some sites show a folder's own page for anything unknown in it, and that page is real. So is one
 * that unknown addresses are redirected to, if the start page links to it. */
static bool is_fallback_page(SgSoft404s *soft404s, const Answer *answer, uint32_t page) {
    const char *address = address_of(soft404s, page);
    g_autofree char *file = g_strndup(address, strcspn(address, "?"));
    char *name = strrchr(file, '/') + 1;
    if (g_str_has_prefix(name, "index.") || sg_list_has_word("home index", name))
        *name = '\0';
    if (!strchr(answer->folder, '?') && g_str_has_prefix(answer->folder, file) &&
        (g_str_has_suffix(file, "/") || answer->folder[strlen(file)] == '/'))
        return true;
    if (!answer->target || strcmp(answer->target, address) != 0)
        return answer->target;
    const SgLink *end = NULL;
    const SgLink *link = answer->host_page == SG_NONE
                             ? NULL
                             : sg_evidence_links(soft404s->evidence, answer->host_page, &end);
    while (link < end && link->target != page)
        link++;
    return answer->host_page == SG_NONE || link < end;
}

/* Whether `words` are `expected`, give or take those of the address and `slack` others. */
static bool agrees(const SgHashSet *words, const SgHashSet *expected, const SgHashSet *echo,
                   unsigned slack) {
    g_autoptr(GArray) missing = sg_hash_set_remove(sg_hash_set_minus(expected, words), echo);
    g_autoptr(GArray) extra = sg_hash_set_remove(sg_hash_set_minus(words, expected), echo);
    return missing->len <= slack && extra->len <= 2 * slack;
}

typedef enum {
    DIFFERENT,
    BLANK, /* It has the answer's title and nothing of its own, but it lacks the answer's text. */
    SAME,
} Likeness;

/* `digest` is that of another response for `page`, or NULL for the recorded one. */
static Likeness compare_with(SgSoft404s *soft404s, const Answer *answer, uint32_t page,
                             const SgDigest *digest) {
    const SgUrlRecord *record = sg_evidence_record(soft404s->evidence, page);
    g_autoptr(GArray) title = sg_hash_set_of_words(record->title);
    g_autoptr(GArray) echo = words_of_address(record->url);
    g_autoptr(GArray) folder = words_of_address(answer->folder);
    if (!agrees(sg_hash_set_remove(title, folder), answer->title, echo, 0))
        return DIFFERENT;
    bool says_so = answer->title_says_so || answer->heading_says_so;
    if (!says_so && is_fallback_page(soft404s, answer, page))
        return DIFFERENT;
    if (!digest)
        digest = sg_evidence_digest(soft404s->evidence, page);
    /* The page at /about may add no more to the layout than the word "About". */
    if (answer->is_layout && digest->phrases->len > answer->phrase_count + answer->varied->len)
        return DIFFERENT;
    g_autoptr(GArray) words = sg_hash_set_minus(digest->words, folder);
    if (!says_so && agrees(words, answer->words, echo, answer->varied->len))
        return SAME;
    /* An article about errors may have the very same title, but it has more to say. */
    g_autoptr(GArray) extra =
        sg_hash_set_remove(sg_hash_set_minus(digest->words, answer->words), echo);
    if (says_so && (answer->title_says_so || sg_says_not_found(digest->heading->str)) &&
        extra->len <= 2 * answer->varied->len + 3 + answer->words->len / 10)
        return SAME;
    return extra->len <= answer->varied->len ? BLANK : DIFFERENT;
}

static Likeness compare_with_answers(SgSoft404s *soft404s, uint32_t page, const SgDigest *digest) {
    Likeness closest = DIFFERENT;
    for (unsigned i = 0; closest != SAME && i < soft404s->answers->len; i++) {
        Likeness likeness = compare_with(soft404s, soft404s->answers->pdata[i], page, digest);
        closest = MAX(closest, likeness);
    }
    return closest;
}

/* A busy server may send its template without the text, as DokuWiki does while another request
 * rewrites its cache. But a page may also be only a picture or a form, so it is requested again. */
static bool recheck_blank_pages(SgSoft404s *soft404s) {
    GArray *pages = soft404s->blank_pages;
    g_array_sort_with_data(pages, compare_addresses, soft404s);
    bool has_found = false;
    for (unsigned i = 0; i < pages->len && g_hash_table_size(soft404s->rechecked) < MOST_RECHECKS;
         i++) {
        uint32_t page = g_array_index(pages, uint32_t, i);
        if (g_hash_table_contains(soft404s->rechecked, GUINT_TO_POINTER(page)))
            continue;
        g_auto(Reply) reply = ask(soft404s, address_of(soft404s, page));
        bool is_soft404 =
            reply.digest && compare_with_answers(soft404s, page, reply.digest) == SAME;
        g_hash_table_insert(soft404s->rechecked, GUINT_TO_POINTER(page),
                            GINT_TO_POINTER(is_soft404));
        has_found |= is_soft404;
    }
    g_array_set_size(pages, 0);
    return has_found;
}

bool sg_soft404s_probe(SgSoft404s *soft404s) {
    bool has_learnt = send_probes(soft404s);
    return recheck_blank_pages(soft404s) || has_learnt;
}

bool sg_is_soft404(SgSoft404s *soft404s, uint32_t page) {
    if (soft404s->answers->len == 0)
        return false;
    Likeness likeness = compare_with_answers(soft404s, page, NULL);
    if (likeness == BLANK)
        g_array_append_val(soft404s->blank_pages, page);
    return likeness == SAME || g_hash_table_lookup(soft404s->rechecked, GUINT_TO_POINTER(page));
}
