/* What `export`, `draw` and `report` share: each reads a store, and writes one file. */
#pragma once

#include "api/outputs/outputs.h"
#include "app/cli/command.h"

typedef struct {
    char *path;
    SgOutputOptions output;
    SgAnalysisOptions analysis;
} SgFileCommandSettings;

#define SG_FILE_COMMAND_GROUP(group, member)                                                       \
    { &(group), offsetof(SgFileCommandSettings, member) }

SgExitStatus sg_file_command_run(SgWriter *writer, const SgFileCommandSettings *settings,
                                 const char *store, GError **error);
