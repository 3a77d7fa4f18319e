#include "crawl/discover/host_budget.h"

#include "page/url/url.h"

#include <math.h>
#include <string.h>

static void host_state_free(void *host) {
    g_array_unref(((SgHostState *)host)->waiting);
    g_free(host);
}

void sg_host_budget_init(SgHostBudget *budget) {
    *budget = (SgHostBudget){
        .hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, host_state_free),
        .candidates = g_ptr_array_new(),
    };
}

void sg_host_budget_clear(SgHostBudget *budget) {
    g_hash_table_unref(budget->hosts);
    g_ptr_array_unref(budget->candidates);
}

SgHostState *sg_host_budget_find(SgHostBudget *budget, const char *url) {
    SgUrlParts parts = sg_url_split(url);
    const char *start = sg_without_www(parts.host);
    g_autofree char *name = g_strndup(start, (size_t)(parts.path - start));
    SgHostState *host = g_hash_table_lookup(budget->hosts, name);
    if (!host) {
        host = g_new(SgHostState, 1);
        *host = (SgHostState){.best_priority = -INFINITY,
                              .waiting = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
        g_hash_table_insert(budget->hosts, g_steal_pointer(&name), host);
    }
    return host;
}

void sg_host_budget_propose(SgHostBudget *budget, SgHostState *host, float priority) {
    if (isinf(host->best_priority))
        g_ptr_array_add(budget->candidates, host);
    host->best_priority = fmaxf(host->best_priority, priority);
}

SgHostState *sg_host_budget_best(const SgHostBudget *budget) {
    SgHostState *best = NULL;
    for (unsigned i = 0; i < budget->candidates->len; i++) {
        SgHostState *host = budget->candidates->pdata[i];
        if (!host->is_admitted && (!best || host->best_priority > best->best_priority))
            best = host;
    }
    return best;
}
