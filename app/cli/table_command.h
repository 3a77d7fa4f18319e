/* The settings of a command that shows a table of a store. A command with more options puts this
 * struct first in its own. */
#pragma once

#include "api/analysis/analysis.h"
#include "api/option_groups.h"
#include "app/cli/command.h"
#include "app/cli/tables.h"

typedef struct {
    SgTableOptions table;
    SgAnalysisOptions analysis;
} SgTableCommandSettings;

#define SG_TABLE_COMMAND_GROUP(group, member)                                                      \
    { &(group), offsetof(SgTableCommandSettings, member) }
#define SG_TABLE_COMMAND_GROUPS                                                                    \
    SG_TABLE_COMMAND_GROUP(sg_table_group, table),                                                 \
        SG_TABLE_COMMAND_GROUP(sg_table_output_group, table),                                      \
        SG_TABLE_COMMAND_GROUP(sg_scope_group, analysis),                                          \
        SG_TABLE_COMMAND_GROUP(sg_view_group, analysis)
