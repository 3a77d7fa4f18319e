#include "graph/readers/node_table.h"

#include "graph/readers/crawl_facts.h"
#include "graph/readers/edge_rows.h"

static SgColumnRole key_of(const SgColumns *columns) {
    if (sg_has_column(columns, SG_COLUMN_ID))
        return SG_COLUMN_ID;
    return sg_has_column(columns, SG_COLUMN_URL) ? SG_COLUMN_URL : SG_COLUMN_ADDRESS;
}

bool sg_is_node_table(const SgColumns *columns) {
    SgColumnRole key = key_of(columns);
    if (key == SG_COLUMN_ID)
        return sg_has_column(columns, SG_COLUMN_URL) || sg_has_column(columns, SG_COLUMN_LABEL);
    return sg_has_column(columns, key) &&
           (sg_has_column(columns, SG_COLUMN_TITLE) || sg_has_column(columns, SG_COLUMN_KIND) ||
            sg_has_column(columns, SG_COLUMN_STATUS_CODE));
}

static void describe(const SgRows *rows, const SgColumns *columns, SgDraft *draft, uint32_t node) {
    static const SgColumnRole column_of[SG_ATTRIBUTE_COUNT] = {
        [SG_ATTRIBUTE_URL] = SG_COLUMN_URL,
        [SG_ATTRIBUTE_LABEL] = SG_COLUMN_LABEL,
        [SG_ATTRIBUTE_TITLE] = SG_COLUMN_TITLE,
        [SG_ATTRIBUTE_DEPTH] = SG_COLUMN_DEPTH,
        [SG_ATTRIBUTE_STATUS] = SG_COLUMN_STATUS,
        [SG_ATTRIBUTE_KIND] = SG_COLUMN_KIND,
        [SG_ATTRIBUTE_REASON] = SG_COLUMN_REASON,
        [SG_ATTRIBUTE_CONTENT_TYPE] = SG_COLUMN_CONTENT_TYPE,
        [SG_ATTRIBUTE_REDIRECT] = SG_COLUMN_REDIRECT,
        [SG_ATTRIBUTE_CANONICAL] = SG_COLUMN_CANONICAL,
        [SG_ATTRIBUTE_NOINDEX] = SG_COLUMN_NOINDEX,
    };
    for (SgAttribute role = SG_ATTRIBUTE_URL; role < SG_ATTRIBUTE_COUNT; role++)
        if (sg_has_column(columns, column_of[role]))
            sg_draft_describe(draft, node, role, sg_rows_cell(rows, columns->of[column_of[role]]));
}

void sg_read_node(SgRows *rows, const SgColumns *columns, SgDraft *draft) {
    SgColumnRole key = key_of(columns);
    const char *id = sg_rows_cell(rows, columns->of[key]);
    if (!*id) {
        sg_rows_fail(rows, "this row names no node");
        return;
    }
    bool is_crawled = key == SG_COLUMN_ADDRESS ||
                      (key == SG_COLUMN_URL && sg_has_column(columns, SG_COLUMN_STATUS_CODE));
    uint32_t node = is_crawled ? sg_crawled_node(draft, id) : sg_node_named(draft, id);
    if (key == SG_COLUMN_ADDRESS && !sg_draft_at(draft, node)->may_merge && *id != '/')
        sg_rows_fail(rows, "this table is not a list of pages, as '%.40s' is not a web address",
                     id);
    describe(rows, columns, draft, node);
    if (is_crawled) {
        sg_facts_of(draft, node)->has_own_row = true;
        sg_read_status(rows, columns, draft, node);
    }
}
