#include "graph/readers/rows.h"

#include <string.h>

enum { MAX_ROW_LENGTH = 64 << 20, MAX_SAMPLED_LINES = 10000 };

/* The length of the white space at `text`, with the no-break spaces that come with pasted text. */
static size_t space_at(const char *text, const char *end) {
    if (end - text >= 2 && memcmp(text, "\u00A0", 2) == 0)
        return 2;
    return text < end && g_ascii_isspace(*text);
}

/* Narrows a cell to its text. False if it is no cell at all. */
static inline bool trim(const SgRows *rows, const char **from, const char **to) {
    const char *text = *from;
    const char *end = *to;
    for (size_t space; (space = space_at(text, end));)
        text += space;
    while (end > text &&
           (g_ascii_isspace(end[-1]) || (end - text >= 2 && space_at(end - 2, end) == 2)))
        end -= g_ascii_isspace(end[-1]) ? 1 : 2;
    bool is_arrow = end - text == 2 && memcmp(text, "->", 2) == 0;
    /* The apostrophe that keeps a spreadsheet from running a formula is no part of the text. */
    *from = text + (end - text >= 2 && text[0] == '\'' && strchr("=+-@", text[1]));
    *to = end;
    return rows->separator != ' ' || (text < end && !is_arrow);
}

static inline void add_cell(SgRows *rows, size_t start, bool is_empty) {
    if (rows->cell_count == rows->starts->len)
        g_array_set_size(rows->starts, 2 * rows->starts->len + 1);
    g_array_index(rows->starts, size_t, rows->cell_count++) = start;
    if (!is_empty)
        rows->count = rows->cell_count;
}

static void on_cell(void *bytes, size_t length, void *data) {
    SgRows *rows = data;
    const char *text = length ? bytes : "";
    const char *end = text + length;
    if (!trim(rows, &text, &end))
        return;
    add_cell(rows, rows->texts->len, text == end);
    g_string_append_c(g_string_append_len(rows->texts, text, end - text), '\0');
}

static void on_row(int ending, void *data) {
    (void)ending;
    ((SgRows *)data)->is_row_complete = true;
}

static bool is_comment_or_blank(const char *line) {
    line = sg_after_blanks(line);
    return !*line || *line == '#' || *line == '%' || strncmp(line, "// ", 3) == 0;
}

static bool next_line(SgRows *rows, size_t *number) {
    if (rows->next_sample < rows->sample->len) {
        g_string_assign(rows->lines.text, rows->sample->pdata[rows->next_sample]);
        *number = ++rows->next_sample;
        return true;
    }
    *number = rows->lines.number + 1;
    return !rows->is_sampling && sg_lines_next(&rows->lines);
}

/* networkx ends each line with a Python dictionary, of which only the weight matters. */
static void replace_dictionary_with_weight(GString *line) {
    static const char key[] = "'weight': ";
    size_t end = line->len;
    while (end > 0 && g_ascii_isspace(line->str[end - 1]))
        end--;
    char *dictionary = end > 0 && line->str[end - 1] == '}' ? strchr(line->str, '{') : NULL;
    if (!dictionary || dictionary == line->str || !strchr(" \t,;", dictionary[-1]) ||
        !strchr("'}", dictionary[1]))
        return;
    const char *weight = strstr(dictionary, key);
    weight = weight ? weight + strlen(key) : "1";
    size_t length = strcspn(weight, ",}");
    memmove(dictionary, weight, length);
    g_string_truncate(line, (size_t)(dictionary - line->str) + length);
}

static void parse_line(SgRows *rows, bool begins_row) {
    GString *line = rows->lines.text;
    replace_dictionary_with_weight(line);
    bool has_quote = strchr(line->str, '"');
    rows->has_quotes = has_quote || !begins_row;
    if (rows->separator == ' ') {
        char *comment = has_quote || !strchr(line->str, '#') ? NULL : strstr(line->str, " #");
        if (comment)
            g_string_truncate(line, (size_t)(comment - line->str));
        for (char *tab = line->str; (tab = strchr(tab, '\t'));)
            *tab = ' ';
    }
    g_string_append_c(line, '\n');
    csv_parse(&rows->parser, line->str, line->len, on_cell, on_row, rows);
}

