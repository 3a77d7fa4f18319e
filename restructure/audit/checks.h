/* The function of each check. checks.c gives its name, severity and advice. */
#pragma once

#include "restructure/audit/reporting.h"

typedef void SgCheckRun(SgAudit *audit);

/* links.c */
SgCheckRun sg_check_broken_links, sg_check_unverified_links, sg_check_redirect_chains,
    sg_check_redirect_loops;
/* detours.c */
SgCheckRun sg_check_links_to_redirects, sg_check_temporary_redirects, sg_check_links_to_copies,
    sg_check_blocked_but_linked, sg_check_internal_nofollow;
/* resources.c */
SgCheckRun sg_check_broken_resources, sg_check_large_images, sg_check_mixed_content;
/* indexing.c */
SgCheckRun sg_check_noindex_site, sg_check_noindex_in_sitemap, sg_check_redirects_in_sitemap,
    sg_check_not_in_sitemap, sg_check_noindex_in_menu, sg_check_url_twins;
/* on_page.c */
SgCheckRun sg_check_missing_descriptions, sg_check_missing_h1, sg_check_missing_titles,
    sg_check_title_lengths, sg_check_missing_alt, sg_check_empty_links, sg_check_json_ld,
    sg_check_thin_content, sg_check_slow_pages;
/* languages.c */
SgCheckRun sg_check_hreflang_codes, sg_check_hreflang_returns, sg_check_hreflang_targets;
/* fragments.c */
SgCheckRun sg_check_fragments;
/* canonicals.c */
SgCheckRun sg_check_canonicals;
/* duplicates.c */
SgCheckRun sg_check_duplicate_content, sg_check_duplicate_titles, sg_check_duplicate_descriptions;
/* structure.c */
SgCheckRun sg_check_orphans, sg_check_script_only_pagers, sg_check_dead_ends, sg_check_deep_pages,
    sg_check_single_inlinks, sg_check_template_only;
/* scripts.c */
SgCheckRun sg_check_script_only_text, sg_check_script_only_links;
/* bottlenecks.c */
SgCheckRun sg_check_bottlenecks;
/* misfiled.c */
SgCheckRun sg_check_misfiled;
/* traffic.c */
SgCheckRun sg_check_dead_with_traffic, sg_check_orphans_with_traffic,
    sg_check_uncrawled_with_traffic, sg_check_buried_with_traffic;
