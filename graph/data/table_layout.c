#include "graph/data/table_layout.h"

#include "graph/readers/cells.h"
#include "page/url/url.h"

enum { SAMPLE_ROWS = 2000 };

static size_t sample_step(const SgUrlTable *table) {
    return table->row_count / SAMPLE_ROWS + 1;
}

static SgColumnLayout *column_at(const SgTableLayout *layout, size_t column) {
    return &g_array_index(layout->columns, SgColumnLayout, column);
}

char *sg_host_in_cell(const char *cell) {
    SgCellKind kind = sg_cell_kind(cell);
    if (kind != SG_CELL_URL && kind != SG_CELL_HOST)
        return sg_is_address_kind(kind) ? g_strdup("") : NULL;
    const char *host = kind == SG_CELL_URL ? strstr(cell, "://") + strlen("://") : cell;
    g_autofree char *lower = g_ascii_strdown(host, (gssize)strcspn(host, "/?#"));
    return g_strdup(sg_without_www(lower));
}

/* How a column's sample looks as one of the site's URLs. */
typedef struct {
    size_t addresses;
    size_t on_main_host;
    size_t different; /* Among those on the main host. Text such as "text/html" has few. */
    char *main_host;
    bool is_named_as_referrer;
    bool is_named_as_page;
    bool is_named_as_target;
} AddressStats;

static void address_stats_clear(void *stats) {
    g_free(((AddressStats *)stats)->main_host);
}

static AddressStats address_stats(const SgUrlTable *table, size_t column, const char *name) {
    AddressStats stats = {
        .is_named_as_referrer =
            g_regex_match_simple("refer|source|linking|from|verweis|origin", name, 0, 0),
        .is_named_as_page = g_regex_match_simple("url|page|path|address|target", name, 0, 0),
        .is_named_as_target = g_regex_match_simple("target|destination|ziel", name, 0, 0),
    };
    g_autoptr(GHashTable) hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) cells = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 0; row < table->row_count; row += sample_step(table)) {
        const char *cell = sg_url_table_cell(table, row, column);
        char *host = sg_host_in_cell(cell);
        if (!host)
            continue;
        size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(hosts, host)) + 1;
        if (count > stats.on_main_host && g_strcmp0(host, stats.main_host) != 0) {
            g_free(stats.main_host);
            stats.main_host = g_strdup(host);
        }
        stats.on_main_host = MAX(stats.on_main_host, count);
        stats.addresses++;
        /* A column of the site's name, as analytics services add, has no path. */
        if (strchr(cell, '/') || sg_cell_kind(cell) == SG_CELL_RELATIVE_PATH)
            g_hash_table_add(cells, (char *)cell);
        g_hash_table_replace(hosts, host, GSIZE_TO_POINTER(count));
    }
    stats.different = g_hash_table_size(cells);
    return stats;
}

/* The site's URLs fill their column and share a host. Those of linking pages do not. */
static bool is_likelier(const AddressStats *a, const AddressStats *b) {
    if ((a->different > 0) != (b->different > 0))
        return a->different > 0;
    if (a->on_main_host > 2 * b->on_main_host || b->on_main_host > 2 * a->on_main_host)
        return a->on_main_host > b->on_main_host;
    if (a->is_named_as_referrer != b->is_named_as_referrer)
        return b->is_named_as_referrer;
    if (a->is_named_as_target != b->is_named_as_target)
        return a->is_named_as_target;
    if (a->is_named_as_page != b->is_named_as_page)
        return a->is_named_as_page;
    return a->different > b->different + b->different / 10;
}

/* A report of visits may name the page that each came from, and is still no list of links. The
 * "traffic" in such a list is an estimate for the linking page. */
static bool counts_visits(const SgTableLayout *layout) {
    for (size_t i = 0; i < layout->columns->len; i++) {
        const char *name = column_at(layout, i)->name;
        if (sg_measure_of(name) <= SG_MEASURE_USERS && !strstr(name, "traffic"))
            return true;
    }
    return false;
}

static bool are_linking_pages(const AddressStats *column, const AddressStats *own) {
    return (column->is_named_as_referrer ||
            (column->is_named_as_page && own->is_named_as_target)) &&
           column->different > 0 && *column->main_host &&
           10 * column->addresses >= 9 * own->addresses &&
           g_strcmp0(column->main_host, own->main_host) != 0;
}

static bool are_hosts(const AddressStats *column, const char *name) {
    return column->addresses > 0 && column->different == 0 &&
           g_regex_match_simple("host|hôte", name, 0, 0);
}

static void find_address_columns(const SgUrlTable *table, SgTableLayout *layout) {
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(AddressStats));
    g_array_set_clear_func(all, address_stats_clear);
    for (size_t column = 0; column < table->column_count; column++) {
        AddressStats stats = address_stats(table, column, column_at(layout, column)->name);
        g_array_append_val(all, stats);
        if (is_likelier(&stats, &g_array_index(all, AddressStats, layout->url_column)))
            layout->url_column = column;
    }
    const AddressStats *own = &g_array_index(all, AddressStats, layout->url_column);
    bool may_be_links = !counts_visits(layout);
    for (size_t column = all->len; column-- > 0;) {
        const AddressStats *other = &g_array_index(all, AddressStats, column);
        if (may_be_links && are_linking_pages(other, own))
            layout->referrer_column = column;
        if (other != own && are_hosts(other, column_at(layout, column)->name))
            layout->host_column = column;
    }
}

/* Counts by SgDecimalMark. */
typedef struct {
    size_t of[SG_MARK_COMMA + 1];
} MarkVotes;

