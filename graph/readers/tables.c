#include "graph/address.h"
#include "graph/readers/formats.h"
#include "graph/readers/link_list.h"
#include "graph/readers/start.h"

#include <string.h>

enum { MOST_TITLE_ROWS = 10 };

static bool lists_edges(const SgColumns *columns) {
    return sg_has_column(columns, SG_COLUMN_SOURCE) && sg_has_column(columns, SG_COLUMN_TARGET);
}

static bool lists_nodes(const SgColumns *columns) {
    bool has_url = sg_has_column(columns, SG_COLUMN_URL);
    return sg_has_column(columns, SG_COLUMN_ID)
               ? has_url || sg_has_column(columns, SG_COLUMN_LABEL)
               : has_url && sg_has_column(columns, SG_COLUMN_TITLE);
}

static bool is_header(const SgRows *rows) {
    SgColumns columns = sg_columns_of_header(rows);
    return lists_edges(&columns) || lists_nodes(&columns);
}

/* Whether a number has one mark, and it might part thousands as well as decimals. */
static bool may_be_thousands(const char *text, char mark) {
    size_t digits = strspn(text, "0123456789");
    return digits >= 1 && digits <= 3 && text[0] != '0' && text[digits] == mark &&
           strlen(text + digits) == 4;
}

static bool parse_weight(const char *text, double *weight) {
    if (!strchr(text, ','))
        return sg_parse_number(text, weight);
    g_autofree char *with_point = g_strdelimit(g_strdup(text), ",", '.');
    return sg_parse_number(with_point, weight);
}

static bool read_weight(SgRows *rows, size_t column, double *weight) {
    const char *text = sg_rows_cell(rows, column);
    if (!*text)
        return true;
    if (may_be_thousands(text, ',') || (rows->separator == ';' && may_be_thousands(text, '.')))
        return sg_rows_fail(rows,
                            "the weight '%s' may be thousands or a fraction; write it "
                            "without a mark",
                            text);
    return parse_weight(text, weight) ||
           sg_rows_fail(rows, "the weight '%.40s' is no plain number", text);
}

/* An accent is the same letter whether or not it is composed, except in an address. */
static uint32_t node_named(SgDraft *draft, const char *name) {
    uint32_t known = sg_draft_find(draft, name);
    if (known != SG_NONE)
        return known;
    bool is_exact = *name == '/' || g_str_is_ascii(name) || sg_is_web_address(name);
    g_autofree char *composed = is_exact ? NULL : g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    return sg_draft_node(draft, composed ? composed : name);
}

static void read_edge(SgRows *rows, const SgColumns *columns, bool is_directed, SgDraft *draft) {
    const char *source;
    const char *target;
    double weight = 1;
    if (!sg_read_ends(rows, columns, &source, &target) ||
        !read_weight(rows, columns->of[SG_COLUMN_WEIGHT], &weight))
        return;
    SgDraftEdge edge = {.source = node_named(draft, source)};
    edge.target = node_named(draft, target);
    edge.weight = sg_draft_weight(draft, weight);
    edge.anchor =
        sg_site_builder_text(draft->builder, sg_rows_cell(rows, columns->of[SG_COLUMN_ANCHOR]));
    const char *type = sg_rows_cell(rows, columns->of[SG_COLUMN_TYPE]);
    bool is_mutual = *type && (g_ascii_strcasecmp(type, "undirected") == 0 ||
                               g_ascii_strcasecmp(type, "mutual") == 0);
    sg_draft_add_edge(draft, &edge, is_directed && !is_mutual);
}

static void read_node(SgRows *rows, const SgColumns *columns, SgDraft *draft) {
    static const SgColumnRole column_of[SG_ROLE_COUNT] = {
        [SG_ROLE_URL] = SG_COLUMN_URL,       [SG_ROLE_LABEL] = SG_COLUMN_LABEL,
        [SG_ROLE_TITLE] = SG_COLUMN_TITLE,   [SG_ROLE_DEPTH] = SG_COLUMN_DEPTH,
        [SG_ROLE_STATUS] = SG_COLUMN_STATUS,
    };
    SgColumnRole key = sg_has_column(columns, SG_COLUMN_ID) ? SG_COLUMN_ID : SG_COLUMN_URL;
    const char *id = sg_rows_cell(rows, columns->of[key]);
    if (!*id) {
        sg_rows_fail(rows, "this row names no node");
        return;
    }
    uint32_t node = node_named(draft, id);
    for (SgRole role = SG_ROLE_URL; role < SG_ROLE_COUNT; role++)
        if (sg_has_column(columns, column_of[role]))
            sg_draft_describe(draft, node, role, sg_rows_cell(rows, columns->of[column_of[role]]));
}

