#include "graph/store/reader.h"

#include "base/error.h"
#include "base/large_array.h"
#include "graph/resources.h"
#include "graph/store/contained.h"
#include "graph/store/format.h"
#include "graph/store/user_data.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct SgStoreReader {
    char *path;
    SgH5 file;
};

static void close_store(SgSite *site) {
    struct SgStoreReader *store = g_steal_pointer(&site->store);
    g_autoptr(GMutexLocker) lock = sg_h5_lock();
    sg_h5_close(&store->file);
    g_free(store->path);
    g_free(store);
}

bool sg_is_hdf5_file(const char *path) {
    static const char signature[] = "\x89HDF";
    char start[sizeof signature] = "";
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    size_t length = fread(start, 1, strlen(signature), file);
    (void)fclose(file);
    return length > 0 && strcmp(start, signature) == 0;
}

static bool is_whole(const struct SgStoreReader *store, GError **error) {
    errno = store->file.cause;
    if (errno == EMFILE || errno == ENFILE)
        return sg_fail_errno(error, "read the store", store->path);
    return !store->file.failed ||
           sg_fail_as(error, SG_ERROR_BAD_STORE,
                      "%s is truncated or damaged; copy it again or repeat the crawl", store->path);
}

static uint32_t get_count(SgH5 *file, const char *name) {
    int64_t count = sg_h5_get_number(file, name);
    file->failed |= count < 0 || count > INT32_MAX;
    return file->failed ? 0 : (uint32_t)count;
}

/* NULL, and a failure, if a damaged count asks for more than there is. */
static void *allocate(SgH5 *file, size_t count, size_t size) {
    void *items = g_try_malloc0_n(count + 1, size);
    file->failed |= !items;
    return sg_on_huge_pages(items, count * size);
}

static bool check_format(struct SgStoreReader *store, GError **error) {
    if (!is_whole(store, error))
        return false;
    g_autofree char *format = sg_h5_get_text(&store->file, "format");
    if (g_strcmp0(format, SG_STORE_FORMAT) != 0)
        return sg_fail_as(error, SG_ERROR_BAD_STORE,
                          "%s is another program's HDF5 file, not a sitegraph store; make one "
                          "with 'sitegraph crawl'",
                          store->path);
    int64_t version = sg_h5_get_number(&store->file, "format_version");
    if (version > SG_STORE_VERSION)
        return sg_fail_as(error, SG_ERROR_BAD_STORE,
                          "%s has format version %" G_GINT64_FORMAT ", newer than this "
                          "sitegraph reads (%d); upgrade sitegraph",
                          store->path, version, SG_STORE_VERSION);
    return true;
}

static void read_info(SgH5 *file, SgSite *site) {
    site->info = (SgSiteInfo){
        .start_url = sg_h5_get_text(file, "start_url"),
        .name = sg_h5_get_text(file, "name"),
        .time = sg_h5_get_text(file, "time"),
        .settings = sg_h5_get_text(file, "settings"),
        .orphan_count = get_count(file, "orphan_count"),
    };
    if (!sg_h5_get_number(file, "complete"))
        site->info.incomplete = sg_h5_get_text(file, "incomplete_reason");
    if (sg_h5_get_number(file, "format_version") >= 2) {
        site->info.unreached_count = get_count(file, "unreached_count");
        file->failed |= site->info.unreached_count > site->info.orphan_count;
        site->info.is_classified = sg_h5_get_number(file, "classified");
        site->info.parser_version = get_count(file, "parser_version");
    }
    if (H5Aexists(file->id, "rendered") > 0)
        site->info.rendered = sg_h5_get_text(file, "rendered");
    site->url_count = get_count(file, "url_count");
}

