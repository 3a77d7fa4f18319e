#include "viz/categories.h"

typedef char Digits[G_ASCII_DTOSTR_BUF_SIZE];

static const char *name_of(const SgColumn *column, size_t row, Digits digits) {
    if (sg_column_is_null(column, row))
        return "none";
    SgCell cell = column->cells[row];
    if (column->type == SG_TEXT)
        return *cell.text ? cell.text : "none";
    if (column->type == SG_BOOLEAN)
        return cell.integer ? "yes" : "no";
    return g_ascii_formatd(digits, sizeof(Digits), "%.15g", sg_column_number(column, row));
}

static int larger_first(const void *a, const void *b) {
    const SgCategory *left = a;
    const SgCategory *right = b;
    if (left->weight != right->weight)
        return left->weight > right->weight ? -1 : 1;
    if (left->size != right->size)
        return left->size > right->size ? -1 : 1;
    return left->first_row < right->first_row ? -1 : 1;
}

/* Rows where `is_ignored` is true add no weight. It may be NULL. */
static SgCategories *rank_values(const SgColumn *column, size_t row_count,
                                 const SgCell *is_ignored) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    GArray *items = g_array_new(false, false, sizeof(SgCategory));
    uint32_t *of_row = g_new(uint32_t, row_count + 1);
    for (uint32_t row = 0; row < row_count; row++) {
        Digits digits;
        const char *name = name_of(column, row, digits);
        void *number = NULL;
        if (!g_hash_table_lookup_extended(numbers, name, NULL, &number)) {
            SgCategory added = {.name = g_strdup(name), .first_row = row};
            number = GUINT_TO_POINTER(items->len);
            g_hash_table_insert(numbers, added.name, number);
            g_array_append_val(items, added);
        }
        of_row[row] = GPOINTER_TO_UINT(number);
        SgCategory *category = &g_array_index(items, SgCategory, of_row[row]);
        category->size++;
        category->weight += !is_ignored || is_ignored[row].integer != 1;
    }

    g_array_sort(items, larger_first);
    g_autofree uint32_t *ranks = g_new0(uint32_t, items->len + 1);
    for (uint32_t rank = 0; rank < items->len; rank++)
        ranks[of_row[g_array_index(items, SgCategory, rank).first_row]] = rank;
    for (size_t row = 0; row < row_count; row++)
        of_row[row] = ranks[of_row[row]];

    SgCategories *categories = g_new(SgCategories, 1);
    *categories = (SgCategories){.count = items->len, .of_row = of_row};
    categories->items = (void *)g_array_free(items, false);
    return categories;
}

SgCategories *sg_categories_new(const SgColumn *column, size_t row_count) {
    return rank_values(column, row_count, NULL);
}

SgCategories *sg_categories_of(const SgTable *nodes, const SgColumn *column) {
    bool is_section = g_str_equal(column->name, "section");
    return rank_values(column, nodes->row_count,
                       is_section ? sg_table_cells(nodes, "generated") : NULL);
}

void sg_categories_free(SgCategories *categories) {
    if (!categories)
        return;
    for (uint32_t i = 0; i < categories->count; i++)
        g_free(categories->items[i].name);
    g_free(categories->items);
    g_free(categories->of_row);
    g_free(categories);
}
