#include "graph/readers/formats.h"

#include "base/error.h"
#include "graph/readers/draft_site.h"
#include "graph/readers/file_types.h"

/* What a file begins with. The first that fits decides. */
static const struct {
    const char *pattern;
    SgGraphReader *read;
} formats[] = {
    {SG_XML_ROOT("gexf"), sg_read_gexf},
    {SG_XML_ROOT("graphml"), sg_read_graphml},
    {"%%MatrixMarket", sg_read_matrix_market},
    {SG_AFTER_COMMENTS("(?:%|\\*network)") "\\*vertices", sg_read_pajek},
    {SG_AFTER_COMMENTS("(?:#|creator\\b|version\\b)") "graph\\s*\\[", sg_read_gml},
};

static bool read_by_content(SgInput *input, SgDraft *draft, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (!sg_input_matches(input, formats[i].pattern))
            continue;
        sg_draft_end_file(draft);
        bool done = formats[i].read(input, draft, error);
        sg_draft_end_file(draft);
        return done;
    }
    const SgFileType *type = sg_non_table_type(input);
    if (type)
        return sg_fail(error, "cannot import %s: it is %s; %s", input->name, type->name,
                       type->remedy);
    /* Tables share their ids, so that a list of nodes can name those of a list of edges. */
    return sg_read_table(input, draft, error);
}

bool sg_read_graph_file(SgInput *input, SgDraft *draft, GError **error) {
    sg_input_begin_text(input);
    bool done = read_by_content(input, draft, error);
    if (input->fault) /* That is the cause of whatever else went wrong. */
        g_clear_error(error);
    return sg_input_check(input, error) && done;
}
