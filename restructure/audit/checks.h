/* The function of each check. checks.c gives its name, severity and advice. */
#pragma once

#include "restructure/audit/reporting.h"

typedef void SgCheckRun(SgAudit *audit);

/* links.c */
SgCheckRun sg_check_broken_links, sg_check_unverified_links, sg_check_redirect_chains,
    sg_check_redirect_loops;
/* fragments.c */
SgCheckRun sg_check_fragments;
/* canonicals.c */
SgCheckRun sg_check_canonicals;
/* duplicates.c */
SgCheckRun sg_check_duplicate_content, sg_check_duplicate_titles, sg_check_missing_titles;
/* structure.c */
SgCheckRun sg_check_orphans, sg_check_dead_ends, sg_check_deep_pages, sg_check_single_inlinks,
    sg_check_template_only;
/* scripts.c */
SgCheckRun sg_check_script_only_text, sg_check_script_only_links;
/* bottlenecks.c */
SgCheckRun sg_check_bottlenecks;
/* misfiled.c */
SgCheckRun sg_check_misfiled;
/* traffic.c */
SgCheckRun sg_check_dead_with_traffic, sg_check_orphans_with_traffic,
    sg_check_uncrawled_with_traffic, sg_check_buried_with_traffic;
