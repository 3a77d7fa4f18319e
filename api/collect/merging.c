#include "api/collect/merging.h"

#include "base/error.h"
#include "base/scratch.h"
#include "graph/store/reader.h"
#include "graph/store/writer.h"
#include "page/strings.h"

static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : NAN;
}

static double coverage_of(const SgSite *site, const SgSite *reference) {
    g_autoptr(GHashTable) pages = g_hash_table_new(sg_string_hash, g_str_equal);
    for (uint32_t url = 0; url < sg_site_page_count(site); url++)
        g_hash_table_add(pages, (char *)site->urls[url].url);
    uint32_t covered = 0;
    for (uint32_t url = 0; url < sg_site_page_count(reference); url++)
        covered += g_hash_table_contains(pages, reference->urls[url].url) != 0;
    return ratio(covered, sg_site_page_count(reference));
}

/* Beside the output, as the system's temporary folder may be too small. */
static int open_scratch_file(const SgOutput *output, GError **error) {
    g_autofree char *folder = g_path_get_dirname(output->path);
    int fd = sg_scratch_file(folder);
    if (fd < 0)
        sg_fail_errno(error, "write", output->path);
    return fd;
}

static bool is_any_private(char **stores) {
    for (struct stat store; *stores; stores++)
        if (stat(*stores, &store) == 0 && sg_is_private(&store))
            return true;
    return false;
}

SgTable *sg_merge_stores(char **stores, const char *output_path, const char *reference_path,
                         const SgMergeOptions *options, GError **error) {
    unsigned threads = options->threads;
    g_autoptr(SgSite) reference =
        reference_path ? sg_store_open(reference_path, threads, error) : NULL;
    if (reference_path && !(reference && sg_site_urls(reference, error)))
        return NULL;
    g_autoptr(SgOutput) output = sg_output_open_as(output_path, is_any_private(stores), error);
    int scratch_fd = output ? open_scratch_file(output, error) : -1;
    SgMergeCounts counts;
    g_autoptr(SgSite) site =
        scratch_fd >= 0 ? sg_merge(stores, scratch_fd, options, &counts, error) : NULL;
    if (!site || !sg_store_write(site, NULL, output, threads, error) ||
        !sg_output_commit(output, error))
        return NULL;

    SgTable *table = sg_table_new(1);
    sg_table_add(table, "stores", SG_INTEGER)->integer = g_strv_length(stores);
    sg_table_add(table, "pages", SG_INTEGER)->integer = counts.pages;
    sg_table_add(table, "downloads", SG_INTEGER)->integer = counts.downloads;
    sg_table_add(table, "overlap", SG_REAL)->real =
        ratio(counts.downloads - counts.pages, counts.pages);
    sg_table_add(table, "coverage", SG_REAL)->real =
        reference ? coverage_of(site, reference) : ratio(counts.fetched, counts.seen);
    sg_table_add(table, "communication", SG_REAL)->real = ratio(counts.exchanged, counts.downloads);
    sg_table_add(table, "complete", SG_BOOLEAN)->integer = !site->info.incomplete;
    sg_table_add(table, "incomplete_reason", SG_TEXT)->text =
        sg_table_keep(table, site->info.incomplete);
    return table;
}
