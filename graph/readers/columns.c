#include "graph/readers/columns.h"

#include <string.h>

/* Where a header has several names of one role, the earliest here wins. */
static const char *const names[SG_COLUMN_COUNT] = {
    [SG_COLUMN_SOURCE] = (" source sourceurl sourcepage sourceid sourcenode from fromurl frompage "
                          "fromid fromnode fromnodeid src origin node1 vertex1 page1 url1 linkfrom "
                          "linkingpage referrer referer parent parenturl parentpage page "),
    /* Beside a destination, a target is the window that a link opens in. */
    [SG_COLUMN_TARGET] = (" destination destinationurl target targeturl targetpage targetid "
                          "targetnode to tourl topage toid tonode tonodeid dst dest node2 vertex2 "
                          "page2 url2 linksto linkto linkedpage child childurl childpage subpage "),
    [SG_COLUMN_WEIGHT] = " weight weights count links value ",
    [SG_COLUMN_TYPE] = " type ",
    [SG_COLUMN_ANCHOR] = " anchor anchortext linktext ",
    [SG_COLUMN_ALT_TEXT] = " alttext ",
    [SG_COLUMN_STATUS_CODE] = " statuscode ",
    [SG_COLUMN_STATUS] = " status ",
    [SG_COLUMN_KIND] = " kind ",
    [SG_COLUMN_FOLLOW] = " follow ",
    [SG_COLUMN_NOFOLLOW] = " nofollow ",
    [SG_COLUMN_POSITION] = " linkposition region ",
    [SG_COLUMN_ID] = " id ",
    [SG_COLUMN_LABEL] = " label name ",
    [SG_COLUMN_URL] = " url ",
    [SG_COLUMN_ADDRESS] = " address ",
    [SG_COLUMN_TITLE] = " title title1 ",
    [SG_COLUMN_DEPTH] = " depth crawldepth ",
    [SG_COLUMN_CONTENT_TYPE] = " contenttype content ",
    [SG_COLUMN_REASON] = " reason ",
    [SG_COLUMN_REDIRECT] = " redirect redirecturl redirecturi ",
    [SG_COLUMN_CANONICAL] = " canonical canonicallinkelement1 ",
    [SG_COLUMN_NOINDEX] = " noindex metarobots1 ",
};

SgColumns sg_no_columns(void) {
    SgColumns columns;
    for (size_t role = 0; role < SG_COLUMN_COUNT; role++)
        columns.of[role] = SG_NO_COLUMN;
    return columns;
}

SgColumns sg_columns_of_header(const SgRows *rows) {
    SgColumns columns = sg_no_columns();
    const char *best[SG_COLUMN_COUNT] = {NULL};
    g_autoptr(GString) word = g_string_new(NULL);
    for (size_t column = 0; column < rows->count; column++) {
        g_string_assign(word, " ");
        for (const char *letter = sg_rows_cell(rows, column); *letter; letter++)
            if (!strchr(" _-:'", *letter))
                g_string_append_c(word, g_ascii_tolower(*letter));
        g_string_append_c(word, ' ');
        for (size_t role = 0; role < SG_COLUMN_COUNT; role++) {
            const char *name = strstr(names[role], word->str);
            if (name && (!best[role] || name < best[role])) {
                best[role] = name;
                columns.of[role] = column;
            }
        }
    }
    return columns;
}

bool sg_read_endpoints(SgRows *rows, const SgColumns *columns, const char **source,
                       const char **target) {
    *source = sg_rows_cell(rows, columns->of[SG_COLUMN_SOURCE]);
    *target = sg_rows_cell(rows, columns->of[SG_COLUMN_TARGET]);
    return (**source && **target) ||
           sg_rows_fail(rows, "this row has no %s; an edge needs a source and a target",
                        **source ? "target" : "source");
}
