#include "search/entities/entities.h"

#include "base/error.h"
#include "search/entities/address.h"
#include "search/entities/date.h"
#include "search/entities/email.h"
#include "search/entities/phone.h"

#include <string.h>

const char *const sg_entity_type_names[SG_ENTITY_TYPE_COUNT] = {"email",   "phone", "fax",
                                                                "address", "zip",   "date"};

bool sg_entity_types_add(SgEntityTypes *types, const char *name, GError **error) {
    name += *name == '#';
    if (g_ascii_strcasecmp(name, "all") == 0) {
        *types |= SG_ENTITIES_CONTACTS | SG_ENTITIES_CARDS;
        return true;
    }
    g_autoptr(GString) valid = g_string_new(NULL);
    for (unsigned type = 0; type < SG_ENTITY_TYPE_COUNT; type++) {
        if (g_ascii_strcasecmp(name, sg_entity_type_names[type]) == 0) {
            *types |= 1U << type;
            return true;
        }
        g_string_append_printf(valid, "%s, ", sg_entity_type_names[type]);
    }
    return sg_fail_usage(error, "unknown entity type '%s'; choose from %sall", name, valid->str);
}

SgEntityFinder *sg_entity_finder_new(void) {
    SgEntityFinder *finder = g_new(SgEntityFinder, 1);
    *finder = (SgEntityFinder){
        .found = g_array_new(FALSE, FALSE, sizeof(SgEntity)),
        .value = g_string_new(NULL),
        .values = g_string_chunk_new(1024),
        .joined = g_string_new(NULL),
        .regexes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sg_regex_free),
        .scratch = sg_regex_scratch_new(),
    };
    return finder;
}

void sg_entity_finder_free(SgEntityFinder *finder) {
    if (!finder)
        return;
    g_array_unref(finder->found);
    g_string_free(finder->value, TRUE);
    g_string_chunk_free(finder->values);
    g_string_free(finder->joined, TRUE);
    g_hash_table_unref(finder->regexes);
    sg_regex_scratch_free(finder->scratch);
    g_free(finder);
}

void sg_entity_finder_set_date_order(SgEntityFinder *finder, SgDateOrder order) {
    finder->date_order = order;
}

static void begin(SgEntityFinder *finder, const char *text, size_t length) {
    char *joined =
        g_string_append_len(g_string_truncate(finder->joined, 0), text, (gssize)length)->str;
    for (char *at = joined; (at += strlen(at)) < joined + length;)
        *at = '\n';
    finder->text = joined;
    finder->length = length;
    g_array_set_size(finder->found, 0);
    g_string_chunk_clear(finder->values);
}

int sg_entity_compare(const void *a, const void *b) {
    const SgEntity *first = a;
    const SgEntity *second = b;
    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    return (int)first->type - (int)second->type;
}

const GArray *sg_entities_find(SgEntityFinder *finder, const char *text, size_t length,
                               const SgCountry *country, SgEntityTypes types) {
    begin(finder, text, length);
    finder->country = country;
    if (types & SG_ENTITIES_CONTACTS & ~(1U << SG_ENTITY_EMAIL))
        sg_addresses_scan(finder); /* For phones too: a postcode is not the start of one. */
    if (types & (1U << SG_ENTITY_PHONE | 1U << SG_ENTITY_FAX))
        sg_phones_scan(finder);
    if (types & 1U << SG_ENTITY_EMAIL)
        sg_emails_scan(finder);
    if (types & 1U << SG_ENTITY_DATE)
        sg_dates_scan(finder);

    SgEntity *found = (SgEntity *)finder->found->data;
    guint kept = 0;
    for (guint i = 0; i < finder->found->len; i++)
        if (types & 1U << found[i].type)
            found[kept++] = found[i];
    g_array_set_size(finder->found, kept);
    g_array_sort(finder->found, sg_entity_compare);
    return finder->found;
}
