/* The map of an analysis, with its title and the caption that describes the view. */
#pragma once

#include "api/outputs/outputs.h"

/* Initialise it with zeros. It has pointers to its own members, so do not copy it once it is
 * filled. */
typedef struct {
    SgMap map;
    SgSiteInfo site; /* A copy, with the user's title as its name, and worded for a client. */
    SgTable *nodes;
    char *scope;
    char *incomplete;
} SgDrawing;

/* Borrows from the analysis and the options. */
bool sg_drawing_fill(SgDrawing *drawing, SgAnalysis *analysis, const SgOutputOptions *options,
                     GError **error);
void sg_drawing_clear(SgDrawing *drawing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgDrawing, sg_drawing_clear)

/* Adds the columns that the interactive map offers beyond those of any map. */
bool sg_require_web_columns(SgAnalysis *analysis, GError **error);
