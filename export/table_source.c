#include "export/table_source.h"

static SgTable *borrow(const void *table, size_t first G_GNUC_UNUSED, size_t count) {
    return sg_table_borrow(table, NULL, count, NULL);
}

SgTableSource sg_table_source_of(const SgTable *table) {
    return (SgTableSource){table->row_count, SIZE_MAX, borrow, table};
}

size_t sg_table_source_part_count(const SgTableSource *source) {
    return source->row_count > 0 ? (source->row_count - 1) / source->rows_per_part + 1 : 1;
}

SgTable *sg_table_source_part(const SgTableSource *source, size_t index) {
    size_t first = index * source->rows_per_part;
    return source->make(source->data, first, MIN(source->row_count - first, source->rows_per_part));
}
