/* What the files of a crawler, ours among them, say became of each URL. Several tables may each
 * tell a part, in any order, so a node's kind is settled only when they have ended. */
#pragma once

#include "graph/readers/columns.h"
#include "graph/readers/draft.h"

/* The node of a URL in a crawler's table, which all its spellings share. */
uint32_t sg_crawled_node(SgDraft *draft, const char *url);

/* Gives the node the status that the current row has. */
void sg_read_status(const SgRows *rows, const SgColumns *columns, SgDraft *draft, uint32_t node);

/* Turns the facts of the current file's nodes into their records, before they are named. The
 * redirects and canonicals that they give become nodes. */
void sg_settle_facts(SgDraft *draft);
