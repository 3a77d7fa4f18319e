#include "graph/readers/edge_rows.h"

#include "graph/address.h"

#include <string.h>

/* Whether a number has one separator, which could be a thousands separator or a decimal point. */
static bool may_be_thousands(const char *text, char separator_char) {
    size_t digits = strspn(text, "0123456789");
    return digits >= 1 && digits <= 3 && text[0] != '0' && text[digits] == separator_char &&
           strlen(text + digits) == 4;
}

bool sg_parse_weight(const char *text, double *weight) {
    if (!strchr(text, ','))
        return sg_parse_number(text, weight);
    g_autofree char *with_point = g_strdelimit(g_strdup(text), ",", '.');
    return sg_parse_number(with_point, weight);
}

bool sg_read_weight(SgRows *rows, size_t column, double *weight) {
    const char *text = sg_rows_cell(rows, column);
    if (!*text)
        return true;
    if (may_be_thousands(text, ',') || (rows->separator == ';' && may_be_thousands(text, '.')))
        return sg_rows_fail(rows,
                            "the weight '%s' may be thousands or a fraction; write it "
                            "without a mark",
                            text);
    return sg_parse_weight(text, weight) ||
           sg_rows_fail(rows, "the weight '%.40s' is not a plain number", text);
}

/* The name in Unicode NFC, so that composed and decomposed accents match. NULL for a URL, a path or
 * ASCII, which stay as they are. */
static char *composed_form(const char *name) {
    bool is_exact = *name == '/' || g_str_is_ascii(name) || sg_is_web_address(name);
    return is_exact ? NULL : g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
}

uint32_t sg_find_node_named(const SgDraft *draft, const char *name) {
    g_autofree char *composed = composed_form(name);
    return sg_draft_find(draft, composed ? composed : name);
}

uint32_t sg_node_named(SgDraft *draft, const char *name) {
    uint32_t known = sg_draft_find(draft, name);
    if (known != SG_NONE)
        return known;
    g_autofree char *composed = composed_form(name);
    return sg_draft_node(draft, composed ? composed : name);
}

bool sg_read_edge(SgRows *rows, const SgColumns *columns, SgDraft *draft, SgDraftEdge *edge) {
    const char *source;
    const char *target;
    double weight = 1;
    if (!sg_read_endpoints(rows, columns, &source, &target) ||
        !sg_read_weight(rows, columns->of[SG_COLUMN_WEIGHT], &weight))
        return false;
    *edge = (SgDraftEdge){.source = sg_node_named(draft, source)};
    edge->target = sg_node_named(draft, target);
    edge->weight = sg_draft_weight(draft, weight);
    edge->anchor =
        sg_site_builder_text(draft->builder, sg_rows_cell(rows, columns->of[SG_COLUMN_ANCHOR]));
    return true;
}
