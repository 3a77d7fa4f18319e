#include "crawl/rules/actions.h"

#include "crawl/rules/vocabulary.h"
#include "page/page.h"
#include "page/url/url.h"
#include "page/url/url_views.h"

enum {
    SHORTEST_TOKEN = 6,
    LONGEST_LABEL = 40,
    FEWEST_ENTRIES_OF_AN_INDEX = 3,
    ACTS = SG_WORD_ACTION | SG_WORD_VERB,
};

typedef enum { LABEL_UNREAD, LABEL_PLAIN, LABEL_STARTS_WITH_VERB, LABEL_VERB, LABEL_ACTION } Label;

struct SgActions {
    bool signed_in;
    GArray *starts; /* Of SgUrlPath: those with a query. */
    const SgSiteBuilder *builder;
    GArray *labels; /* A Label in a byte, for each of the builder's texts. */
};

SgActions *sg_actions_new(bool signed_in) {
    SgActions *actions = g_new(SgActions, 1);
    *actions = (SgActions){signed_in, g_array_new(FALSE, FALSE, sizeof(SgUrlPath)),
                           .labels = g_array_new(FALSE, TRUE, 1)};
    g_array_set_clear_func(actions->starts, (GDestroyNotify)sg_url_path_clear);
    return actions;
}

void sg_actions_free(SgActions *actions) {
    if (!actions)
        return;
    g_array_unref(actions->starts);
    g_array_unref(actions->labels);
    g_free(actions);
}

void sg_actions_add_start(SgActions *actions, const char *url) {
    if (!strchr(url, '?'))
        return;
    SgUrlPath start;
    sg_url_path_init(&start, sg_url_split(url).path);
    g_array_append_val(actions->starts, start);
}

static bool is_static_file(const SgUrlPath *url) {
    return sg_segment_is_file(sg_url_path_from_end(url, 0)) && url->parameter_count == 0;
}

static bool is_year(const char *segment) {
    return sg_is_number(segment) && strlen(segment) == 4 &&
           (g_str_has_prefix(segment, "19") || g_str_has_prefix(segment, "20"));
}

/* As in /wiki/Vote, /2024/05/vote and /docs/auth/logout, where segment number `index` is a title.
 */
static bool is_title(const SgUrlPath *url, unsigned index) {
    for (unsigned i = 0; i < index; i++) {
        unsigned traits = sg_phrase_traits(url->segments[i]);
        if ((traits & SG_WORD_MANUAL) || is_year(url->segments[i]) ||
            (i + 1 == index && (traits & SG_WORD_ARTICLES)))
            return true;
    }
    return false;
}

/* As in /users/7/delete and /vote/7, but not in the dated /2024/05/vote. */
static bool is_next_to_id(const SgUrlPath *url, unsigned index) {
    for (unsigned i = 0; i < url->segment_count; i++)
        if (is_year(url->segments[i]))
            return false;
    return (index > 0 && sg_is_number(url->segments[index - 1])) ||
           (index + 1 < url->segment_count && sg_is_number(url->segments[index + 1]));
}

static bool has_arguments(const SgUrlPath *url) {
    for (unsigned i = 0; i < url->parameter_count; i++)
        if (!(sg_phrase_traits(url->parameters[i].name) & (SG_WORD_PAGER | SG_WORD_ARRANGEMENT)))
            return true;
    return false;
}

/* As in /delete-post/7, /remove-tag/tea and /edit-user?id=7. The title /remove-stains/2 names no
 * record, and /delete-account does not say which. */
static bool acts_on_record(const SgUrlPath *url, unsigned index) {
    const char *segment = url->segments[index];
    const char *joint = strpbrk(segment, "-_");
    if (!joint || strpbrk(joint + 1, "-_"))
        return false;
    bool says_which = is_next_to_id(url, index) ||
                      (index + 2 == url->segment_count && !url->ends_in_slash) ||
                      (index + 1 == url->segment_count && has_arguments(url));
    return says_which && (sg_first_word_traits(segment) & SG_WORD_VERB) &&
           (sg_phrase_traits(joint) & SG_WORD_RECORD) && !is_title(url, index);
}

