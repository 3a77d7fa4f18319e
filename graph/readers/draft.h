/* An import in progress: the nodes and edges read so far from graph files. draft_site.h turns it
 * into a site. */
#pragma once

#include "graph/readers/import_options.h"
#include "graph/site_builder.h"

/* What a node's attribute means to us. */
typedef enum {
    SG_ATTRIBUTE_NONE,
    SG_ATTRIBUTE_URL,
    SG_ATTRIBUTE_LABEL,
    SG_ATTRIBUTE_TITLE,
    SG_ATTRIBUTE_DEPTH,
    SG_ATTRIBUTE_STATUS,
    SG_ATTRIBUTE_KIND, /* From here on they count only in the files of a crawler. */
    SG_ATTRIBUTE_REASON,
    SG_ATTRIBUTE_CONTENT_TYPE,
    SG_ATTRIBUTE_REDIRECT,
    SG_ATTRIBUTE_CANONICAL,
    SG_ATTRIBUTE_NOINDEX,
    SG_ATTRIBUTE_COUNT,
} SgAttribute;

/* The role of an attribute's name, in any letter case. */
SgAttribute sg_attribute_of(const char *name);

/* The fetch result that a crawler's export gives for a URL. Texts are as the file has them, or
 * NULL. */
typedef struct {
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

typedef struct {
    const char *id;
    const char *label;   /* Or NULL. */
    SgUrlRecord record;  /* Its `url` may be NULL, and its numbers are those of nodes. */
    SgCrawlFacts *facts; /* Or NULL. */
    bool is_at_depth_0;
    bool is_orphan; /* As its file says. */
    bool may_merge; /* With any other node of its URL. */
    uint32_t url;   /* In the builder, once its file has ended. */
} SgDraftNode;

typedef struct {
    uint32_t source;
    uint32_t target;
    uint32_t anchor; /* From sg_site_builder_text. */
    uint32_t weight;
    uint8_t flags;
} SgDraftEdge;

typedef struct {
    const SgImportOptions *options;
    SgSiteBuilder *builder; /* Until the end, its links join nodes and not URLs. */
    GArray *nodes;
    GHashTable *ids;       /* The number plus 1 of each node of the current file, by its id. */
    GArray *numbered[2];   /* The same for ids such as 12, and such as n12. */
    uint32_t named_nodes;  /* The nodes of finished files, which have their URLs. */
    GPtrArray *facts;      /* Owns those of the nodes. */
    bool has_stated_kinds; /* A file gives some node another kind than page. */
    bool has_link_list;
    uint32_t rounded_weights;
    char *incomplete; /* What a file says cut its crawl short. */
} SgDraft;

/* Borrows `options`. */
SgDraft *sg_draft_new(const SgImportOptions *options);
void sg_draft_free(SgDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgDraft, sg_draft_free)

/* The number of the node with that id in the current file. A new one is a page. */
uint32_t sg_draft_node(SgDraft *draft, const char *id);

/* The same, but SG_NONE for a new id. */
uint32_t sg_draft_find(const SgDraft *draft, const char *id);

/* As sg_draft_node, for an id that is a number. */
uint32_t sg_draft_numbered_node(SgDraft *draft, uint64_t id);

/* Valid until the next node is added. */
static inline SgDraftNode *sg_draft_at(const SgDraft *draft, uint32_t node) {
    return &g_array_index(draft->nodes, SgDraftNode, node);
}

/* The draft owns them. A node has none until they are first asked for. */
SgCrawlFacts *sg_facts_of(SgDraft *draft, uint32_t node);

void sg_draft_describe(SgDraft *draft, uint32_t node, SgAttribute role, const char *value);

/* A weight is a number of links, so it is rounded to a whole number of at least 1. */
uint32_t sg_draft_weight(SgDraft *draft, double weight);

/* False unless all of `text` is a finite number. */
bool sg_parse_number(const char *text, double *number);

void sg_draft_add_edge(SgDraft *draft, const SgDraftEdge *edge, bool is_directed);
