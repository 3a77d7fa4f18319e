/* The fetch results that a crawler's export gives for each URL. They may be spread over several
 * tables, in any order, so a node's kind is decided only after the last. */
#pragma once

#include "graph/readers/columns.h"
#include "graph/readers/draft.h"

/* The node of a URL in a crawler's table, which all its spellings share. */
uint32_t sg_crawled_node(SgDraft *draft, const char *url);

/* Gives the node the status that the current row has. */
void sg_read_status(const SgRows *rows, const SgColumns *columns, SgDraft *draft, uint32_t node);

/* Turns the facts of the current file's nodes into their records, before they are named. The
 * redirects and canonicals that they give become nodes. */
void sg_apply_crawl_facts(SgDraft *draft);