static SgDecimalMark winner(const MarkVotes *votes) {
    if (votes->of[SG_MARK_POINT] == votes->of[SG_MARK_COMMA])
        return SG_MARK_UNKNOWN;
    return votes->of[SG_MARK_POINT] > votes->of[SG_MARK_COMMA] ? SG_MARK_POINT : SG_MARK_COMMA;
}

/* Rows without a URL are totals, or belong to another table of the file. */
static void classify(const SgUrlTable *table, const SgTableLayout *layout, size_t index) {
    SgColumnLayout *column = column_at(layout, index);
    size_t numbers = 0, texts = 0, rates = 0;
    MarkVotes votes = {0};
    for (size_t row = 0; row < table->row_count; row += sample_step(table)) {
        const char *cell = sg_url_table_cell(table, row, index);
        SgNumber number;
        if (sg_is_missing_value(cell) ||
            !sg_is_address_kind(sg_cell_kind(sg_url_table_cell(table, row, layout->url_column))))
            continue;
        if (!sg_read_number(cell, SG_MARK_UNKNOWN, &number)) {
            texts++;
            continue;
        }
        numbers++;
        rates += number.is_percentage || number.is_duration;
        votes.of[number.mark]++;
    }
    SgMeasure named = sg_measure_of(column->name);
    bool is_known_count = named < SG_MEASURE_AMOUNT;
    column->is_number = is_known_count ? numbers >= texts : numbers > 0 && numbers >= 4 * texts;
    column->mark = winner(&votes);
    column->measure = !column->is_number    ? SG_MEASURE_LABEL
                      : 2 * rates > numbers ? SG_MEASURE_AVERAGE
                                            : named;
}

/* Search Console has the same four columns in every language. */
static void recognize_search_console(const SgTableLayout *layout) {
    static const SgMeasure measures[] = {SG_MEASURE_CLICKS, SG_MEASURE_IMPRESSIONS,
                                         SG_MEASURE_AVERAGE, SG_MEASURE_AVERAGE};
    if (layout->columns->len != 1 + G_N_ELEMENTS(measures) || layout->url_column != 0)
        return;
    bool has_ctr = g_str_equal(column_at(layout, 3)->name, "ctr");
    bool is_like = column_at(layout, 3)->measure == SG_MEASURE_AVERAGE &&
                   column_at(layout, 1)->measure == SG_MEASURE_CLICKS;
    if ((!has_ctr && !is_like) || column_at(layout, 2)->measure == SG_MEASURE_CLICKS ||
        column_at(layout, 1)->measure == SG_MEASURE_IMPRESSIONS)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        SgColumnLayout *column = column_at(layout, i + 1);
        bool is_position = i == 3 && (column->mark || column->measure != SG_MEASURE_AMOUNT);
        if (column->is_number && (i < 3 || (is_position && column->measure > SG_MEASURE_USERS)))
            column->measure = measures[i];
    }
}

/* A column of "1.234" and "650" alone shows no decimal mark. Counts have no fraction; the others
 * follow the rest of the file, or the custom that goes with its separator. */
static void settle_marks(const SgUrlTable *table, const SgTableLayout *layout) {
    MarkVotes votes = {0};
    for (size_t i = 0; i < layout->columns->len; i++)
        votes.of[column_at(layout, i)->mark] += column_at(layout, i)->is_number;
    SgDecimalMark usual = winner(&votes);
    if (!usual)
        usual = table->separator == ';' ? SG_MARK_COMMA : SG_MARK_POINT;
    for (size_t i = 0; i < layout->columns->len; i++) {
        SgColumnLayout *column = column_at(layout, i);
        if (!column->mark && column->measure >= SG_MEASURE_AMOUNT)
            column->mark = usual;
    }
}

static void column_clear(void *column) {
    g_free(((SgColumnLayout *)column)->name);
}

static GArray *named_columns(const SgUrlTable *table) {
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(SgColumnLayout));
    g_array_set_clear_func(columns, column_clear);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < table->column_count; i++) {
        g_autofree char *plain =
            sg_snake_case(i < table->header->len ? table->header->pdata[i] : "");
        char *name = *plain ? g_strdup(plain) : g_strdup_printf("column_%zu", i + 1);
        for (unsigned count = 2; g_hash_table_contains(taken, name); count++) {
            g_free(name);
            name = g_strdup_printf("%s_%u", *plain ? plain : "column", count);
        }
        g_hash_table_add(taken, name);
        g_array_append_vals(columns, &(SgColumnLayout){.name = name}, 1);
    }
    return columns;
}

/* Such as the "Grand total" that an analytics service writes past the end of its header. */
static bool is_stray(const SgUrlTable *table, const SgTableLayout *layout, size_t column) {
    bool has_name = column < table->header->len && *(char *)table->header->pdata[column];
    return !has_name && table->header->len > 0 &&
           (!column_at(layout, column)->is_number || column >= table->header->len);
}

SgTableLayout sg_table_layout(const SgUrlTable *table) {
    SgTableLayout layout = {
        .host_column = SIZE_MAX, .referrer_column = SIZE_MAX, .columns = named_columns(table)};
    find_address_columns(table, &layout);
    for (size_t i = 0; i < table->column_count; i++)
        if (i != layout.url_column)
            classify(table, &layout, i);
    recognize_search_console(&layout);
    settle_marks(table, &layout);
    for (size_t i = 0; i < table->column_count; i++)
        if (i == layout.url_column || i == layout.host_column || is_stray(table, &layout, i))
            g_clear_pointer(&column_at(&layout, i)->name, g_free);
    return layout;
}

void sg_table_layout_clear(SgTableLayout *layout) {
    g_array_unref(layout->columns);
}
