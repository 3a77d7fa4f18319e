#include "graph/readers/edge_list_check.h"

#include "graph/readers/cells.h"

enum { AS_SOURCE = 1, AS_TARGET = 2, MAX_SAMPLED = 1000 };

SgEdgeListCheck sg_edge_list_check_begin(void) {
    return (SgEdgeListCheck){.ends = g_array_new(FALSE, TRUE, sizeof(uint8_t))};
}

void sg_edge_list_check_clear(SgEdgeListCheck *check) {
    g_array_unref(check->ends);
}

/* Returns whether the node has been that end before. */
static bool mark_end(SgEdgeListCheck *check, uint32_t node, uint8_t end) {
    g_array_set_size(check->ends, MAX(check->ends->len, node + 1));
    uint8_t *ends = &g_array_index(check->ends, uint8_t, node);
    bool is_repeated = *ends & end;
    *ends |= end;
    check->has_chain |= *ends == (AS_SOURCE | AS_TARGET);
    return is_repeated;
}

static SgCellKind broad_kind(const char *cell) {
    SgCellKind kind = sg_cell_kind(cell);
    return sg_is_address_kind(kind) ? SG_CELL_URL : kind;
}

static void sample(SgEdgeListCheck *check, const char *source, const char *target) {
    SgCellKind kind = broad_kind(source);
    check->sampled++;
    if (kind != broad_kind(target)) {
        check->mixed_kinds++;
    } else if (kind == SG_CELL_TEXT) {
        check->words++;
        check->capitalised_words += g_unichar_isupper(g_utf8_get_char(source)) ||
                                    g_unichar_isupper(g_utf8_get_char(target));
    } else {
        check->addresses += kind == SG_CELL_URL;
    }
}

void sg_edge_list_check_add(SgEdgeListCheck *check, const uint32_t nodes[2],
                            const char *const cells[2]) {
    if (check->rows++ < MAX_SAMPLED)
        sample(check, cells[0], cells[1]);
    if (check->has_chain || nodes[0] == nodes[1])
        return;
    check->repeats_source |= mark_end(check, nodes[0], AS_SOURCE);
    check->repeats_target |= mark_end(check, nodes[1], AS_TARGET);
}

const char *sg_edge_list_check_rejection(const SgEdgeListCheck *check, bool has_header) {
    if (check->has_chain)
        return NULL;
    bool has_unique_sources = check->rows > 1 && !check->repeats_source;
    if (2 * check->mixed_kinds > check->sampled && (has_header || has_unique_sources))
        return "its first two columns hold different kinds of things";
    /* A list of old and new URLs has unique names too, but is an edge list. */
    bool is_pairs = has_unique_sources && !check->repeats_target && check->addresses == 0;
    return is_pairs && (has_header || check->words > 2) ? "no two of its rows share a name" : NULL;
}
