/* The notices that a topic's discovery has found. The history keeps each as a match whose pattern
 * is the topic's name. */
#pragma once

#include "app/monitor/event_batch.h"
#include "graph/site.h"

typedef struct {
    char *url;
    char *text;
    char *linked_from; /* Of a document; otherwise NULL. */
    uint32_t document_page;
    SgDate deadline;
    int64_t keys[2]; /* A notice that shares one of these with an earlier one is that notice. */
} SgNotice;

/* A new array of SgNotice, the best first: the data pages and the pages with a deadline. In a table
 * of notices that have no pages of their own, each row that matches the query is one. */
GArray *sg_notices_find(SgSite *site, const SgCrawlOptions *options, GError **error);

/* Saves them, and adds an event for each that is new and still open, or whose deadline has moved.
 */
void sg_notices_save(const GArray *notices, SgHistory *history, const char *topic, int64_t now,
                     SgEventBatch *batch);