static bool is_action_segment(const SgActions *actions, const SgUrlPath *url, unsigned index) {
    const char *segment = url->segments[index];
    unsigned traits = sg_phrase_traits(segment);
    /* A title has hyphens between its words; "deleteUser" and "delete_user.php" have none. */
    bool is_call = (has_arguments(url) || actions->signed_in) && !strpbrk(segment, "- ");
    if (is_call && index + 1 == url->segment_count)
        traits |= sg_first_word_traits(segment) & SG_WORD_VERB;
    if (!strpbrk(segment, "- ")) /* UserLogout */
        traits |= sg_last_word_traits(segment) & SG_WORD_ACTION;
    if (!(traits & (ACTS | SG_WORD_WEAK_VERB)))
        return false;
    if (index > 0 && (sg_phrase_traits(url->segments[index - 1]) & SG_WORD_BASKET))
        return true;
    if (!(traits & ACTS))
        return false;
    if (is_next_to_id(url, index) || sg_segment_is_script(segment))
        return true;
    bool is_last = index + 1 == url->segment_count;
    return !is_title(url, index) && ((traits & SG_WORD_ACTION) || (is_last && is_call));
}

static bool is_action_parameter(const SgActions *actions, const SgParameter *parameter) {
    unsigned name = sg_phrase_traits(parameter->name);
    const char *value = parameter->value;
    for (unsigned i = 0; i < actions->starts->len; i++)
        if (sg_url_has_parameter(&g_array_index(actions->starts, SgUrlPath, i), parameter))
            return false;
    if ((name & ACTS) || ((name & SG_WORD_TOKEN) && strlen(value) >= SHORTEST_TOKEN))
        return true;
    if (name & SG_WORD_COMMAND)
        return (sg_phrase_traits(value) | sg_first_word_traits(value) |
                sg_last_word_traits(value)) &
               (ACTS | SG_WORD_WEAK_VERB);
    /* Some programs put a whole route into one parameter: route=checkout/cart/add */
    bool is_route = strchr(value, '/') && *value != '/' && !strstr(value, "://");
    unsigned last = sg_last_word_traits(value);
    return !(name & SG_WORD_SUBJECT) && ((sg_phrase_traits(value) & SG_WORD_ACTION) ||
                                         (is_route && (last & (ACTS | SG_WORD_WEAK_VERB))));
}

bool sg_is_action_url(const SgActions *actions, const char *address) {
    g_auto(SgUrlPath) url;
    sg_url_path_init(&url, sg_url_split(address).path);
    for (unsigned i = 0; i < url.parameter_count; i++)
        if (is_action_parameter(actions, &url.parameters[i]))
            return true;
    if (sg_segment_is_file(sg_url_path_from_end(&url, 0)))
        return false;
    for (unsigned i = 0; i < url.segment_count; i++)
        if (is_action_segment(actions, &url, i) || acts_on_record(&url, i))
            return true;
    return false;
}

static Label read_label(const char *text) {
    if (strlen(text) > LONGEST_LABEL)
        return LABEL_PLAIN;
    unsigned traits = sg_phrase_traits(text);
    if (traits & ACTS)
        return traits & SG_WORD_ACTION ? LABEL_ACTION : LABEL_VERB;
    if (!(sg_first_word_traits(text) & ACTS))
        return LABEL_PLAIN;
    return strcasestr(text, " this") ? LABEL_VERB : LABEL_STARTS_WITH_VERB;
}

static Label label_of(SgActions *actions, const SgLink *link) {
    if (link->anchor >= actions->labels->len)
        g_array_set_size(actions->labels, actions->builder->texts->len);
    uint8_t *label = &g_array_index(actions->labels, uint8_t, link->anchor);
    if (*label == LABEL_UNREAD)
        *label = (uint8_t)read_label(actions->builder->texts->pdata[link->anchor]);
    return *label;
}

static const char *path_of(const SgActions *actions, uint32_t url) {
    return sg_url_split(sg_site_builder_record(actions->builder, url)->url).path;
}

/* The neighbouring links on the same page run from `*first` up to the result. */
static const SgLink *links_beside(const SgActions *actions, const SgLink *link,
                                  const SgLink **first) {
    enum { MOST_NEIGHBOURS = 200 }; /* Avoids quadratic time on a huge page. */
    const GArray *links = actions->builder->links;
    const SgLink *all = (SgLink *)links->data;
    const SgLink *end = link;
    for (*first = link; *first > all && link - *first < MOST_NEIGHBOURS; --*first)
        if ((*first)[-1].source != link->source)
            break;
    while (end < all + links->len && end - link < MOST_NEIGHBOURS && end->source == link->source)
        end++;
    return end;
}

/* Whether two paths differ only in their numbers, or end in the same segment. */
static bool are_alike(const char *a, const char *b) {
    g_autoptr(GString) shape_a = g_string_new(NULL);
    g_autoptr(GString) shape_b = g_string_new(NULL);
    sg_append_without_numbers(shape_a, a);
    sg_append_without_numbers(shape_b, b);
    const char *last = strrchr(a, '/');
    return g_string_equal(shape_a, shape_b) || (last[1] && strcmp(last, strrchr(b, '/')) == 0);
}

