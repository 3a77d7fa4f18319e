#include "search/entities/page_entities.h"

#include "search/entities/address.h"
#include "search/entities/json_ld.h"

enum {
    LABEL_WINDOW = 12,
    COMPARED_DIGITS = 6,
    MAX_POSTCODE_LENGTH = 10,
    MAX_GAP_BETWEEN_PARTS = 80
};

struct SgPageEntities {
    SgContactText *text;
    SgEntityFinder *finder;
    GArray *entities; /* Those in the text, in order, followed by those that markup declares. */
    guint text_count;
    GHashTable *postcodes; /* Of the addresses in the text. */
    const SgCountry *country;
};

static SgEntity *entity_at(const SgPageEntities *page, guint index) {
    return &g_array_index(page->entities, SgEntity, index);
}

static const char *intern(SgPageEntities *page, const char *value) {
    return g_string_chunk_insert_const(page->text->values, value);
}

static void add(SgPageEntities *page, SgEntity entity) {
    entity.value = intern(page, entity.value);
    g_array_append_val(page->entities, entity);
}

static const GArray *find(SgPageEntities *page, const char *text, SgEntityTypes types) {
    return sg_entities_find(page->finder, text, strlen(text), page->country, types);
}

/* The country of all the addresses and international numbers, if they agree. */
static const SgCountry *country_of_entities(const GArray *found) {
    const SgCountry *shown = NULL;
    for (guint i = 0; i < found->len; i++) {
        const SgCountry *country = g_array_index(found, SgEntity, i).country;
        if (shown && country && country != shown)
            return NULL;
        shown = country ? country : shown;
    }
    return shown;
}

/* Templates say "en-US" wherever they are used, and German is spoken in three countries. */
static bool overrules_language(const SgCountry *shown, const SgCountry *by_language) {
    if (by_language == sg_country_named("de"))
        return shown == sg_country_named("at") || shown == sg_country_named("ch");
    return shown != by_language && (!by_language || by_language == sg_country_named("us"));
}

static void read_text(SgPageEntities *page, const char *url) {
    page->country = sg_country_of_page(page->text->language->str, url);
    const GArray *found = find(page, page->text->lines->str, SG_ENTITIES_CONTACTS);
    const SgCountry *shown = country_of_entities(found);
    if (shown && overrules_language(shown, page->country) && !sg_country_of_page(NULL, url)) {
        page->country = shown;
        found = find(page, page->text->lines->str, SG_ENTITIES_CONTACTS);
    }
    for (guint i = 0; i < found->len; i++) {
        add(page, g_array_index(found, SgEntity, i));
        if (i > 0 && entity_at(page, i)->type == SG_ENTITY_ZIP &&
            entity_at(page, i - 1)->type == SG_ENTITY_ADDRESS)
            g_hash_table_add(page->postcodes, (char *)entity_at(page, i)->value);
    }
    page->text_count = found->len;
}

/* The entity of the text, of one of `types`, that lies at the start of the mark; or NULL. */
static SgEntity *visible_entity_at(const SgPageEntities *page, const SgMark *mark,
                                   SgEntityTypes types) {
    guint low = 0;
    for (guint high = page->text_count; low < high;) {
        guint middle = low + (high - low) / 2;
        if (entity_at(page, middle)->start < mark->start)
            low = middle + 1;
        else
            high = middle;
    }
    for (guint i = low - (low > 0); i < page->text_count && i <= low + 1; i++) {
        SgEntity *entity = entity_at(page, i);
        if (types & 1U << entity->type && entity->end > mark->start && entity->start < mark->end)
            return entity;
    }
    return NULL;
}

/* Adds the entities in a value that markup declares, unless the visible text has the same ones
 * there. */
static void add_found(SgPageEntities *page, const SgMark *mark, const char *text,
                      SgEntityTypes types) {
    const GArray *found = find(page, text, types);
    for (guint i = 0; i < found->len; i++) {
        SgEntity entity = g_array_index(found, SgEntity, i);
        const SgEntity *shown = visible_entity_at(page, mark, 1U << entity.type);
        entity.start = mark->start;
        entity.end = mark->end;
        if (!shown || strcmp(shown->value, entity.value) != 0)
            add(page, entity);
    }
}

static bool is_called_fax(const SgPageEntities *page, const SgMark *mark) {
    size_t from = mark->start - MIN(mark->start, LABEL_WINDOW);
    g_autofree char *around =
        g_strndup(page->text->lines->str + from, MIN(mark->end - from, 4 * LABEL_WINDOW));
    return strcasestr(around, "fax") || strcasestr(around, "faks") || strstr(around, "℻");
}

static bool have_same_last_digits(const char *a, const char *b) {
    return strlen(a) >= COMPARED_DIGITS && g_str_has_suffix(b, a + strlen(a) - COMPARED_DIGITS);
}

/* A link that dials another number than it shows gives both: one of them is out of date. */
static void add_number(SgPageEntities *page, const SgMark *mark) {
    SgEntity *shown = visible_entity_at(page, mark, 1U << SG_ENTITY_PHONE | 1U << SG_ENTITY_FAX);
    if (shown && mark->kind == SG_MARK_FAX)
        shown->type = SG_ENTITY_FAX;
    g_autofree char *labelled = g_strconcat("Phone: ", mark->value, NULL);
    const GArray *found = find(page, labelled, 1U << SG_ENTITY_PHONE);
    if (found->len == 0)
        return;
    SgEntity number = g_array_index(found, SgEntity, 0);
    if (shown && have_same_last_digits(shown->value, number.value)) {
        if (!shown->country && (number.country || shown->value[0] != '+'))
            shown->value = intern(page, number.value);
        return;
    }
    if (shown)
        number.type = shown->type;
    else if (mark->kind == SG_MARK_FAX ||
             (mark->kind == SG_MARK_DIALLED && is_called_fax(page, mark)))
        number.type = SG_ENTITY_FAX;
    number.start = mark->start;
    number.end = mark->end;
    add(page, number);
}

