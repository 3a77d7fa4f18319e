#include "graph/data/user_data.h"

#include "base/strv.h"

SgDataFile *sg_data_file_new(const char *name, size_t row_count) {
    SgDataFile *file = g_atomic_rc_box_new(SgDataFile);
    *file = (SgDataFile){
        .name = g_strdup(name),
        .table = sg_table_new(row_count),
        .measures = g_array_new(FALSE, FALSE, sizeof(SgMeasure)),
        .memory = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
    };
    sg_data_file_add(file, "url", SG_TEXT, SG_MEASURE_LABEL);
    sg_data_file_add(file, "rows", SG_INTEGER, SG_MEASURE_AMOUNT);
    return file;
}

SgDataFile *sg_data_file_ref(SgDataFile *file) {
    return g_atomic_rc_box_acquire(file);
}

static void file_clear(void *data) {
    SgDataFile *file = data;
    g_free(file->name);
    sg_table_free(file->table);
    g_array_unref(file->measures);
    g_ptr_array_unref(file->memory);
    g_strfreev(file->remarks);
}

void sg_data_file_unref(SgDataFile *file) {
    if (file)
        g_atomic_rc_box_release_full(file, file_clear);
}

SgCell *sg_data_file_add(SgDataFile *file, const char *name, SgType type, SgMeasure measure) {
    g_array_append_val(file->measures, measure);
    return sg_table_add(file->table, name, type);
}

size_t sg_data_find_column(const SgDataFile *file, const char *name) {
    for (size_t i = SG_DATA_FIRST_COLUMN; i < file->measures->len; i++)
        if (g_str_equal(sg_table_at(file->table, i)->name, name))
            return i;
    return 0;
}

SgUserData *sg_user_data_new(void) {
    SgUserData *data = g_new0(SgUserData, 1);
    data->files = g_ptr_array_new_with_free_func((GDestroyNotify)sg_data_file_unref);
    return data;
}

void sg_user_data_free(SgUserData *data) {
    if (!data)
        return;
    g_ptr_array_unref(data->files);
    g_free(data->weight);
    g_free(data);
}

static bool replaces(const SgDataFile *newer, const SgDataFile *older) {
    for (size_t i = SG_DATA_FIRST_COLUMN; i < newer->measures->len; i++)
        if (sg_measure_adds_up(sg_data_measure(newer, i)) &&
            sg_data_find_column(older, sg_table_at(newer->table, i)->name))
            return true;
    return g_str_equal(newer->name, older->name);
}

static bool is_replaced(const SgDataFile *file, const SgUserData *given) {
    for (size_t i = 0; given && i < given->files->len; i++)
        if (replaces(sg_user_data_at(given, i), file))
            return true;
    return false;
}

SgUserData *sg_user_data_merge(const SgUserData *kept, const SgUserData *given) {
    if (!kept && !given)
        return NULL;
    SgUserData *data = sg_user_data_new();
    for (size_t i = 0; kept && i < kept->files->len; i++)
        if (!is_replaced(sg_user_data_at(kept, i), given))
            g_ptr_array_add(data->files, sg_data_file_ref(sg_user_data_at(kept, i)));
    for (size_t i = 0; given && i < given->files->len; i++)
        g_ptr_array_add(data->files, sg_data_file_ref(sg_user_data_at(given, i)));
    const char *weight = given && given->weight ? given->weight : kept ? kept->weight : NULL;
    if (weight && sg_user_data_measure(data, weight) != SG_MEASURE_COUNT)
        data->weight = g_strdup(weight);
    return data;
}

char **sg_user_data_columns(const SgUserData *data) {
    char **names = g_new0(char *, 1);
    for (size_t i = 0; i < data->files->len; i++) {
        const SgTable *table = sg_user_data_at(data, i)->table;
        for (size_t column = SG_DATA_FIRST_COLUMN; column < table->columns->len; column++)
            if (!g_strv_contains((const char *const *)names, sg_table_at(table, column)->name))
                sg_strv_take(&names, g_strdup(sg_table_at(table, column)->name));
    }
    return names;
}

SgMeasure sg_user_data_measure(const SgUserData *data, const char *column) {
    for (size_t i = 0; i < data->files->len; i++) {
        size_t index = sg_data_find_column(sg_user_data_at(data, i), column);
        if (index)
            return sg_data_measure(sg_user_data_at(data, i), index);
    }
    return SG_MEASURE_COUNT;
}

static size_t count_words(const char *name) {
    size_t count = 1;
    for (; *name; name++)
        count += *name == '_';
    return count;
}

/* The name of fewest words wins, as "sessions" does over "engaged_sessions"; then the first. */
const char *sg_user_data_find(const SgUserData *data, SgMeasure first, SgMeasure last) {
    const char *best = NULL;
    for (SgMeasure measure = first; measure <= last && !best; measure++) {
        for (size_t i = 0; i < data->files->len; i++) {
            const SgDataFile *file = sg_user_data_at(data, i);
            for (size_t column = SG_DATA_FIRST_COLUMN; column < file->measures->len; column++) {
                const char *name = sg_table_at(file->table, column)->name;
                if (sg_data_measure(file, column) == measure &&
                    (!best || count_words(name) < count_words(best)))
                    best = name;
            }
        }
    }
    return best;
}
