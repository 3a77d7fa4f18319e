#include "api/search/entity_mentions.h"

#include "base/parallel.h"
#include "graph/documents.h"
#include "graph/responses.h"
#include "search/entities/address.h"
#include "search/entities/cards.h"
#include "search/entities/page_entities.h"

typedef struct {
    const SgUrlRecord *urls;
    GPtrArray *readers; /* An SgPageEntities for each worker. */
    SgEntityMentions *mentions;
    GMutex lock; /* For `mentions`. */
} Collector;

static void visit_page(uint32_t url, const SgHtmlSource *source, SgHtmlParser *parser,
                       unsigned worker, void *data) {
    Collector *collector = data;
    const GArray *found = sg_page_entities_read(collector->readers->pdata[worker], parser, source,
                                                collector->urls[url].url);
    const SgEntity *entities = (const SgEntity *)found->data;
    g_mutex_lock(&collector->lock);
    for (size_t i = 0, next_card = 0; i < found->len; i++) {
        SgMention mention = {
            url, entities[i].type, i == next_card,
            g_string_chunk_insert_const(collector->mentions->values, entities[i].value)};
        g_array_append_val(collector->mentions->items, mention);
        if (mention.starts_card)
            next_card += sg_card_length(entities + i, found->len - i);
    }
    g_mutex_unlock(&collector->lock);
}

static int by_page(const void *a, const void *b) {
    uint32_t first = ((const SgMention *)a)->page;
    uint32_t second = ((const SgMention *)b)->page;
    return (first > second) - (first < second);
}

static bool is_number(const SgMention *mention) {
    return mention->type == SG_ENTITY_PHONE || mention->type == SG_ENTITY_FAX;
}

/* The numbers whose country is known, and their countries in the order met. */
typedef struct {
    GHashTable *numbers;
    GPtrArray *countries;
} KnownNumbers;

/* Adds a country code to a national number: the one that turns it into a number seen elsewhere on
 * the site, or that of the site's only country. */
static bool complete_from_site(const KnownNumbers *known, const char *digits, GString *number) {
    for (guint i = 0; i < known->countries->len; i++)
        if (sg_country_format_e164(known->countries->pdata[i], digits, number) &&
            (known->countries->len == 1 || g_hash_table_contains(known->numbers, number->str)))
            return true;
    return false;
}

static void merge_numbers(SgEntityMentions *mentions) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) countries = g_ptr_array_new();
    SgMention *items = (SgMention *)mentions->items->data;
    for (guint i = 0; i < mentions->items->len; i++) {
        const char *value = items[i].value;
        if (!is_number(&items[i]) || value[0] != '+' || !g_hash_table_add(numbers, (char *)value))
            continue;
        const SgCountry *country = sg_country_of_number(value + 1);
        if (country && !g_ptr_array_find(countries, country, NULL))
            g_ptr_array_add(countries, (SgCountry *)country);
    }
    g_autoptr(GString) number = g_string_new(NULL);
    for (guint i = 0; i < mentions->items->len; i++)
        if (is_number(&items[i]) && items[i].value[0] != '+' &&
            complete_from_site(&(KnownNumbers){numbers, countries}, items[i].value, number))
            items[i].value = g_string_chunk_insert_const(mentions->values, number->str);
}

/* Replaces each spelling of an address with the first one seen. */
static void merge_addresses(SgEntityMentions *mentions) {
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_spelling = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < mentions->items->len; i++) {
        SgMention *mention = &g_array_index(mentions->items, SgMention, i);
        if (mention->type != SG_ENTITY_ADDRESS)
            continue;
        char *spelling = (char *)mention->value;
        if (!g_hash_table_contains(by_spelling, spelling)) {
            char *key = sg_address_key(spelling);
            char *first = g_hash_table_lookup(by_key, key);
            first = first ? first : spelling;
            g_hash_table_insert(by_key, key, first);
            g_hash_table_insert(by_spelling, spelling, first);
        }
        mention->value = g_hash_table_lookup(by_spelling, spelling);
    }
}

SgEntityMentions *sg_entity_mentions_collect(SgSite *site, const uint32_t *pages, size_t count,
                                             unsigned threads, GError **error) {
    const SgUrlRecord *urls = sg_site_urls(site, error);
    if (!urls)
        return NULL;
    g_autoptr(GArray) all = pages ? NULL : sg_site_texts(site);
    g_autoptr(SgEntityMentions) mentions = g_new(SgEntityMentions, 1);
    *mentions =
        (SgEntityMentions){g_array_new(FALSE, FALSE, sizeof(SgMention)), g_string_chunk_new(4096)};
    g_autoptr(GPtrArray) readers =
        g_ptr_array_new_with_free_func((GDestroyNotify)sg_page_entities_free);
    while (readers->len < sg_thread_count(threads))
        g_ptr_array_add(readers, sg_page_entities_new());

    Collector collector = {.urls = urls, .readers = readers, .mentions = mentions};
    g_mutex_init(&collector.lock);
    bool is_read =
        sg_site_visit_sources(site, all ? (uint32_t *)all->data : pages, all ? all->len : count,
                              threads, visit_page, &collector, error);
    g_mutex_clear(&collector.lock);
    if (!is_read)
        return NULL;
    g_array_sort(mentions->items, by_page); /* It is stable. */
    merge_numbers(mentions);
    merge_addresses(mentions);
    return g_steal_pointer(&mentions);
}

void sg_entity_mentions_free(SgEntityMentions *mentions) {
    if (!mentions)
        return;
    g_array_unref(mentions->items);
    g_string_chunk_free(mentions->values);
    g_free(mentions);
}
