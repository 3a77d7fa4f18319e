/* The map of an analysis, with the words that head it. */
#pragma once

#include "api/outputs/outputs.h"

/* It points into itself, so it must stay where it was filled. Starts as zeros. */
typedef struct {
    SgMap map;
    SgSiteInfo site; /* Under the user's title. */
    SgTable *nodes;
    char *scope;
} SgDrawing;

/* Borrows from the analysis and the options. */
bool sg_drawing_fill(SgDrawing *drawing, SgAnalysis *analysis, const SgOutputOptions *options,
                     GError **error);
void sg_drawing_clear(SgDrawing *drawing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgDrawing, sg_drawing_clear)

/* Adds the columns that the interactive map offers beyond those of any map. */
bool sg_require_web_columns(SgAnalysis *analysis, GError **error);
