#include "graph/readers/draft.h"

#include "base/error.h"
#include "graph/address.h"
#include "page/strings.h"

#include <math.h>
#include <string.h>

enum { SMALL_ID_LIMIT = 1 << 23 };

SgAttribute sg_attribute_of(const char *name) {
    static const struct {
        const char *name;
        SgAttribute role;
    } roles[] = {
        {"url", SG_ATTRIBUTE_URL},
        {"label", SG_ATTRIBUTE_LABEL},
        {"name", SG_ATTRIBUTE_LABEL},
        {"title", SG_ATTRIBUTE_TITLE},
        {"depth", SG_ATTRIBUTE_DEPTH},
        {"status", SG_ATTRIBUTE_STATUS},
        {"kind", SG_ATTRIBUTE_KIND},
        {"reason", SG_ATTRIBUTE_REASON},
        {"content_type", SG_ATTRIBUTE_CONTENT_TYPE},
        {"redirect", SG_ATTRIBUTE_REDIRECT},
        {"canonical", SG_ATTRIBUTE_CANONICAL},
        {"noindex", SG_ATTRIBUTE_NOINDEX},
    };
    for (size_t i = 0; name && i < G_N_ELEMENTS(roles); i++)
        if (g_ascii_strcasecmp(name, roles[i].name) == 0)
            return roles[i].role;
    return SG_ATTRIBUTE_NONE;
}

SgDraft *sg_draft_new(const SgImportOptions *options) {
    SgDraft *draft = g_new(SgDraft, 1);
    *draft = (SgDraft){
        .options = options,
        .builder = sg_site_builder_new(),
        .nodes = g_array_new(FALSE, FALSE, sizeof(SgDraftNode)),
        .facts = g_ptr_array_new_with_free_func(g_free),
        .ids = g_hash_table_new(sg_string_hash, g_str_equal),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(draft->numbered); i++)
        draft->numbered[i] = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    return draft;
}

void sg_draft_free(SgDraft *draft) {
    if (!draft)
        return;
    sg_site_builder_free(draft->builder);
    g_array_unref(draft->nodes);
    g_ptr_array_unref(draft->facts);
    g_hash_table_unref(draft->ids);
    for (size_t i = 0; i < G_N_ELEMENTS(draft->numbered); i++)
        g_array_unref(draft->numbered[i]);
    g_free(draft->incomplete);
    g_free(draft);
}

/* The value of `id` if it is a small decimal number without leading zeros; otherwise
 * SMALL_ID_LIMIT. */
static uint32_t small_number(const char *id) {
    uint32_t number = 0;
    const char *digit = id;
    for (; *digit >= '0' && *digit <= '9' && number < SMALL_ID_LIMIT; digit++)
        number = 10 * number + (uint32_t)(*digit - '0');
    bool is_canonical = !*digit && digit > id && (id[0] != '0' || !id[1]);
    return is_canonical ? MIN(number, SMALL_ID_LIMIT) : SMALL_ID_LIMIT;
}

/* Large graphs mostly number their nodes, in GraphML after an "n". An array saves three cache
 * misses per id over the hash table. Returns the array for `id`, or NULL. */
static GArray *array_for(const SgDraft *draft, const char *id, uint32_t *place) {
    bool has_letter = *id == 'n';
    *place = small_number(id + has_letter);
    return *place < SMALL_ID_LIMIT ? draft->numbered[has_letter] : NULL;
}

static uint32_t add_node(SgDraft *draft, const char *id) {
    SgDraftNode node = {.id = g_string_chunk_insert(draft->builder->strings, id),
                        .record = sg_blank_url_record(NULL)};
    node.record.kind = SG_URL_PAGE;
    uint32_t number_plus_one = g_array_append_val(draft->nodes, node)->len;
    uint32_t place;
    GArray *array = array_for(draft, id, &place);
    if (array)
        g_array_index(g_array_set_size(array, MAX(array->len, place + 1)), uint32_t, place) =
            number_plus_one;
    else
        g_hash_table_insert(draft->ids, (char *)node.id, GUINT_TO_POINTER(number_plus_one));
    return number_plus_one - 1;
}

uint32_t sg_draft_find(const SgDraft *draft, const char *id) {
    uint32_t place;
    const GArray *array = array_for(draft, id, &place);
    if (!array)
        return GPOINTER_TO_UINT(g_hash_table_lookup(draft->ids, id)) - 1;
    return place < array->len ? g_array_index(array, uint32_t, place) - 1 : SG_NONE;
}

