#include "graph/store/user_data.h"

#include "graph/store/format.h"

enum { MAX_FILES = 10000, MAX_COLUMNS = 1000 };

static const char *const type_names[] = {[SG_INTEGER] = "integer",
                                         [SG_REAL] = "real",
                                         [SG_BOOLEAN] = "boolean",
                                         [SG_TEXT] = "text",
                                         NULL};

/* How a column is described. */
typedef struct {
    const char *name;
    const char *type;
    const char *measure;
} Heading;

/* A dataset or root attribute of the file with that number. */
typedef struct {
    char text[64];
} Name;

static Name dataset(size_t file, const char *member) {
    Name name;
    g_snprintf(name.text, sizeof name.text, "/data/%zu/%s", file, member);
    return name;
}

static Name column_dataset(size_t file, size_t column) {
    Name name;
    g_snprintf(name.text, sizeof name.text, "/data/%zu/columns/%zu", file, column);
    return name;
}

static Name attribute(size_t file, const char *member) {
    Name name;
    g_snprintf(name.text, sizeof name.text, "data_%zu_%s", file, member);
    return name;
}

/* Reads or writes; `memory` is NULL for the latter. */
static void transfer_texts(SgH5 *h5, Name name, size_t offset, SgRecords records,
                           GPtrArray *memory) {
    const SgField fields[] = {{name.text, offset, sizeof(char *), .is_text = true}, {0}};
    if (memory)
        sg_fields_read(h5, fields, records, memory);
    else
        sg_fields_write(h5, fields, records);
}

static void transfer_headings(SgH5 *h5, size_t number, SgRecords headings, GPtrArray *memory) {
    transfer_texts(h5, dataset(number, "names"), offsetof(Heading, name), headings, memory);
    transfer_texts(h5, dataset(number, "types"), offsetof(Heading, type), headings, memory);
    transfer_texts(h5, dataset(number, "measures"), offsetof(Heading, measure), headings, memory);
}

static hid_t type_of_numbers(SgType type) {
    return type == SG_REAL ? H5T_NATIVE_DOUBLE : H5T_NATIVE_INT64;
}

static void write_column(SgH5 *h5, Name name, const SgColumn *column, size_t row_count) {
    if (column->type != SG_TEXT) {
        sg_h5_write(h5, name.text, type_of_numbers(column->type), column->cells, row_count, 0);
        return;
    }
    g_autofree const char **texts = g_new(const char *, row_count + 1);
    for (size_t row = 0; row < row_count; row++)
        texts[row] = column->cells[row].text ? column->cells[row].text : "";
    transfer_texts(h5, name, 0, (SgRecords){(void *)texts, row_count, sizeof *texts}, NULL);
}

static void set_number(SgH5 *h5, const char *name, size_t number) {
    sg_h5_set_numbers(h5, "/", name, &(int64_t){(int64_t)number}, 1);
}

static void write_file(SgH5 *h5, size_t number, const SgDataFile *file) {
    size_t count = file->measures->len;
    g_autofree Heading *headings = g_new(Heading, count);
    for (size_t i = 0; i < count; i++) {
        const SgColumn *column = sg_table_at(file->table, i);
        headings[i] = (Heading){column->name, type_names[column->type],
                                sg_measure_names[sg_data_measure(file, i)]};
        write_column(h5, column_dataset(number, i), column, file->table->row_count);
    }
    transfer_headings(h5, number, (SgRecords){headings, count, sizeof *headings}, NULL);
    sg_h5_set_text(h5, "/", attribute(number, "name").text, file->name);
    set_number(h5, attribute(number, "column_count").text, count);
}

void sg_store_write_user_data(SgH5 *file, const SgUserData *data) {
    set_number(file, "data_count", data->files->len);
    sg_h5_set_text(file, "/", "data_weight", data->weight ? data->weight : "");
    for (size_t i = 0; i < data->files->len; i++)
        write_file(file, i, sg_user_data_at(data, i));
}

static size_t get_count(SgH5 *h5, const char *name, int64_t least, int64_t most) {
    int64_t count = sg_h5_get_number(h5, name);
    h5->failed |= count < least || count > most;
    return h5->failed ? 0 : (size_t)count;
}

static unsigned index_among(SgH5 *h5, const char *const *names, const char *name) {
    for (unsigned i = 0; names[i]; i++)
        if (g_str_equal(names[i], name))
            return i;
    h5->failed = true;
    return 0;
}

static void read_column(SgH5 *h5, Name name, SgDataFile *file, size_t index) {
    const SgColumn *column = sg_table_at(file->table, index);
    size_t row_count = file->table->row_count;
    if (column->type == SG_TEXT) {
        transfer_texts(h5, name, 0, (SgRecords){column->cells, row_count, sizeof(SgCell)},
                       file->memory);
        for (size_t row = 0; !h5->failed && index != SG_DATA_URL && row < row_count; row++)
            if (!*column->cells[row].text)
                column->cells[row].text = NULL;
        return;
    }
    size_t count;
    g_autofree SgCell *cells = sg_h5_read(h5, name.text, type_of_numbers(column->type), &count);
    h5->failed |= count != row_count;
    if (!h5->failed)
        memcpy(column->cells, cells, count * sizeof *cells);
}

/* The column of row counts gives the length of the others. */
static SgDataFile *read_empty_file(SgH5 *h5, size_t number) {
    size_t count;
    g_autofree int64_t *rows =
        sg_h5_read(h5, column_dataset(number, SG_DATA_ROWS).text, H5T_NATIVE_INT64, &count);
    for (size_t row = 0; row < count; row++)
        h5->failed |= rows[row] < 0 || rows[row] > UINT32_MAX;
    g_autofree char *name = sg_h5_get_text(h5, attribute(number, "name").text);
    return sg_data_file_new(name, count);
}

static SgDataFile *read_file(SgH5 *h5, size_t number) {
    SgDataFile *file = read_empty_file(h5, number);
    size_t count = get_count(h5, attribute(number, "column_count").text, SG_DATA_FIRST_COLUMN + 1,
                             MAX_COLUMNS);
    g_autofree Heading *headings = g_new0(Heading, count + 1);
    transfer_headings(h5, number, (SgRecords){headings, count, sizeof *headings}, file->memory);
    for (size_t i = 0; i < count && !h5->failed; i++) {
        if (i >= SG_DATA_FIRST_COLUMN) {
            SgType type = index_among(h5, type_names, headings[i].type);
            SgMeasure measure = index_among(h5, sg_measure_names, headings[i].measure);
            sg_data_file_add(file, headings[i].name, type,
                             type == SG_TEXT ? SG_MEASURE_LABEL : measure);
        }
        read_column(h5, column_dataset(number, i), file, i);
    }
    return file;
}

SgUserData *sg_store_read_user_data(SgH5 *file) {
    if (file->failed || H5Aexists(file->id, "data_count") <= 0)
        return NULL;
    SgUserData *data = sg_user_data_new();
    size_t count = get_count(file, "data_count", 0, MAX_FILES);
    for (size_t i = 0; i < count && !file->failed; i++)
        g_ptr_array_add(data->files, read_file(file, i));
    data->weight = sg_h5_get_text(file, "data_weight");
    if (data->weight && !*data->weight)
        g_clear_pointer(&data->weight, g_free);
    return data;
}
