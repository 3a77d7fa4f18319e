#include "api/analysis/extracted_columns.h"

#include "api/analysis/page_columns.h"
#include "base/error.h"
#include "base/parallel.h"
#include "base/strv.h"
#include "graph/responses.h"
#include "page/extraction.h"

typedef struct {
    SgAnalysis *analysis;
    GPtrArray *extractors; /* One for each worker. */
    SgCell **columns;
    GMutex lock; /* Of the table's texts. */
} Extraction;

static void extract_from_page(uint32_t url, const SgHtmlSource *source, SgHtmlParser *parser,
                              unsigned worker, void *data) {
    Extraction *extraction = data;
    SgAnalysis *analysis = extraction->analysis;
    SgExtractor *extractor = extraction->extractors->pdata[worker];
    if (source->length == 0 || !sg_extractor_open(extractor, parser, source))
        return;
    for (size_t i = 0; analysis->options.extractions[i]; i++) {
        SgCell *cell = &extraction->columns[i][analysis->view->rows[url]];
        SgExtracted value = sg_extractor_value(extractor, i);
        SgExtractedType type = sg_extractor_type(extractor, i);
        if (type == SG_EXTRACTED_NUMBER) {
            cell->real = value.number;
        } else if (type == SG_EXTRACTED_BOOLEAN) {
            cell->integer = value.number == 1;
        } else if (value.text) {
            g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&extraction->lock);
            cell->text = sg_table_keep(analysis->pages, value.text);
        }
    }
}

static bool add_columns(Extraction *extraction, GError **error) {
    static const SgType types[] = {[SG_EXTRACTED_TEXT] = SG_TEXT,
                                   [SG_EXTRACTED_NUMBER] = SG_REAL,
                                   [SG_EXTRACTED_BOOLEAN] = SG_BOOLEAN};
    SgAnalysis *analysis = extraction->analysis;
    const SgExtractor *extractor = extraction->extractors->pdata[0];
    for (size_t i = 0; analysis->options.extractions[i]; i++) {
        const char *name = sg_extractor_name(extractor, i);
        if (sg_is_column_name_taken(analysis, name))
            return sg_fail_usage(
                error, "`extract`: there is a column %s already; choose another name", name);
        sg_strv_take(&analysis->extracted_columns, g_strdup(name));
        extraction->columns[i] = sg_table_add(analysis->pages, analysis->extracted_columns[i],
                                              types[sg_extractor_type(extractor, i)]);
    }
    return true;
}

bool sg_add_extracted_columns(SgAnalysis *analysis, GError **error) {
    char **definitions = analysis->options.extractions;
    if (!definitions)
        return true;
    g_autoptr(GPtrArray) extractors =
        g_ptr_array_new_with_free_func((GDestroyNotify)sg_extractor_free);
    while (extractors->len < sg_thread_count(analysis->options.threads)) {
        SgExtractor *extractor = sg_extractor_new(definitions, error);
        if (!extractor)
            return false;
        g_ptr_array_add(extractors, extractor);
    }
    g_autofree SgCell **columns = g_new0(SgCell *, g_strv_length(definitions));
    Extraction extraction = {analysis, extractors, .columns = columns};
    if (!add_columns(&extraction, error))
        return false;
    const SgView *view = analysis->view;
    g_autofree uint32_t *pages = g_new(uint32_t, (size_t)view->row_count + 1);
    size_t count = 0;
    for (uint32_t row = 0; !view->groups && row < view->row_count; row++)
        if (view->urls[row] < sg_site_page_count(analysis->site))
            pages[count++] = view->urls[row];
    g_mutex_init(&extraction.lock);
    bool is_read = sg_site_visit_sources(analysis->site, pages, count, analysis->options.threads,
                                         extract_from_page, &extraction, error);
    g_mutex_clear(&extraction.lock);
    return is_read;
}
