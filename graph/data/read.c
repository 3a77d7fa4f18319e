#include "graph/data/read.h"

#include "base/error.h"
#include "graph/data/access_log.h"
#include "graph/data/table_file.h"
#include "graph/data/url_groups.h"
#include "graph/readers/file_types.h"
#include "graph/readers/zip.h"

static SgDataFile *read_text(SgInput *input, const char *name, GError **error) {
    sg_input_begin_text(input);
    g_autoptr(SgLogParser) log = sg_log_parser_new(input);
    if (log)
        return sg_data_of_access_log(input, log, name, error);
    g_autoptr(SgUrlTable) table = sg_url_table_read(input, error);
    return table ? sg_data_of_table(table, name, error) : NULL;
}

static size_t count_addresses(const SgDataFile *file) {
    size_t count = 0;
    for (size_t row = 0; file && row < file->table->row_count; row++)
        count += sg_is_data_address(sg_data_url(file, row));
    return count;
}

/* Search Console's export has a table each for queries, pages, countries and so on, with names in
 * the user's language. Some queries look like addresses, but few of them do. */
static bool is_better_member(const SgDataFile *member, const SgDataFile *best) {
    size_t count = count_addresses(member);
    if (count == 0 || 2 * count < member->table->row_count)
        return false;
    bool has_numbers = sg_data_measure(member, SG_DATA_FIRST_COLUMN) != SG_MEASURE_LABEL;
    return count > count_addresses(best) || (count == count_addresses(best) && has_numbers);
}

static SgDataFile *read_zip(SgInput *input, const char *name, GError **error) {
    g_autoptr(SgZip) zip = sg_zip_open(input, input->name);
    g_autoptr(SgDataFile) best = NULL;
    for (;;) {
        g_autoptr(SgInput) member = sg_zip_next(zip);
        if (!member)
            break;
        SgDataFile *file = read_text(member, name, NULL);
        if (is_better_member(file, best)) {
            sg_data_file_unref(best);
            best = file;
        } else {
            sg_data_file_unref(file);
        }
    }
    if (sg_zip_is_damaged(zip))
        sg_fail(error, "%s is truncated or damaged; copy or download it again", input->name);
    else if (!best)
        sg_fail(error,
                "%s is a spreadsheet, or a zip file without a CSV table of URLs; save the sheet "
                "of pages as CSV",
                input->name);
    else
        return g_steal_pointer(&best);
    return NULL;
}

SgDataFile *sg_data_of_input(SgInput *input, GError **error) {
    g_autofree char *name = g_path_get_basename(input->name);
    return (sg_input_starts_with(input, SG_ZIP_MAGIC) ? read_zip : read_text)(input, name, error);
}

SgDataFile *sg_data_file_read(const char *path, GError **error) {
    g_autoptr(SgInput) input = sg_input_open(path, error);
    return input ? sg_data_of_input(input, error) : NULL;
}
