/* Options that several commands and the library share. */
#pragma once

#include "base/option.h"

/* For an SgAnalysisOptions. */
extern const SgOptionGroup sg_scope_group;    /* --include, --exclude and --sections. */
extern const SgOptionGroup sg_sections_group; /* The last alone, beside the options of a crawl. */
extern const SgOptionGroup sg_view_group;
extern const SgOptionGroup sg_engine_group;
extern const SgOptionGroup sg_layout_group;
extern const SgOptionGroup sg_style_group;
extern const SgOptionGroup sg_match_columns_group; /* The style group has these already. */

/* For an SgOutputOptions. */
extern const SgOptionGroup sg_gexf_group;
extern const SgOptionGroup sg_export_group;
extern const SgOptionGroup sg_compare_group;
extern const SgOptionGroup sg_size_group;
extern const SgOptionGroup sg_title_group;
extern const SgOptionGroup sg_paper_group;

/* -o, for a `char *`. */
extern const SgOptionGroup sg_output_group;

/* --exact and --threads, for SgAnalysisOptions. The view group has them already. */
extern const SgOptionGroup sg_speed_group;

/* --threads, for an `unsigned`. The view group has it already. */
extern const SgOptionGroup sg_threads_group;
