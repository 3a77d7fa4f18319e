#include "crawl/discover/host_budget.h"

#include "page/url/url.h"

#include <math.h>
#include <string.h>

static void known_host_free(void *known_host) {
    g_array_unref(((SgKnownHost *)known_host)->waiting);
    g_free(known_host);
}

void sg_host_budget_init(SgHostBudget *host_budget) {
    *host_budget = (SgHostBudget){
        .known_hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, known_host_free),
        .candidates = g_ptr_array_new(),
    };
}

void sg_host_budget_clear(SgHostBudget *host_budget) {
    g_hash_table_unref(host_budget->known_hosts);
    g_ptr_array_unref(host_budget->candidates);
}

SgKnownHost *sg_host_budget_find(SgHostBudget *host_budget, const char *url) {
    SgUrlParts parts = sg_url_split(url);
    const char *host = sg_without_www(parts.host);
    g_autofree char *name = g_strndup(host, (size_t)(parts.path - host));
    SgKnownHost *known_host = g_hash_table_lookup(host_budget->known_hosts, name);
    if (!known_host) {
        known_host = g_new(SgKnownHost, 1);
        *known_host = (SgKnownHost){.best_priority = -INFINITY,
                                    .waiting = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
        g_hash_table_insert(host_budget->known_hosts, g_steal_pointer(&name), known_host);
    }
    return known_host;
}

void sg_host_budget_propose(SgHostBudget *host_budget, SgKnownHost *known_host,
                            float best_priority) {
    if (isinf(known_host->best_priority))
        g_ptr_array_add(host_budget->candidates, known_host);
    known_host->best_priority = fmaxf(known_host->best_priority, best_priority);
}

SgKnownHost *sg_host_budget_best(const SgHostBudget *host_budget) {
    SgKnownHost *best = NULL;
    for (unsigned i = 0; i < host_budget->candidates->len; i++) {
        SgKnownHost *known_host = host_budget->candidates->pdata[i];
        if (!known_host->is_entered && (!best || known_host->best_priority > best->best_priority))
            best = known_host;
    }
    return best;
}
