/* What `export`, `draw` and `report` share: a store goes in, and one file comes out. */
#pragma once

#include "api/outputs/outputs.h"
#include "app/cli/command.h"

typedef struct {
    char *path;
    SgOutputOptions output;
    SgAnalysisOptions analysis;
} SgSavingSettings;

#define SG_SAVING_GROUP(group, member)                                                             \
    { &(group), offsetof(SgSavingSettings, member) }

SgExitStatus sg_saving_run(SgWriter *writer, const SgSavingSettings *settings, const char *store,
                           GError **error);
