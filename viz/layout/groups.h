/* The members of each group, in compressed sparse row form. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Group g has members[first[g]] up to members[first[g + 1]], in order. */
typedef struct {
    uint32_t count;
    uint32_t *first;
    uint32_t *members;
} SgGroups;

SgGroups sg_groups_of(const uint32_t *group_of, uint32_t item_count, uint32_t group_count);
void sg_groups_clear(SgGroups *groups);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgGroups, sg_groups_clear)

static inline uint32_t sg_groups_size(const SgGroups *groups, uint32_t group) {
    return groups->first[group + 1] - groups->first[group];
}

/* Renumbers groups from 0 in the order of their first items, and returns their number. The old
 * numbers must be below `item_count`. */
uint32_t sg_groups_renumber(uint32_t *group_of, uint32_t item_count);
