/* The site that a proposal is made for, and the limits that it keeps to. */
#pragma once

#include "graph/data/weights.h"
#include "metrics/text/site_text.h"
#include "restructure/audit/findings.h"

enum { SG_MAX_CLICKS = 3, SG_MAX_HUB_LINKS = 100, SG_MAX_MENU_ENTRIES = 9 };

typedef struct {
    const SgSiteText *text;      /* Already read. Its site has a start page. */
    const bool *eligible;        /* By page: whether steps may concern it. */
    const bool *template_links;  /* By link. */
    const char *const *sections; /* By page. Equal names have the same pointer. */
    bool has_named_sections;     /* Those that are no folders are the owner's, not communities. */
    const uint32_t *parents;     /* By page, in the site tree. */
    const GArray *menu;          /* Of SgEditorLink: the main menu. */
    uint32_t template_size;      /* The pages that the template links to. */
    const SgFindings *misfiled;  /* Those of that check, or NULL. */
    const SgWeights *traffic;    /* Or NULL. */
    bool keeps_urls;
} SgProposalInput;
