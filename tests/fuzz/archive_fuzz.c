/* Any bytes as a WARC or WebBase file, plain or gzipped, or as a WACZ file, all the way to a site.
 */
#include "crawl/archive/archive.h"
#include "crawl/archive/wacz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    g_autoptr(SgInput) input = sg_input_new(fmemopen((void *)data, size, "r"), "input");
    const SgArchiveFormat *format = sg_archive_format(input);
    if (!format && data[0] != 'P')
        return 0;
    SgImportOptions options = {.threads = 1};
    g_autoptr(SgArchive) archive = sg_archive_new(&options, g_get_tmp_dir(), NULL);
    g_assert_nonnull(archive);
    if (format)
        g_assert_true(sg_archive_read(archive, input, format, NULL));
    else if (!sg_wacz_read(archive, input, NULL))
        return 0;
    g_autoptr(GError) error = NULL;
    g_autoptr(SgSite) site = sg_archive_finish(archive, "input", &error);
    g_assert_true(site ? site->graph->node_count > 0 : error != NULL);
    for (uint32_t url = 0; site && url < site->url_count; url++)
        g_assert_true(g_utf8_validate(site->urls[url].url, -1, NULL));
    return 0;
}
