#include "api/search/entity_table.h"

/* An entity or a contact card, and the pages that have it. */
typedef struct Row {
    const char *type;
    const char *value;
    GArray *pages;
    GHashTable *details[SG_ENTITY_TYPE_COUNT]; /* A card's, as rows; NULL where it has none. */
} Row;

/* In the order of a card's columns. */
static const SgEntityType card_columns[] = {SG_ENTITY_ADDRESS, SG_ENTITY_ZIP, SG_ENTITY_PHONE,
                                            SG_ENTITY_FAX, SG_ENTITY_EMAIL};

static void free_row(void *data) {
    Row *row = data;
    g_array_unref(row->pages);
    for (size_t type = 0; type < SG_ENTITY_TYPE_COUNT; type++)
        g_clear_pointer(&row->details[type], g_hash_table_unref);
    g_free(row);
}

static guint hash_row(const void *row) {
    return g_direct_hash(((const Row *)row)->value);
}

static gboolean is_same_row(const void *a, const void *b) {
    const Row *first = a;
    const Row *second = b;
    return first->type == second->type && first->value == second->value;
}

static GHashTable *rows_new(void) {
    return g_hash_table_new_full(hash_row, is_same_row, free_row, NULL);
}

/* Pages come in ascending order. */
static Row *count_page(GHashTable *rows, const char *type, const char *value, uint32_t page) {
    Row key = {.type = type, .value = value};
    Row *row = g_hash_table_lookup(rows, &key);
    if (!row) {
        row = g_memdup2(&key, sizeof key);
        row->pages = g_array_new(FALSE, FALSE, sizeof page);
        g_hash_table_add(rows, row);
    }
    if (row->pages->len == 0 || g_array_index(row->pages, uint32_t, row->pages->len - 1) != page)
        g_array_append_val(row->pages, page);
    return row;
}

static void count_mention(GHashTable *rows, const SgMention *mention) {
    count_page(rows, sg_entity_type_names[mention->type], mention->value, mention->page);
}

static int by_rank(const void *a, const void *b) {
    const Row *first = a;
    const Row *second = b;
    if (first->pages->len != second->pages->len)
        return first->pages->len > second->pages->len ? -1 : 1;
    int order = strcmp(first->type, second->type);
    return order ? order : strcmp(first->value, second->value);
}

static GList *ranked(GHashTable *rows) {
    return g_list_sort(g_hash_table_get_keys(rows), by_rank);
}

static size_t card_end(const GArray *wanted, size_t start) {
    size_t end = start + 1;
    while (end < wanted->len && !g_array_index(wanted, SgMention, end).starts_card)
        end++;
    return end;
}

/* The mention that names a card: its address, or else its phone, fax, e-mail or postcode. */
static const SgMention *head_of_card(const SgMention *card, size_t length) {
    static const int precedence[SG_ENTITY_TYPE_COUNT] = {
        [SG_ENTITY_ADDRESS] = 4, [SG_ENTITY_PHONE] = 3, [SG_ENTITY_FAX] = 2, [SG_ENTITY_EMAIL] = 1};
    const SgMention *head = card;
    for (size_t i = 1; i < length; i++)
        if (precedence[card[i].type] > precedence[head->type])
            head = &card[i];
    return head;
}

static void count_card(GHashTable *rows, const SgMention *head, const SgMention *card,
                       size_t length) {
    Row *row = count_page(rows, "card", head->value, head->page);
    for (size_t i = 0; i < length; i++) {
        GHashTable **details = &row->details[card[i].type];
        *details = *details ? *details : rows_new();
        count_mention(*details, &card[i]);
    }
}

/* First the cards with an address. A card without one counts only if it has a detail that none of
 * those has. */
static void count_cards(GHashTable *rows, const GArray *wanted) {
    g_autoptr(GHashTable) on_address_card = g_hash_table_new(NULL, NULL);
    for (int with_address = 1; with_address >= 0; with_address--) {
        for (size_t start = 0, end; start < wanted->len; start = end) {
            end = card_end(wanted, start);
            const SgMention *card = &g_array_index(wanted, SgMention, start);
            const SgMention *head = head_of_card(card, end - start);
            if ((head->type == SG_ENTITY_ADDRESS) != with_address)
                continue;
            bool adds_details = with_address;
            for (size_t i = 0; i < end - start; i++) {
                adds_details |= !g_hash_table_contains(on_address_card, card[i].value);
                if (with_address)
                    g_hash_table_add(on_address_card, (char *)card[i].value);
            }
            if (adds_details)
                count_card(rows, head, card, end - start);
        }
    }
}

static const char *keep_urls(SgTable *table, const GArray *pages, const SgUrlRecord *urls) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < pages->len; i++)
        g_string_append(g_string_append(text, i ? " " : ""),
                        urls[g_array_index(pages, uint32_t, i)].url);
    return sg_table_keep(table, text->str);
}

static const char *keep_details(SgTable *table, GHashTable *details) {
    if (!details)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GList) rows = ranked(details);
    for (const GList *item = rows; item; item = item->next)
        g_string_append(g_string_append(text, item->prev ? ", " : ""), ((Row *)item->data)->value);
    return sg_table_keep(table, text->str);
}

static SgTable *tabulate(GHashTable *counted, const SgUrlRecord *urls, bool as_cards) {
    SgTable *table = sg_table_new(g_hash_table_size(counted));
    SgCell *types = sg_table_add(table, "type", SG_TEXT);
    SgCell *values = sg_table_add(table, "value", SG_TEXT);
    SgCell *details[SG_ENTITY_TYPE_COUNT] = {0};
    for (size_t i = 0; as_cards && i < G_N_ELEMENTS(card_columns); i++)
        details[card_columns[i]] =
            sg_table_add(table, sg_entity_type_names[card_columns[i]], SG_TEXT);
    SgCell *pages = sg_table_add(table, "pages", SG_INTEGER);
    SgCell *url_lists = sg_table_add(table, "urls", SG_TEXT);

    g_autoptr(GList) rows = ranked(counted);
    size_t index = 0;
    for (const GList *item = rows; item; item = item->next, index++) {
        const Row *row = item->data;
        types[index].text = row->type;
        values[index].text = sg_table_keep(table, row->value);
        pages[index].integer = row->pages->len;
        url_lists[index].text = keep_urls(table, row->pages, urls);
        for (size_t i = 0; as_cards && i < G_N_ELEMENTS(card_columns); i++)
            details[card_columns[i]][index].text =
                keep_details(table, row->details[card_columns[i]]);
    }
    return table;
}

SgTable *sg_entity_table(const SgSite *site, const SgEntityMentions *mentions,
                         const uint32_t *pages, size_t count, SgEntityTypes types) {
    g_autofree bool *is_wanted = g_new0(bool, site->url_count + 1);
    for (size_t i = 0; i < count; i++)
        is_wanted[pages[i]] = true;
    bool as_cards = types & SG_ENTITIES_CARDS;
    if (as_cards)
        types = SG_ENTITIES_CONTACTS;
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(SgMention));
    for (guint i = 0; i < mentions->items->len; i++) {
        const SgMention *mention = &g_array_index(mentions->items, SgMention, i);
        if (is_wanted[mention->page] && types & 1U << mention->type)
            g_array_append_vals(wanted, mention, 1);
    }

    g_autoptr(GHashTable) rows = rows_new();
    if (as_cards)
        count_cards(rows, wanted);
    for (guint i = 0; !as_cards && i < wanted->len; i++)
        count_mention(rows, &g_array_index(wanted, SgMention, i));
    return tabulate(rows, site->urls, as_cards);
}
