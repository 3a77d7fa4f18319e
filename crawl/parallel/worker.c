#include "crawl/parallel/worker.h"

#include "crawl/fetch/address.h"
#include "page/url/url.h"

#include <string.h>
#include <xxhash.h>

const char *const sg_partition_names[] = {"auto", "url", "host", "domain", NULL};
const char *const sg_parallel_mode_names[] = {"exchange", "firewall", "crossover", NULL};

uint32_t sg_owner_of(const char *url, SgPartition partition, uint32_t worker_count) {
    SgUrlParts parts = sg_url_split(url);
    g_autofree char *host = sg_url_host(url);
    const char *name = sg_without_www(host);
    const char *domain = partition == SG_PARTITION_DOMAIN ? sg_registered_domain(host) : NULL;
    name = domain ? domain : name;
    uint64_t hash = XXH64(name, strlen(name), 0);
    if (partition == SG_PARTITION_URL)
        hash = XXH64(parts.path, strlen(parts.path), hash);
    else if (partition == SG_PARTITION_HOST && parts.port < parts.path)
        hash = XXH64(parts.port, (size_t)(parts.path - parts.port), hash);
    return (uint32_t)(hash % worker_count) + 1;
}

bool sg_worker_place_parse(const char *text, SgWorkerPlace *place) {
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    guint64 count;
    guint64 number;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, SG_MOST_WORKERS, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &number, NULL))
        return false;
    *place = (SgWorkerPlace){(uint32_t)number, (uint32_t)count};
    return true;
}