static bool read_row(SgRows *rows) {
    g_string_truncate(rows->texts, 0);
    rows->count = rows->cell_count = 0;
    rows->is_row_complete = false;
    do {
        if (!next_line(rows, &rows->line))
            return false;
    } while (!rows->has_no_comments && is_comment_or_blank(rows->lines.text->str));
    parse_line(rows, true);
    for (size_t number, length = 0; !rows->is_row_complete; length += rows->lines.text->len) {
        if (length > MAX_ROW_LENGTH || !next_line(rows, &number))
            return !rows->is_sampling && sg_rows_fail(rows, "a quote opens here and never closes");
        parse_line(rows, false);
    }
    return true;
}

bool sg_rows_next(SgRows *rows) {
    while (!rows->lines.error && read_row(rows))
        if (rows->count > 0)
            return true;
    return false;
}

GPtrArray *sg_rows_copy(const SgRows *rows) {
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    for (size_t column = 0; column < rows->cell_count; column++)
        g_ptr_array_add(cells, g_strdup(sg_rows_cell(rows, column)));
    return cells;
}

bool sg_rows_equals_header(const SgRows *rows, const GPtrArray *header) {
    for (size_t column = 0; column < header->len; column++) {
        if (strcmp(sg_rows_cell(rows, column), header->pdata[column]) != 0)
            return false;
    }
    return header->len > 0;
}

void sg_rows_rewind(SgRows *rows, bool sample_only) {
    csv_fini(&rows->parser, NULL, NULL, NULL);
    csv_set_delim(&rows->parser, (unsigned char)rows->separator);
    rows->next_sample = 0;
    rows->is_sampling = sample_only;
}

/* The share of the first rows that the separator splits; 2 if it shows a header. */
static double separator_score(SgRows *rows, bool (*is_header)(const SgRows *rows)) {
    unsigned all = 0;
    unsigned split = 0;
    for (sg_rows_rewind(rows, true); sg_rows_next(rows); all++) {
        if (split < 3 && is_header(rows))
            return 2;
        split += rows->count >= 2;
    }
    return all ? (double)split / all : 0;
}

/* URLs contain commas and semicolons, and labels contain spaces. So the rarer character wins a tie,
 * and spaces separate only where nothing else splits most rows. */
static char find_separator(SgRows *rows, bool (*is_header)(const SgRows *rows)) {
    char best = ' ';
    double best_score = 0.49;
    for (const char *candidate = "\t;,|"; *candidate; candidate++) {
        rows->separator = *candidate;
        double share = separator_score(rows, is_header);
        if (share > best_score) {
            best_score = share;
            best = *candidate;
        }
    }
    rows->separator = ' ';
    bool spaces_separate_urls = best != '\t' && best_score < 2;
    for (sg_rows_rewind(rows, true); spaces_separate_urls && sg_rows_next(rows);) {
        const char *first = sg_rows_cell(rows, 0);
        const char *second = sg_rows_cell(rows, 1);
        spaces_separate_urls = (*second == '/' || g_str_has_prefix(second, "http")) && *first &&
                               first[strlen(first) - 1] != best;
    }
    return spaces_separate_urls ? ' ' : best;
}

void sg_rows_begin(SgRows *rows, SgInput *input, bool (*is_header)(const SgRows *rows)) {
    *rows = (SgRows){
        .lines = sg_lines_begin(input),
        .sample = g_ptr_array_new_with_free_func(g_free),
        .texts = g_string_new(NULL),
        .starts = g_array_new(FALSE, FALSE, sizeof(size_t)),
    };
    csv_init(&rows->parser, CSV_REPALL_NL); /* An empty line ends a row too. */
    csv_set_blk_size(&rows->parser, 1 << 16);
    char stated = '\0';
    for (unsigned filled = 0; filled < SG_SAMPLE_ROWS && rows->sample->len < MAX_SAMPLED_LINES &&
                              sg_lines_next(&rows->lines);) {
        const char *line = rows->lines.text->str;
        if (filled == 0 && strlen(line) == 5 && g_str_has_prefix(line, "sep=")) { /* Excel's. */
            stated = line[4];
            line = "";
        }
        g_ptr_array_add(rows->sample, g_strdup(line));
        filled += !is_comment_or_blank(line);
    }
    rows->separator = stated || !is_header ? stated : find_separator(rows, is_header);
}

void sg_rows_clear(SgRows *rows) {
    sg_lines_clear(&rows->lines);
    csv_free(&rows->parser);
    g_ptr_array_unref(rows->sample);
    g_string_free(rows->texts, TRUE);
    g_array_unref(rows->starts);
}