static bool is_valid_graph(const SgGraph *graph) {
    if (graph->first[0] != 0 || graph->first[graph->node_count] != graph->edge_count)
        return false;
    for (uint32_t node = 0; node < graph->node_count; node++) {
        uint32_t begin = graph->first[node];
        uint32_t end = graph->first[node + 1];
        if (end < begin || end > graph->edge_count)
            return false;
        for (uint32_t edge = begin; edge < end; edge++) {
            uint32_t target = graph->target[edge];
            if (target >= graph->node_count || target == node ||
                (edge > begin && target <= graph->target[edge - 1]))
                return false;
        }
    }
    return true;
}

static void read_graph(SgH5 *file, SgSite *site) {
    size_t rows;
    size_t targets;
    size_t weights;
    SgGraph *graph = site->graph = g_new0(SgGraph, 1);
    graph->first = sg_h5_read(file, "/adjacency/indptr", H5T_NATIVE_INT32, &rows);
    graph->target = sg_h5_read(file, "/adjacency/indices", H5T_NATIVE_INT32, &targets);
    graph->weight = sg_h5_read(file, "/adjacency/data", H5T_NATIVE_INT32, &weights);
    graph->node_count = (uint32_t)rows - 1;
    graph->edge_count = (uint32_t)targets;
    file->failed = file->failed || rows == 0 || weights != targets ||
                   rows - 1 + site->info.orphan_count > site->url_count || !is_valid_graph(graph);
    if (!file->failed && *site->info.start_url && graph->node_count > 0)
        site->start = 0;
}

static bool is_url_or_none(const SgSite *site, uint32_t url) {
    return url == SG_NONE || url < site->url_count;
}

/* Also turns places in the dataset of responses into places in the file. */
static void check_urls(SgH5 *file, const SgSite *site, SgUrlRecord *urls) {
    g_auto(SgH5Id) block = sg_h5_check(file, H5Dopen2(file->id, SG_STORE_RESPONSES, H5P_DEFAULT));
    uint64_t length = H5Dget_storage_size(block);
    uint64_t offset = length > 0 ? H5Dget_offset(block) : 0;
    file->failed |= offset == HADDR_UNDEF;
    for (SgUrlRecord *url = urls; !file->failed && url < urls + site->url_count; url++) {
        file->failed = url->kind >= SG_URL_KIND_COUNT || url->page_class > SG_CLASS_DATA ||
                       url->rendering > SG_RENDERING_FAILED ||
                       !is_url_or_none(site, url->redirect) ||
                       !is_url_or_none(site, url->canonical) || url->response_offset > length ||
                       url->response_offset + url->headers_length + url->source_length > length;
        url->response_offset += offset;
    }
}

/* A new array of structs of `size` bytes; NULL if the store has no such count. */
static GArray *read_array(SgSite *site, const char *count_name, const SgField *fields, guint size) {
    SgH5 *file = &site->store->file;
    if (file->failed || H5Aexists(file->id, count_name) <= 0)
        return NULL;
    uint32_t count = get_count(file, count_name);
    g_autofree void *items = allocate(file, count, size);
    if (count > 0)
        sg_fields_read(file, fields, (SgRecords){items, count, size}, site->memory);
    return file->failed ? NULL : g_array_append_vals(g_array_new(FALSE, FALSE, size), items, count);
}

static bool load_urls(SgSite *site, GError **error) {
    g_autoptr(GMutexLocker) lock = sg_h5_lock();
    if (site->urls)
        return true;
    SgH5 *file = &site->store->file;
    g_autofree SgUrlRecord *urls = allocate(file, site->url_count, sizeof *urls);
    sg_fields_read(file, sg_url_fields, (SgRecords){urls, site->url_count, sizeof *urls},
                   site->memory);
    check_urls(file, site, urls);
    g_autoptr(GArray) resources =
        read_array(site, "resource_count", sg_resource_fields, sizeof(SgResource));
    g_autoptr(GArray) alternates = read_array(
        site, "sitemap_alternate_count", sg_sitemap_alternate_fields, sizeof(SgSitemapAlternate));
    if (!is_whole(site->store, error))
        return false;
    site->resources = g_steal_pointer(&resources);
    site->sitemap_alternates = g_steal_pointer(&alternates);
    site->urls = g_steal_pointer(&urls);
    return true;
}

