#include "graph/readers/edge_census.h"

#include "graph/readers/cells.h"

enum { AS_SOURCE = 1, AS_TARGET = 2, MOST_SAMPLED = 1000 };

SgEdgeCensus sg_edge_census_begin(void) {
    return (SgEdgeCensus){.ends = g_array_new(FALSE, TRUE, sizeof(uint8_t))};
}

void sg_edge_census_clear(SgEdgeCensus *census) {
    g_array_unref(census->ends);
}

/* Returns whether the node has been that end before. */
static bool mark_end(SgEdgeCensus *census, uint32_t node, uint8_t end) {
    g_array_set_size(census->ends, MAX(census->ends->len, node + 1));
    uint8_t *ends = &g_array_index(census->ends, uint8_t, node);
    bool is_repeated = *ends & end;
    *ends |= end;
    census->has_chain |= *ends == (AS_SOURCE | AS_TARGET);
    return is_repeated;
}

static SgCellKind broad_kind(const char *cell) {
    SgCellKind kind = sg_cell_kind(cell);
    return sg_is_address_kind(kind) ? SG_CELL_URL : kind;
}

static void sample(SgEdgeCensus *census, const char *source, const char *target) {
    SgCellKind kind = broad_kind(source);
    census->sampled++;
    if (kind != broad_kind(target)) {
        census->unlike++;
    } else if (kind == SG_CELL_TEXT) {
        census->words++;
        census->capitalised_words += g_unichar_isupper(g_utf8_get_char(source)) ||
                                     g_unichar_isupper(g_utf8_get_char(target));
    } else {
        census->addresses += kind == SG_CELL_URL;
    }
}

void sg_edge_census_add(SgEdgeCensus *census, const uint32_t nodes[2], const char *const cells[2]) {
    if (census->rows++ < MOST_SAMPLED)
        sample(census, cells[0], cells[1]);
    if (census->has_chain || nodes[0] == nodes[1])
        return;
    census->repeats_source |= mark_end(census, nodes[0], AS_SOURCE);
    census->repeats_target |= mark_end(census, nodes[1], AS_TARGET);
}

const char *sg_edge_census_objection(const SgEdgeCensus *census, bool has_header) {
    if (census->has_chain)
        return NULL;
    bool has_a_row_for_each = census->rows > 1 && !census->repeats_source;
    if (2 * census->unlike > census->sampled && (has_header || has_a_row_for_each))
        return "its first two columns hold different kinds of things";
    /* Old addresses and their new ones are edges all the same. */
    bool is_pairs = has_a_row_for_each && !census->repeats_target && census->addresses == 0;
    return is_pairs && (has_header || census->words > 2) ? "no two of its rows share a name" : NULL;
}
