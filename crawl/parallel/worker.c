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
