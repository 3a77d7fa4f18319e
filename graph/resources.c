#include "graph/resources.h"

#include <stdlib.h>
#include <string.h>

SgResource sg_blank_resource(const char *url) {
    return (SgResource){url, "", "", "", "", "", .kind = SG_URL_SKIPPED};
}

SgResource sg_resource_of_url(const SgUrlRecord *urls, uint32_t url) {
    const SgUrlRecord *record = &urls[url];
    SgResource resource = sg_blank_resource(record->url);
    resource.reason = record->reason;
    resource.content_type = record->content_type;
    resource.redirect = record->redirect == SG_NONE ? "" : urls[record->redirect].url;
    resource.size = record->size;
    resource.status = record->status;
    resource.kind = record->kind;
    resource.is_uncertain = (record->flags & SG_URL_UNREACHED) != 0;
    return resource;
}

static int compare_urls(const void *a, const void *b) {
    return strcmp(((const SgResource *)a)->url, ((const SgResource *)b)->url);
}

static bool is_settled(const SgResource *resource) {
    return resource->kind != SG_URL_SKIPPED && !resource->is_uncertain;
}

static int compare_resources(const void *a, const void *b) {
    int by_url = compare_urls(a, b);
    return by_url ? by_url : is_settled(b) - is_settled(a);
}

static int compare_alternates(const void *left, const void *right) {
    const SgSitemapAlternate *a = left, *b = right;
    int order = strcmp(a->page, b->page);
    order = order ? order : strcmp(a->language, b->language);
    return order ? order : strcmp(a->target, b->target);
}

static void drop_repeats(GArray *array, GCompareFunc compare) {
    size_t size = g_array_get_element_size(array), kept = 0;
    for (size_t i = 0; i < array->len; i++)
        if (kept == 0 || compare(array->data + (kept - 1) * size, array->data + i * size) != 0)
            memmove(array->data + kept++ * size, array->data + i * size, size);
    g_array_set_size(array, (guint)kept);
}

void sg_resources_sort(GArray *resources) {
    g_array_sort(resources, compare_resources);
    drop_repeats(resources, compare_urls);
}

void sg_sitemap_alternates_sort(GArray *alternates) {
    g_array_sort(alternates, compare_alternates);
    drop_repeats(alternates, compare_alternates);
}

const SgResource *sg_site_resource(const SgSite *site, const char *url) {
    const GArray *all = site->resources;
    const SgResource *found = NULL;
    for (int hops = 0; all && all->len > 0 && *url && hops <= SG_MOST_REDIRECTS; hops++) {
        found =
            bsearch(&(SgResource){.url = url}, all->data, all->len, sizeof *found, compare_urls);
        url = found ? found->redirect : "";
    }
    return found;
}