/* The current row names the targets, and each that follows begins with a source. */
static void read_matrix(SgRows *rows, SgDraft *draft) {
    size_t width = rows->count;
    g_autofree uint32_t *targets = g_new(uint32_t, width);
    for (size_t column = 1; column < width; column++) {
        if (!*sg_rows_cell(rows, column))
            sg_rows_fail(rows, "column %zu of the matrix has no name", column + 1);
        targets[column] = node_named(draft, sg_rows_cell(rows, column));
    }
    while (sg_rows_next(rows)) {
        if (rows->count > width || !*sg_rows_cell(rows, 0))
            sg_rows_fail(rows, "a row of this matrix needs a name and %zu numbers", width - 1);
        uint32_t source = node_named(draft, sg_rows_cell(rows, 0));
        for (size_t column = 1; column < MIN(rows->count, width); column++) {
            double weight = 0;
            if (read_weight(rows, column, &weight) && weight != 0)
                sg_draft_add_edge(draft,
                                  &(SgDraftEdge){source, targets[column],
                                                 .weight = sg_draft_weight(draft, weight)},
                                  true);
        }
    }
}

/* The line of the header, or 0. A matrix has an empty corner, and its first column repeats its
 * first row. */
static size_t find_header(SgRows *rows, bool *is_matrix) {
    g_autofree char *first_target = NULL;
    size_t previous = 0;
    sg_rows_rewind(rows, true);
    for (unsigned row = 0; row <= MOST_TITLE_ROWS && sg_rows_next(rows); row++) {
        if (is_header(rows))
            return rows->line;
        if ((*is_matrix = g_strcmp0(first_target, sg_rows_cell(rows, 0)) == 0))
            return previous;
        g_free(first_target);
        bool has_corner = !*sg_rows_cell(rows, 0) && *sg_rows_cell(rows, 1);
        first_target = has_corner ? g_strdup(sg_rows_cell(rows, 1)) : NULL;
        previous = rows->line;
    }
    return 0;
}

static bool is_number(const char *text) {
    double number;
    return parse_weight(text, &number);
}

static bool is_number_or_address(const char *text) {
    return is_number(text) || *text == '/' || sg_is_web_address(text);
}

/* What a row of a list without a known header looks like. Titles look unlike the rest. */
typedef struct {
    size_t line;
    size_t first; /* Its first cell that is not empty. */
    size_t count;
    bool has_plain_ends; /* Both are numbers or addresses. */
    bool has_words_as_ends;
    bool has_weight;
} Look;

static Look look_of(const SgRows *rows) {
    Look look = {.line = rows->line};
    while (!*sg_rows_cell(rows, look.first))
        look.first++;
    look.count = rows->count - look.first;
    int plain = is_number_or_address(sg_rows_cell(rows, look.first)) +
                is_number_or_address(sg_rows_cell(rows, look.first + 1));
    look.has_plain_ends = plain == 2;
    look.has_words_as_ends = plain == 0;
    look.has_weight = is_number(sg_rows_cell(rows, look.first + 2));
    return look;
}

/* Whether a row is a title or a header, given the `count` rows that follow it. */
static bool stands_out(const Look *look, size_t count, char separator) {
    size_t plain = 0;
    size_t weighted = 0;
    size_t as_wide = 0;
    for (const Look *other = look + 1; other <= look + count; other++) {
        plain += other->has_plain_ends;
        weighted += other->has_weight;
        as_wide += other->count >= look->count;
    }
    if (count == 0 || look->has_plain_ends || look->has_weight)
        return false;
    bool heads_weights = look->count > 2 && 2 * weighted > count;
    bool is_sentence = separator == ' ' && as_wide == 0;
    bool heads_addresses = look->has_words_as_ends && plain > 0 && look[count].has_plain_ends &&
                           plain + (count > 2) >= count;
    return look->count < 2 || heads_weights || is_sentence || heads_addresses;
}

