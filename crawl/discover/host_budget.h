/* The hosts that a discovery has met. It enters the most promising, as far as its budget goes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A host, with or without "www." and under either scheme. */
typedef struct {
    bool is_entered;
    bool is_searched; /* Its search form has been sent. */
    bool wants_post;  /* It has one that only --post-forms would send. */
    uint32_t fetches;
    float best_priority; /* The priority of the best link worth crossing for, or -INFINITY. */
    GArray *waiting;     /* The numbers of its URLs, until it is entered. */
} SgKnownHost;

typedef struct {
    GHashTable *known_hosts;
    GPtrArray *candidates; /* The hosts that have a priority. Some may be entered by now. */
    uint32_t entered;
} SgHostBudget;

void sg_host_budget_init(SgHostBudget *host_budget);
void sg_host_budget_clear(SgHostBudget *host_budget);

/* The host of `url`, which the budget owns. */
SgKnownHost *sg_host_budget_find(SgHostBudget *host_budget, const char *url);

void sg_host_budget_propose(SgHostBudget *host_budget, SgKnownHost *known_host,
                            float best_priority);

/* The host with the highest priority that is not yet entered, or NULL. The earliest wins a tie. */
SgKnownHost *sg_host_budget_best(const SgHostBudget *host_budget);