uint32_t sg_draft_node(SgDraft *draft, const char *id) {
    uint32_t node = sg_draft_find(draft, id);
    return node != SG_NONE ? node : add_node(draft, id);
}

uint32_t sg_draft_numbered_node(SgDraft *draft, uint64_t id) {
    char digits[24];
    g_snprintf(digits, sizeof digits, "%" G_GUINT64_FORMAT, id);
    return sg_draft_node(draft, digits);
}

bool sg_parse_number(const char *text, double *number) {
    /* Most are small whole numbers, for which strtod is slow. */
    uint32_t small = small_number(text);
    *number = small;
    if (small < SMALL_ID_LIMIT)
        return true;
    char *end;
    *number = g_ascii_strtod(text, &end);
    return end != text && !end[strspn(end, " \t\r\n")] && isfinite(*number);
}

SgCrawlFacts *sg_facts_of(SgDraft *draft, uint32_t node) {
    SgDraftNode *described = sg_draft_at(draft, node);
    if (!described->facts)
        g_ptr_array_add(draft->facts, described->facts = g_new0(SgCrawlFacts, 1));
    return described->facts;
}

static void set_crawl_fact(SgDraft *draft, uint32_t node, SgAttribute role, const char *value) {
    if (!*value)
        return;
    SgCrawlFacts *facts = sg_facts_of(draft, node);
    const char *kept = sg_site_builder_keep(draft->builder, value);
    if (role == SG_ATTRIBUTE_KIND)
        facts->kind = kept;
    else if (role == SG_ATTRIBUTE_REASON)
        facts->reason = kept;
    else if (role == SG_ATTRIBUTE_CONTENT_TYPE)
        facts->content_type = kept;
    else if (role == SG_ATTRIBUTE_REDIRECT)
        facts->redirect = kept;
    else if (role == SG_ATTRIBUTE_CANONICAL)
        facts->canonical = kept;
    else /* A flag, or the words of a robots tag. */
        facts->is_noindex = sg_list_has_word(kept, "true") || sg_list_has_word(kept, "noindex");
}

static const char *keep_name(SgDraft *draft, const char *text) {
    g_autofree char *name = g_strstrip(g_utf8_make_valid(text, -1));
    return *name ? g_string_chunk_insert(draft->builder->strings, name) : NULL;
}

void sg_draft_describe(SgDraft *draft, uint32_t node, SgAttribute role, const char *value) {
    SgDraftNode *described = sg_draft_at(draft, node);
    double number;
    if (role == SG_ATTRIBUTE_URL) {
        described->record.url = keep_name(draft, value);
    } else if (role == SG_ATTRIBUTE_LABEL && !described->label) {
        described->label = keep_name(draft, value);
    } else if (role == SG_ATTRIBUTE_TITLE) {
        described->record.title = sg_site_builder_keep(draft->builder, value);
    } else if (role == SG_ATTRIBUTE_DEPTH && sg_parse_number(value, &number)) {
        described->is_at_depth_0 = number == 0;
    } else if (role == SG_ATTRIBUTE_STATUS && sg_parse_number(value, &number)) {
        described->record.status = number >= 100 && number <= 999 ? (uint16_t)number : 0;
    } else if (role >= SG_ATTRIBUTE_KIND) {
        set_crawl_fact(draft, node, role, value);
    }
}

uint32_t sg_draft_weight(SgDraft *draft, double weight) {
    if (weight == 1)
        return 1;
    double whole = weight >= 1 ? MIN(round(weight), INT32_MAX) : 1;
    draft->rounded_weights += whole != weight;
    return (uint32_t)whole;
}

static void add_link(SgDraft *draft, const SgDraftEdge *edge, uint32_t source, uint32_t target) {
    *sg_site_builder_add_link(draft->builder, edge->weight) =
        (SgLink){source, target, edge->anchor, .flags = edge->flags};
}

void sg_draft_add_edge(SgDraft *draft, const SgDraftEdge *edge, bool is_directed) {
    add_link(draft, edge, edge->source, edge->target);
    if ((!is_directed || draft->options->undirected) && edge->source != edge->target)
        add_link(draft, edge, edge->target, edge->source);
}