/* Chooses the columns of a list without a known header, and returns the line of its first edge. */
static size_t guess_columns(SgRows *rows, SgColumns *columns) {
    Look looks[SG_SAMPLE_ROWS] = {0};
    size_t count = 0;
    for (sg_rows_rewind(rows, true); count < SG_SAMPLE_ROWS && sg_rows_next(rows);)
        looks[count++] = look_of(rows);
    size_t row = 0;
    while (row < MIN(count, MOST_TITLE_ROWS) &&
           stands_out(&looks[row], count - row - 1, rows->separator))
        row++;
    bool has_other_text = false;
    size_t first = looks[row].first;
    for (size_t i = row; i < count; i++) {
        has_other_text |= looks[i].count > 2 && !looks[i].has_weight;
        first = MIN(first, looks[i].first);
    }
    *columns = sg_no_columns();
    columns->of[SG_COLUMN_SOURCE] = first;
    columns->of[SG_COLUMN_TARGET] = first + 1;
    /* Where spaces separate, a third word may as well be part of a label, and must not be lost. */
    if (!has_other_text || (rows->separator == ' ' && !looks[count - 1].has_plain_ends))
        columns->of[SG_COLUMN_WEIGHT] = first + 2;
    return looks[row].line;
}

/* The first line of a KONECT file says whether it is symmetric. */
static bool says_undirected(const SgRows *rows) {
    return rows->sample->len > 0 && g_str_has_prefix(rows->sample->pdata[0], "% sym ");
}

static void read_plain_list(SgRows *rows, SgDraft *draft) {
    SgColumns columns;
    size_t first_line = guess_columns(rows, &columns);
    bool is_directed = !says_undirected(rows);
    for (sg_rows_rewind(rows, false); sg_rows_next(rows);) {
        if (rows->line >= first_line)
            read_edge(rows, &columns, is_directed, draft);
        else
            sg_import_notice(draft->options, "%s:%zu: took this row for a title or header",
                             rows->lines.input->name, rows->line);
    }
}

static void read_below_header(SgRows *rows, SgDraft *draft) {
    SgColumns columns = sg_columns_of_header(rows);
    if (lists_edges(&columns) && sg_is_link_list(&columns)) {
        sg_read_link_list(rows, &columns, draft);
        return;
    }
    size_t width = rows->cell_count;
    size_t source = columns.of[SG_COLUMN_SOURCE];
    size_t target = columns.of[SG_COLUMN_TARGET];
    g_autofree char *source_name = g_strdup(sg_rows_cell(rows, source));
    g_autofree char *target_name = g_strdup(sg_rows_cell(rows, target));
    while (sg_rows_next(rows)) {
        if (rows->count > width)
            sg_rows_fail(rows,
                         "this row has %zu cells and the header %zu; put quotes round a "
                         "cell that holds '%c'",
                         rows->count, width, rows->separator);
        else if (!lists_edges(&columns))
            read_node(rows, &columns, draft);
        /* Files that were joined repeat their header. */
        else if (strcmp(sg_rows_cell(rows, source), source_name) != 0 ||
                 strcmp(sg_rows_cell(rows, target), target_name) != 0)
            read_edge(rows, &columns, true, draft);
    }
}

bool sg_read_table(SgInput *input, SgDraft *draft, GError **error) {
    g_auto(SgRows) rows;
    sg_rows_begin(&rows, input, is_header);
    bool is_matrix = false;
    size_t header = find_header(&rows, &is_matrix);
    if (header == 0) {
        read_plain_list(&rows, draft);
        return sg_lines_end(&rows.lines, error);
    }
    sg_rows_rewind(&rows, false);
    while (sg_rows_next(&rows) && rows.line < header)
        continue;
    (is_matrix ? read_matrix : read_below_header)(&rows, draft);
    return sg_lines_end(&rows.lines, error);
}
