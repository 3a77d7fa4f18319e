/* A worker's place in a parallel crawl. The modes are those of Cho and Garcia-Molina, "Parallel
 * Crawlers", 2002. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    SG_PARTITION_AUTO, /* By URL for one site, and by host for many. */
    SG_PARTITION_URL,
    SG_PARTITION_HOST,
    SG_PARTITION_DOMAIN,
} SgPartition;

/* What becomes of a URL that another worker owns. */
typedef enum {
    SG_MODE_EXCHANGE,  /* It goes to its owner. */
    SG_MODE_FIREWALL,  /* It is dropped. */
    SG_MODE_CROSSOVER, /* It is followed once the worker's own URLs have run out. */
} SgParallelMode;

extern const char *const sg_partition_names[];
extern const char *const sg_parallel_mode_names[];

enum { SG_MOST_WORKERS = 1024 };

typedef struct {
    uint32_t number; /* From 1. */
    uint32_t count;
} SgWorkerPlace;

typedef struct {
    char *redis; /* redis://[[NAME]:PASSWORD@]HOST[:PORT][/DATABASE]; NULL for a crawl on one's own.
                  */
    char *job;
    SgWorkerPlace place;
    SgPartition partition;
    SgParallelMode mode;
    double patience; /* Seconds to wait for a missing worker. */
} SgWorkerOptions;

/* The worker, from 1, that owns a normalised URL. It is the same on every machine, with or without
 * www., and for http and https. */
uint32_t sg_owner_of(const char *url, SgPartition partition, uint32_t worker_count);

/* From "K/N", with K from 1 to N. */
bool sg_worker_place_parse(const char *text, SgWorkerPlace *place);