static bool are_valid_links(const SgSite *site, const SgLinks *links) {
    uint32_t source = 0;
    for (const SgLink *link = links->items; link < links->items + links->count; link++) {
        if (link->source < source || MAX(link->source, link->target) >= site->url_count ||
            MAX(link->anchor, link->fragment) >= links->text_count)
            return false;
        source = link->source;
    }
    return true;
}

static void read_link_items(SgSite *site, SgLinks *links) {
    SgH5 *file = &site->store->file;
    links->items = allocate(file, links->count, sizeof(SgLink));
    sg_fields_read(file, sg_link_fields, (SgRecords){links->items, links->count, sizeof(SgLink)},
                   site->memory);
    file->failed = file->failed || !are_valid_links(site, links);
}

static bool load_links(SgSite *site, GError **error) {
    g_autoptr(GMutexLocker) lock = sg_h5_lock();
    if (site->links)
        return true;
    SgH5 *file = &site->store->file;
    g_autoptr(SgLinks) links = g_new0(SgLinks, 1);
    links->count = get_count(file, "link_count");
    links->text_count = get_count(file, "link_text_count");
    links->texts = (const char **)allocate(file, links->text_count, sizeof(char *));
    sg_fields_read(file, sg_link_text_fields,
                   (SgRecords){(void *)links->texts, links->text_count, sizeof(char *)},
                   site->memory);
    read_link_items(site, links);
    if (!is_whole(site->store, error))
        return false;
    site->links = g_steal_pointer(&links);
    return true;
}

void sg_store_unload_links(SgSite *site) {
    if (site->store && site->links)
        g_clear_pointer(&site->links->items, g_free);
}

bool sg_store_reload_links(SgSite *site, GError **error) {
    if (!site->store || !site->links || site->links->items)
        return true;
    g_autoptr(GMutexLocker) lock = sg_h5_lock();
    read_link_items(site, site->links);
    if (is_whole(site->store, error))
        return true;
    g_clear_pointer(&site->links, sg_links_free);
    return false;
}

static bool read_head(SgSite *site, const char *path, unsigned threads, GError **error) {
    g_autoptr(GMutexLocker) lock = sg_h5_lock();
    static const SgSiteLoader loader = {load_urls, load_links, close_store};
    site->loader = &loader;
    site->store = g_new(struct SgStoreReader, 1);
    *site->store = (struct SgStoreReader){g_strdup(path), sg_h5_open(path, threads)};
    if (!check_format(site->store, error))
        return false;
    SgH5 *file = &site->store->file;
    if (!sg_store_is_contained(file))
        return sg_fail_as(error, SG_ERROR_BAD_STORE,
                          "%s is damaged or refers to other files; crawl the site again", path);
    read_info(file, site);
    read_graph(file, site);
    site->data = sg_store_read_user_data(file);

    /* HDF5's own descriptor, since the path may name a newer store by now. */
    int *fd = NULL;
    if (sg_h5_check(file, H5Fget_vfd_handle(file->id, H5P_DEFAULT, (void **)&fd)) >= 0)
        site->responses_fd = (int)sg_h5_check(file, fcntl(*fd, F_DUPFD_CLOEXEC, 0));
    return is_whole(site->store, error);
}

SgSite *sg_store_open(const char *path, unsigned threads, GError **error) {
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0 || close(fd) != 0) {
        sg_fail_errno(error, "read the store", path);
        return NULL;
    }
    if (!sg_is_hdf5_file(path)) {
        bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        sg_fail_as(error, SG_ERROR_BAD_STORE,
                   "%s is %s, not a sitegraph store; name the .h5 file that 'crawl' or "
                   "'analyze' wrote",
                   path, is_folder ? "a folder" : "empty or another kind of file");
        return NULL;
    }
    g_autoptr(SgSite) site = sg_site_new();
    return read_head(site, path, threads, error) ? g_steal_pointer(&site) : NULL;
}
