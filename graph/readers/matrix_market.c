/* Sparse square matrices in the Matrix Market format. Our own name their nodes in comments. */
#include "graph/readers/formats.h"
#include "graph/readers/lines.h"

#include <string.h>

#define NODE_COMMENT "% node "

/* Reads the two whole numbers that begin `line`, and returns the rest. */
static const char *read_pair(const char *line, uint64_t *first, uint64_t *second) {
    char *rest;
    *first = g_ascii_strtoull(line, &rest, 10);
    *second = g_ascii_strtoull(rest, &rest, 10);
    return sg_after_blanks(rest);
}

static bool next_entry(SgLines *lines, SgDraft *draft) {
    while (sg_lines_next(lines)) {
        char *line = sg_after_blanks(lines->text->str);
        if (*line && *line != '%')
            return true;
        uint64_t index = g_str_has_prefix(line, NODE_COMMENT)
                             ? g_ascii_strtoull(line + strlen(NODE_COMMENT), &line, 10)
                             : 0;
        if (index > 0)
            sg_draft_describe(draft, sg_draft_numbered_node(draft, index), SG_ATTRIBUTE_URL, line);
    }
    return false;
}

static bool read_entries(SgLines *lines, bool is_directed, SgDraft *draft) {
    uint64_t size = 0;
    uint64_t width = 0;
    uint64_t left = 0;
    if (next_entry(lines, draft))
        left = g_ascii_strtoull(read_pair(lines->text->str, &size, &width), NULL, 10);
    if (size != width || size > SG_MAX_DECLARED_NODES)
        return sg_lines_fail(lines, lines->number,
                             "a graph's matrix is square, with at most %d rows",
                             SG_MAX_DECLARED_NODES);
    g_autofree uint32_t *nodes = g_new(uint32_t, size + 1);
    for (uint64_t index = 1; index <= size; index++)
        nodes[index] = sg_draft_numbered_node(draft, index);
    for (; next_entry(lines, draft); left--) {
        uint64_t row;
        uint64_t column;
        double weight = 1;
        const char *value = read_pair(lines->text->str, &row, &column);
        if (MIN(row, column) < 1 || MAX(row, column) > size ||
            (*value && !sg_parse_number(value, &weight)))
            return sg_lines_fail(lines, lines->number,
                                 "this is not a row, column and value of the matrix");
        if (weight != 0)
            sg_draft_add_edge(
                draft,
                &(SgDraftEdge){nodes[row], nodes[column], .weight = sg_draft_weight(draft, weight)},
                is_directed);
    }
    return left == 0 ||
           sg_lines_fail(lines, lines->number,
                         "the entries are not as many as declared; is the file whole?");
}

bool sg_read_matrix_market(SgInput *input, SgDraft *draft, GError **error) {
    g_auto(SgLines) lines = sg_lines_begin(input);
    if (sg_lines_next(&lines) && strcasestr(lines.text->str, "coordinate"))
        read_entries(&lines, strcasestr(lines.text->str, "general"), draft);
    else
        sg_lines_fail(&lines, 1, "only a matrix in the coordinate format can be imported");
    return sg_lines_end(&lines, error);
}
