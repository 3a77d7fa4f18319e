#include "graph/store/writer.h"

#include "base/error.h"
#include "graph/responses.h"
#include "graph/store/format.h"
#include "graph/store/table_writer.h"
#include "graph/store/user_data.h"

#include <errno.h>

enum { MOST_DENSE_NODES = 2048, COPY_BYTES = 1 << 20 };

static void set_number(SgH5 *file, const char *name, int64_t number) {
    sg_h5_set_numbers(file, "/", name, &number, 1);
}

static void write_attributes(SgH5 *file, const SgSite *site) {
    const SgSiteInfo *info = &site->info;
    sg_h5_set_text(file, "/", "format", SG_STORE_FORMAT);
    set_number(file, "format_version", SG_STORE_VERSION);
    sg_h5_set_text(file, "/", "generator", "sitegraph " SG_VERSION);
    sg_h5_set_text(file, "/", "start_url", info->start_url);
    sg_h5_set_text(file, "/", "name", info->name);
    sg_h5_set_text(file, "/", "time", info->time);
    sg_h5_set_text(file, "/", "settings", info->settings);
    set_number(file, "complete", !info->incomplete);
    sg_h5_set_text(file, "/", "incomplete_reason", info->incomplete ? info->incomplete : "");
    if (info->rendered)
        sg_h5_set_text(file, "/", "rendered", info->rendered);
    set_number(file, "orphan_count", info->orphan_count);
    set_number(file, "unreached_count", info->unreached_count);
    set_number(file, "classified", info->is_classified);
    set_number(file, "parser_version", info->parser_version);
    set_number(file, "url_count", site->url_count);
    set_number(file, "link_count", (int64_t)site->links->count);
    set_number(file, "link_text_count", site->links->text_count);
}

/* `array` may be NULL. */
static void write_array(SgH5 *file, const char *count_name, const SgField *fields, GArray *array) {
    if (array)
        set_number(file, count_name, array->len);
    if (array && array->len > 0)
        sg_fields_write(file, fields,
                        (SgRecords){array->data, array->len, g_array_get_element_size(array)});
}

static void write_nodes(SgH5 *file, const SgSite *site) {
    uint32_t count = site->graph->node_count;
    g_autofree const char **texts = g_new(const char *, count + 1);
    for (uint32_t node = 0; node < count; node++)
        texts[node] = site->urls[node].url;
    sg_h5_write_strings(file, "/nodes/url", texts, count);
    for (uint32_t node = 0; node < count; node++)
        texts[node] = site->urls[node].title;
    sg_h5_write_strings(file, "/nodes/title", texts, count);
    g_autofree uint32_t *depths = sg_graph_depths(site->graph, site->start, NULL);
    sg_h5_write(file, "/nodes/depth", H5T_NATIVE_INT32, depths, count, 0);
}

/* Signed, as scipy wants its indices. */
static void write_graph(SgH5 *file, const SgGraph *graph) {
    size_t n = graph->node_count;
    size_t m = graph->edge_count;
    g_autofree uint32_t *sources = g_new(uint32_t, m + 1);
    g_autofree uint8_t *dense = n <= MOST_DENSE_NODES ? g_malloc0(n * n + 1) : NULL;
    for (uint32_t node = 0; node < n; node++) {
        for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++) {
            sources[edge] = node;
            if (dense)
                dense[node * n + graph->target[edge]] = 1;
        }
    }
    sg_h5_write(file, "/edges/source", H5T_NATIVE_INT32, sources, m, 0);
    sg_h5_write_twice(file, "/edges/target", "/adjacency/indices", H5T_NATIVE_INT32, graph->target,
                      m);
    sg_h5_write_twice(file, "/edges/weight", "/adjacency/data", H5T_NATIVE_INT32, graph->weight, m);
    sg_h5_write(file, "/adjacency/indptr", H5T_NATIVE_INT32, graph->first, n + 1, 0);
    sg_h5_set_numbers(file, "/adjacency", "shape", (int64_t[]){(int64_t)n, (int64_t)n}, 2);
    if (dense)
        sg_h5_write(file, "/adjacency_dense", H5T_NATIVE_UINT8, dense, n, n);
}

/* Copies the responses in the order of their URLs, and notes their new places in `urls`. */
static bool write_responses(SgH5 *file, const SgSite *site, SgUrlRecord *urls, GError **error) {
    size_t total = 0;
    for (uint32_t url = 0; url < site->url_count; url++) {
        urls[url].response_offset = total;
        total += (size_t)urls[url].headers_length + urls[url].source_length;
    }
    hid_t block = sg_h5_create_block(file, SG_STORE_RESPONSES, total);
    g_autoptr(GString) buffer = g_string_new(NULL);
    size_t written = 0;
    bool readable = true;
    for (uint32_t url = 0; url < site->url_count && readable && !file->failed; url++) {
        readable = sg_response_read_stored(site, &site->urls[url], buffer, error);
        if (buffer->len >= COPY_BYTES || url + 1 == site->url_count) {
            sg_h5_write_to_block(file, block, written, buffer);
            written += buffer->len;
            g_string_truncate(buffer, 0);
        }
    }
    sg_h5_check(file, H5Dclose(block));
    return readable;
}

bool sg_store_write(SgSite *site, const SgTable *matches, SgOutput *output, unsigned threads,
                    GError **error) {
    const SgLinks *links = sg_site_links(site, error);
    if (!links || !sg_site_urls(site, error))
        return false;
    g_autofree SgUrlRecord *urls = g_memdup2(site->urls, sizeof *urls * site->url_count);

    g_autoptr(GMutexLocker) lock = sg_h5_lock();
    SgH5 file = sg_h5_create(output->temporary_path, threads);
    write_attributes(&file, site);
    bool readable = write_responses(&file, site, urls, error);
    sg_output_start_writeback(output);
    write_nodes(&file, site);
    write_graph(&file, site->graph);
    sg_fields_write(&file, sg_url_fields, (SgRecords){urls, site->url_count, sizeof *urls});
    sg_fields_write(&file, sg_link_fields, (SgRecords){links->items, links->count, sizeof(SgLink)});
    sg_fields_write(&file, sg_link_text_fields,
                    (SgRecords){(void *)links->texts, links->text_count, sizeof(char *)});
    if (site->data)
        sg_store_write_user_data(&file, site->data);
    write_array(&file, "resource_count", sg_resource_fields, site->resources);
    write_array(&file, "sitemap_alternate_count", sg_sitemap_alternate_fields,
                site->sitemap_alternates);
    if (matches)
        sg_h5_write_table(&file, "/matches", matches);
    sg_h5_close(&file);
    errno = file.cause;
    return readable && (!file.failed || sg_fail_errno(error, "write", output->path));
}

bool sg_store_save(SgSite *site, const char *path, unsigned threads, GError **error) {
    g_autoptr(SgOutput) output = sg_output_open_as(path, sg_site_is_private(site), error);
    return output && sg_store_write(site, NULL, output, threads, error) &&
           sg_output_commit(output, error);
}
