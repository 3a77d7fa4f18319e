/* The user's data in an analysis: its columns among those of the pages, and the weights. */
#pragma once

#include "api/analysis/state.h"
#include "base/option.h"

/* Joins the data of the options, and that which the store keeps, to the site. Sets the `data`,
 * `data_columns` and `weights` of the analysis. */
bool sg_analysis_join_data(SgAnalysis *analysis, GError **error);

/* Adds the user's columns of numbers to a table that has a row for each `section`. `sections` names
 * that of each row of the analysis. */
void sg_add_data_of_sections(const SgAnalysis *analysis, const char *const *sections,
                             SgTable *table);

/* Makes the site keep the analysis's data and choice of weight, for a store written later. */
void sg_analysis_keep_data(SgAnalysis *analysis);

/* `unmatched`, for a bool. */
extern const SgOptionGroup sg_unmatched_group;

/* A new table of the rows of the data that match no URL, the heaviest first. */
SgTable *sg_unmatched_table(const SgAnalysis *analysis, GError **error);

/* Appends sentences on how each file was read and matched. */
void sg_add_data_warnings(const SgAnalysis *analysis, char ***warnings);
