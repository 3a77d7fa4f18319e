/* What the files of a crawler, ours among them, say became of each URL. Several tables may each
 * tell a part, in any order, so a node's kind is settled only when they have ended. */
#pragma once

#include "graph/readers/columns.h"
#include "graph/readers/draft.h"

/* Texts are as the file has them, or NULL. */
typedef struct SgCrawlFacts {
    const char *kind;
    const char *reason;
    const char *status_text;
    const char *content_type;
    const char *redirect;
    const char *canonical;
    bool is_noindex;
    bool has_no_answer;

    bool is_crawled;  /* It is from a crawler's table, so its status tells its kind. */
    bool has_links;   /* In such a table of links. */
    bool has_own_row; /* In such a table of URLs. */
} SgCrawlFacts;

/* The draft owns them. A node has none until they are first asked for. */
SgCrawlFacts *sg_facts_of(SgDraft *draft, uint32_t node);

/* Keeps the value of one of the roles from SG_ATTRIBUTE_KIND on. */
void sg_note_fact(SgDraft *draft, uint32_t node, SgAttribute role, const char *value);

/* The node of a URL in a crawler's table, which all its spellings share. */
uint32_t sg_crawled_node(SgDraft *draft, const char *url);

/* Gives the node the status that the current row has. */
void sg_read_status(const SgRows *rows, const SgColumns *columns, SgDraft *draft, uint32_t node);

/* Turns the facts of the current file's nodes into their records, before they are named. The
 * redirects and canonicals that they give become nodes. */
void sg_settle_facts(SgDraft *draft);
