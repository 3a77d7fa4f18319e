#include "metrics/content/id_set.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

struct SgIdSet {
    uint32_t mask;
    uint32_t slots[]; /* 0 in a free one. */
};

static uint32_t hash_id(const char *id, size_t length) {
    return (uint32_t)XXH3_64bits(id, length) | 1U << 31;
}

static size_t find_slot(const SgIdSet *set, uint32_t hash) {
    size_t slot = hash & set->mask;
    while (set->slots[slot] != 0 && set->slots[slot] != hash)
        slot = (slot + 1) & set->mask;
    return slot;
}

static void add_id(SgIdSet *set, const char *id, size_t length) {
    uint32_t hash = hash_id(id, length);
    set->slots[find_slot(set, hash)] = hash;
}

/* The fragments of links are stored decoded, so an id that holds escapes goes in both ways. */
SgIdSet *sg_id_set_new(const GString *ids) {
    size_t count = 0;
    for (size_t i = 0; i < ids->len; i++)
        count += (ids->str[i] == '\0') | (ids->str[i] == '%');
    if (count == 0)
        return NULL;
    size_t slots = (size_t)1 << g_bit_storage(count + count / 4);
    SgIdSet *set = g_malloc0(sizeof *set + slots * sizeof *set->slots);
    set->mask = (uint32_t)(slots - 1);
    for (const char *id = ids->str; id < ids->str + ids->len;) {
        size_t length = strlen(id);
        add_id(set, id, length);
        g_autofree char *decoded = strchr(id, '%') ? g_uri_unescape_string(id, NULL) : NULL;
        if (decoded)
            add_id(set, decoded, strlen(decoded));
        id += length + 1;
    }
    return set;
}

bool sg_id_set_contains(const SgIdSet *set, const char *id) {
    return set && set->slots[find_slot(set, hash_id(id, strlen(id)))] != 0;
}