/* A title leads to one page; a button stands in every row of a list. */
static bool is_repeated(const SgActions *actions, const SgLink *link) {
    const SgLink *other;
    for (const SgLink *end = links_beside(actions, link, &other); other < end; other++)
        if (other->anchor == link->anchor && other->target != link->target &&
            are_alike(path_of(actions, link->target), path_of(actions, other->target)))
            return true;
    return false;
}

/* /commands/delete is one of the pages that /commands/ lists; /notes/tea/delete has few siblings.
 */
static bool is_on_index(const SgActions *actions, const SgLink *link) {
    const char *folder = path_of(actions, link->source);
    unsigned entries = 0;
    const SgLink *other;
    for (const SgLink *end = links_beside(actions, link, &other); other < end; other++) {
        const char *path = path_of(actions, other->target);
        entries += other->target != link->source && g_str_has_prefix(path, folder) &&
                   !strchr(path, '?') && !sg_phrase_traits(path + strlen(folder));
    }
    return entries >= FEWEST_ENTRIES_OF_AN_INDEX;
}

/* Whether a segment, or the value of a parameter that the page lacks, is a verb and no title. */
static bool has_verb(const SgUrlPath *url, const SgUrlPath *page) {
    for (unsigned i = 0; i < url->parameter_count; i++) {
        const SgParameter *parameter = &url->parameters[i];
        if ((sg_phrase_traits(parameter->value) & SG_WORD_VERB) &&
            !(sg_phrase_traits(parameter->name) & (SG_WORD_SUBJECT | SG_WORD_ARRANGEMENT)) &&
            !sg_url_has_parameter(page, parameter))
            return true;
    }
    for (unsigned i = 0; i < url->segment_count; i++) {
        bool is_inherited =
            i < page->segment_count && strcmp(url->segments[i], page->segments[i]) == 0;
        if (!is_inherited && (sg_phrase_traits(url->segments[i]) & SG_WORD_VERB) &&
            !is_title(url, i))
            return true;
    }
    return false;
}

/* Whether the address is that of an article, whose title the link may well show. */
static bool looks_like_article(const SgUrlPath *url) {
    const char *last = sg_url_path_from_end(url, 0);
    if (url->parameter_count > 0) {
        const SgParameter *first = &url->parameters[0];
        return url->parameter_count == 1 && (sg_phrase_traits(first->name) & SG_WORD_SUBJECT) &&
               !sg_is_number(first->value);
    }
    return !sg_is_number(last) && url->segment_count > 0 &&
           (strpbrk(last, "-_") || is_title(url, url->segment_count - 1));
}

static bool is_action_by_label(const SgActions *actions, const SgLink *link, Label label,
                               const SgUrlPath *url, SgUrlRelation relation) {
    bool is_headline = label == LABEL_STARTS_WITH_VERB && strchr(sg_url_path_from_end(url, 0), '-');
    if (label == LABEL_PLAIN || is_headline || looks_like_article(url))
        return false;
    if (label == LABEL_ACTION || actions->signed_in)
        return true;
    bool has_query = url->parameter_count > 0;
    bool has_id = has_query || sg_is_number(sg_url_path_from_end(url, 0));
    return label == LABEL_VERB &&
           ((relation != SG_URL_UNRELATED && has_query) || (has_id && is_repeated(actions, link)));
}

bool sg_is_action_link(SgActions *actions, const SgSiteBuilder *builder, const SgLink *link,
                       bool is_new) {
    actions->builder = builder;
    if (link->flags & SG_LINK_SUBMITS)
        return true;
    Label label = label_of(actions, link);
    if (label == LABEL_PLAIN && !is_new)
        return false;
    g_auto(SgUrlPath) url;
    sg_url_path_init(&url, path_of(actions, link->target));
    if (is_static_file(&url))
        return false;
    g_auto(SgUrlPath) page;
    sg_url_path_init(&page, path_of(actions, link->source));
    SgUrlRelation relation = sg_url_relation(&url, &page);
    if (is_action_by_label(actions, link, label, &url, relation))
        return true;
    if (!has_verb(&url, &page))
        return false;
    if (relation == SG_URL_BELOW_PAGE && url.segment_count == page.segment_count + 1)
        return !is_on_index(actions, link);
    return relation == SG_URL_NAMES_PAGE || relation == SG_URL_ADDS_QUERY ||
           (label == LABEL_VERB && (url.segment_count > 2 || is_repeated(actions, link)));
}

bool sg_sitemap_clears_action(const SgActions *actions, const char *url) {
    const char *path = sg_url_split(url).path;
    return !actions->signed_in && !strpbrk(path, "?0123456789") && strchr(path + 1, '/');
}