/* NULL if the value is not a postcode. One in an unknown format is accepted as declared. */
static const char *declared_postcode(SgPageEntities *page, const char *value) {
    g_autofree char *labelled = g_strconcat("Postcode: ", value, NULL);
    const GArray *found = find(page, labelled, 1U << SG_ENTITY_ZIP);
    if (found->len > 0)
        return intern(page, g_array_index(found, SgEntity, 0).value);
    if (strlen(value) > MAX_POSTCODE_LENGTH || !strpbrk(value, "123456789"))
        return NULL;
    g_autofree char *trimmed = g_strdup(value);
    return intern(page, g_strstrip(g_strdelimit(trimmed, ",\n", ' ')));
}

static void add_address(SgPageEntities *page, const SgMark *span, const char *text) {
    g_autoptr(GString) value = g_string_new(NULL);
    sg_address_normalise(text, strlen(text), value);
    if (value->len > 0)
        add(page, (SgEntity){SG_ENTITY_ADDRESS, span->start, span->end, value->str, NULL});
}

static void add_whole_address(SgPageEntities *page, const SgMark *mark) {
    guint before = page->entities->len;
    add_found(page, mark, mark->value, 1U << SG_ENTITY_ADDRESS | 1U << SG_ENTITY_ZIP);
    bool is_recognised =
        page->entities->len > before && entity_at(page, before)->type == SG_ENTITY_ADDRESS;
    if (!is_recognised && strpbrk(mark->value, "123456789"))
        add_address(page, mark, mark->value);
}

/* Joins the parts of an address from mark `first` on, and returns the mark after them. */
static guint add_address_parts(SgPageEntities *page, guint first) {
    const SgMark *marks = (const SgMark *)page->text->marks->data;
    const char *parts[SG_MARK_KIND_COUNT] = {0};
    SgMark span = marks[first];
    guint next = first;
    for (; next < page->text->marks->len && marks[next].kind > SG_MARK_ADDRESS &&
           !parts[marks[next].kind] && marks[next].start <= span.end + MAX_GAP_BETWEEN_PARTS;
         next++) {
        parts[marks[next].kind] = marks[next].value;
        span.end = marks[next].end;
    }
    const char *postcode =
        parts[SG_MARK_POSTCODE] ? declared_postcode(page, parts[SG_MARK_POSTCODE]) : NULL;
    if (visible_entity_at(page, &span, 1U << SG_ENTITY_ADDRESS) ||
        (postcode && g_hash_table_contains(page->postcodes, postcode)))
        return next;
    if (parts[SG_MARK_STREET] && *parts[SG_MARK_STREET]) {
        const char *town = parts[SG_MARK_TOWN] ? parts[SG_MARK_TOWN] : "";
        const char *region = parts[SG_MARK_REGION];
        const char *code = postcode ? postcode : "";
        g_autofree char *text =
            region || !g_ascii_isdigit(*code)
                ? g_strdup_printf("%s, %s, %s %s", parts[SG_MARK_STREET], town,
                                  region ? region : "", code)
                : g_strdup_printf("%s, %s %s", parts[SG_MARK_STREET], code, town);
        add_address(page, &span, text);
    }
    if (postcode)
        add(page, (SgEntity){SG_ENTITY_ZIP, span.start, span.end, postcode, NULL});
    return next;
}

static void read_marks(SgPageEntities *page) {
    for (guint i = 0; i < page->text->marks->len;) {
        const SgMark *mark = &g_array_index(page->text->marks, SgMark, i);
        if (mark->kind > SG_MARK_ADDRESS) {
            i = add_address_parts(page, i);
            continue;
        }
        if (mark->kind == SG_MARK_EMAIL)
            add_found(page, mark, mark->value, 1U << SG_ENTITY_EMAIL);
        else if (mark->kind == SG_MARK_ADDRESS)
            add_whole_address(page, mark);
        else
            add_number(page, mark);
        i++;
    }
}

static void read_dates(SgPageEntities *page, const char *url) {
    sg_entity_finder_set_date_order(page->finder,
                                    sg_date_order_of_page(page->text->language->str, url));
    const GArray *found = find(page, page->text->lines->str, 1U << SG_ENTITY_DATE);
    for (guint i = 0; i < found->len; i++)
        add(page, g_array_index(found, SgEntity, i));
}

const GArray *sg_page_entities_read(SgPageEntities *page, SgHtmlParser *parser,
                                    const SgHtmlSource *source, const char *url) {
    g_array_set_size(page->entities, 0);
    g_hash_table_remove_all(page->postcodes);
    sg_contact_text_read(page->text, parser, source);
    sg_json_ld_mark(page->text);
    read_text(page, url);
    read_marks(page);
    g_array_sort(page->entities, sg_entity_compare);
    read_dates(page, url);
    return page->entities;
}

SgPageEntities *sg_page_entities_new(void) {
    SgPageEntities *page = g_new(SgPageEntities, 1);
    *page = (SgPageEntities){
        .text = sg_contact_text_new(),
        .finder = sg_entity_finder_new(),
        .entities = g_array_new(FALSE, FALSE, sizeof(SgEntity)),
        .postcodes = g_hash_table_new(g_str_hash, g_str_equal),
    };
    return page;
}

void sg_page_entities_free(SgPageEntities *page) {
    if (!page)
        return;
    sg_contact_text_free(page->text);
    sg_entity_finder_free(page->finder);
    g_array_unref(page->entities);
    g_hash_table_unref(page->postcodes);
    g_free(page);
}
