/* The sections that a site's owner has made: its folders, categories and hosts. */
#pragma once

#include "restructure/propose/proposal.h"

typedef struct {
    char *name;
    char *folder;  /* NULL if its pages share none, as those of a category. */
    uint32_t hub;  /* The start page for the pages in no section; SG_NONE if it has none. */
    GArray *pages; /* Those that the proposal keeps, without the hub, in rising order. */
    /* Most of its pages are found only in lists of nearly all, page by page, or by chance. */
    bool is_unsorted;
    uint32_t usual_words; /* The median of its pages. */
} SgSection;

/* A new array of SgSection, the largest first. */
GPtrArray *sg_find_sections(const SgProposal *proposal);

/* Whether a page of the section has few words, and far fewer than is usual there. */
bool sg_is_thin(const SgProposal *proposal, const SgSection *section, uint32_t page);

/* Whether it is enough of the site to deserve a place in the menu. */
bool sg_is_large(const SgProposal *proposal, const SgSection *section);
