/* The hosts that `discover` has seen links to. The most promising are admitted to the crawl, up to
 * the limit on hosts. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A host, with or without "www." and under either scheme. */
typedef struct {
    bool is_admitted;
    bool is_searched; /* A form with a search field has been sent. */
    uint32_t forms_sent;
    uint32_t fetches;
    float best_priority; /* Of the best link that proposes it, or -INFINITY. */
    GArray *waiting;     /* The numbers of its URLs, until it is admitted. */
} SgHostState;

typedef struct {
    GHashTable *hosts;
    GPtrArray *candidates; /* The proposed hosts. Some may have been admitted since. */
    uint32_t admitted_count;
} SgHostBudget;

void sg_host_budget_init(SgHostBudget *budget);
void sg_host_budget_clear(SgHostBudget *budget);

/* The host of `url`, which the budget owns. */
SgHostState *sg_host_budget_find(SgHostBudget *budget, const char *url);

void sg_host_budget_propose(SgHostBudget *budget, SgHostState *host, float priority);

/* The host with the highest priority that is not yet admitted, or NULL. The earliest wins a tie. */
SgHostState *sg_host_budget_best(const SgHostBudget *budget);
