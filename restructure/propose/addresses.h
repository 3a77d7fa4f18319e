/* The addresses in a proposal: which are taken, which may change, and how its lines spell them.
 * A folder is a URL that ends in a slash. */
#pragma once

#include "restructure/propose/proposal.h"

/* Fills `stems`, which the others need. */
void sg_index_addresses(SgProposal *proposal);

/* The folder that a page lies in, as a new string: /a/ for /a/b.html and for /a/b/. */
char *sg_folder_above(const char *url);

/* The folder that a page heads: /a/b/ for each of these. */
char *sg_folder_below(const char *url);

/* Whether the page lies directly in the folder. */
bool sg_lies_in(const SgProposal *proposal, uint32_t page, const char *folder);

/* A new string: "Case studies" for "case-studies/". */
char *sg_name_of_path(const char *path);

/* The page that heads a folder, or SG_NONE. */
uint32_t sg_folder_page(const SgProposal *proposal, const char *folder);

/* Takes a free folder in `folder` whose address is made of `name`. Where a script serves all pages,
 * as in a wiki, it is the address of a page of that script instead, without a slash. */
char *sg_take_folder(SgProposal *proposal, const char *folder, const char *name);

/* Whether the page may move into the folder: it has no traffic, no query and no pages under it, and
 * its address there is free. */
bool sg_may_move(const SgProposal *proposal, uint32_t page, const char *folder);

/* Without its origin, if that is the start page's. It points into `url`. */
const char *sg_proposal_address(const SgProposal *proposal, const char *url);

/* These add to the lines of the step. `words`, and then the address: */
void sg_write_url(SgProposal *proposal, const char *words, const char *url);
void sg_write_page(SgProposal *proposal, const char *words, uint32_t page);
/* The end of a line, with a title or label unless that is NULL: */
void sg_end_line(SgProposal *proposal, const char *text);

/* A line that adds one link: */
void sg_write_link(SgProposal *proposal, const char *source, uint32_t target);
/* A colon, and a line for each page: */
void sg_write_list(SgProposal *proposal, const GArray *pages);
