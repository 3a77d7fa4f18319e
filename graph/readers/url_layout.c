/* URLs may contain commas, semicolons and spaces. So a character separates cells only if the file
 * shows that it does; otherwise each line is one cell. */
#include "graph/readers/url_layout.h"

#include "graph/readers/cells.h"
#include "graph/readers/columns.h"
#include "graph/readers/stacked_header.h"

#include <string.h>

/* How one separator splits the first rows. */
typedef struct {
    SgUrlLayout layout;
    size_t header_width;
    unsigned rows;       /* Those with a URL. The counts below are among these. */
    unsigned split;      /* Into several cells. */
    unsigned certain;    /* The line cannot be one address. */
    unsigned cut_urls;   /* Its last cell looks like the end of a URL. */
    unsigned with_words; /* A cell may be a word of a file's name. */
} SeparatorStats;

static bool has_cell(const SgRows *rows, bool (*is_wanted)(SgCellKind kind)) {
    for (size_t column = 0; column < rows->count; column++)
        if (is_wanted(sg_cell_kind(sg_rows_cell(rows, column))))
            return true;
    return false;
}

static bool is_number(SgCellKind kind) {
    return kind == SG_CELL_NUMBER;
}

static bool is_words(SgCellKind kind) {
    return kind == SG_CELL_TEXT || kind == SG_CELL_RELATIVE_PATH;
}

static bool is_absolute_address(SgCellKind kind) {
    return kind >= SG_CELL_HOST;
}

/* A heading such as "Source/Medium" passes for a relative path; a file's name does not. */
static bool has_address(const SgRows *rows) {
    if (has_cell(rows, is_absolute_address))
        return true;
    for (size_t column = 0; column < rows->count; column++) {
        const char *cell = sg_rows_cell(rows, column);
        if (sg_cell_kind(cell) == SG_CELL_RELATIVE_PATH &&
            (strchr(cell, '.') || !g_ascii_isupper(*cell)))
            return true;
    }
    return false;
}

/* As in /news,12,iron.html, /map?at=1,2&zoom=3, /wiki/Paris,_Texas and /7,a-long-title. */
static bool looks_like_end_of_url(const char *cell) {
    return g_regex_match_simple("^(?!/|https?:)\\S*(\\.(s?html?|php|aspx?)|[=&?]\\S*|/)$|^_|"
                                "^[a-z]+(-[a-z0-9]+){2,}$",
                                cell, G_REGEX_RAW, 0);
}

static void count_row(const SgRows *rows, SeparatorStats *stats) {
    stats->rows++;
    if (rows->cell_count < 2)
        return;
    const char *first = sg_rows_cell(rows, 0);
    const char *last = sg_rows_cell(rows, rows->cell_count - 1);
    SgCellKind kind = sg_cell_kind(last);
    bool is_certain = rows->has_quotes || !sg_is_address_kind(sg_cell_kind(first)) ||
                      g_str_has_suffix(first, ".html") || kind >= SG_CELL_PATH ||
                      strchr(last, ' ') || (kind == SG_CELL_NUMBER && rows->cell_count > 2);
    stats->split++;
    stats->certain += is_certain;
    stats->cut_urls += !is_certain && looks_like_end_of_url(last);
    stats->with_words += has_cell(rows, is_words);
}

/* Of the rows above the first address, the header is the widest that has no number. */
static void consider_header(const SgRows *rows, SeparatorStats *stats) {
    SgColumns columns = sg_columns_of_header(rows);
    bool is_known = sg_has_column(&columns, SG_COLUMN_URL) ||
                    sg_has_column(&columns, SG_COLUMN_ADDRESS) ||
                    sg_has_column(&columns, SG_COLUMN_SOURCE);
    if (is_known ? rows->count >= stats->header_width
                 : rows->count > stats->header_width && !has_cell(rows, is_number)) {
        stats->layout.header_line = rows->line;
        stats->header_width = rows->count;
    }
}

static SeparatorStats try_separator(SgRows *rows, char separator) {
    SeparatorStats stats = {0};
    size_t width = 0;
    rows->separator = separator;
    for (sg_rows_rewind(rows, true); sg_rows_next(rows);) {
        if (has_address(rows)) {
            width = stats.rows == 0 ? rows->count : MIN(width, rows->count);
            count_row(rows, &stats);
        } else if (stats.rows == 0) {
            consider_header(rows, &stats);
        }
    }
    stats.layout.first_line = stats.layout.header_line + 1;
    if (stats.header_width < width) /* It is a title. */
        stats.layout.header_line = stats.header_width = 0;
    return stats;
}

typedef enum { UNFIT, LIKELY, SHOWN_BY_HEADER } Fit;

static Fit fit_of(const SeparatorStats *stats, char separator) {
    if (2 * stats->split <= stats->rows)
        return UNFIT;
    if (separator == ' ')
        return stats->with_words == 0 && stats->split == stats->rows && stats->rows > 1 ? LIKELY
                                                                                        : UNFIT;
    if (stats->header_width > 1)
        return SHOWN_BY_HEADER;
    bool is_regular =
        stats->rows > 1 && stats->split == stats->rows && 2 * stats->cut_urls < stats->rows;
    return separator == '\t' || 2 * stats->certain > stats->rows || is_regular ? LIKELY : UNFIT;
}

/* The rarer character wins a tie. No URL contains a tab, so a tab also stands for unsplit lines. */
static char find_separator(SgRows *rows) {
    char best = '\t';
    Fit best_fit = UNFIT;
    for (const char *candidate = "\t;,| "; *candidate; candidate++) {
        SeparatorStats stats = try_separator(rows, *candidate);
        if (fit_of(&stats, *candidate) > best_fit) {
            best_fit = fit_of(&stats, *candidate);
            best = *candidate;
        }
    }
    return best;
}

/* The first column with an address in the first row that has one, or SIZE_MAX. */
static size_t first_address_column(SgRows *rows) {
    for (sg_rows_rewind(rows, true); sg_rows_next(rows);)
        for (size_t column = 0; has_address(rows) && column < rows->count; column++)
            if (sg_is_address_kind(sg_cell_kind(sg_rows_cell(rows, column))))
                return column;
    return SIZE_MAX;
}

static void find_stacked_header(SgRows *rows, SgUrlLayout *layout) {
    size_t url_column = first_address_column(rows), line_above = 0;
    g_autoptr(GPtrArray) above = NULL;
    for (sg_rows_rewind(rows, true); sg_rows_next(rows) && !has_address(rows);) {
        g_autoptr(GPtrArray) row = sg_rows_copy(rows);
        GPtrArray *joined = above && rows->line == line_above + 1
                                ? sg_join_header_rows(above, row, url_column)
                                : NULL;
        if (joined && rows->line >= layout->header_line) {
            g_clear_pointer(&layout->joined_header, g_ptr_array_unref);
            *layout = (SgUrlLayout){rows->line, rows->line + 1, g_ptr_array_ref(joined)};
        }
        g_clear_pointer(&above, g_ptr_array_unref);
        above = joined ? joined : g_steal_pointer(&row);
        line_above = rows->line;
    }
}

SgUrlLayout sg_find_url_layout(SgRows *rows) {
    char stated = rows->separator;
    SgUrlLayout layout = try_separator(rows, stated ? stated : find_separator(rows)).layout;
    find_stacked_header(rows, &layout);
    return layout;
}
