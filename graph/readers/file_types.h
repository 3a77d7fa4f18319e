/* Detects the type of an input file from its first bytes. */
#pragma once

#include "graph/readers/input.h"

#define SG_ZIP_MAGIC "PK\x03\x04"
#define SG_HDF5_MAGIC "\x89HDF"

/* Whether the regular expression matches at the next byte, in any letter case. */
bool sg_input_matches(SgInput *input, const char *pattern);

/* Parts of such expressions. */
#define SG_XML_ROOT(name)                                                                          \
    "\\s*(?:<\\?.*?\\?>\\s*|<!--.*?-->\\s*|<!DOCTYPE(?:[^[>]|\\[.*?\\])*+>\\s*)*+<(?:\\w+:)?" name
#define SG_AFTER_COMMENTS(mark) "(?:\\s|" mark "[^\\r\\n]*)*+"

typedef struct {
    const char *pattern;
    const char *name;   /* Such as "a picture". */
    const char *remedy; /* What to do instead of importing it. */
} SgFileType;

/* The type of a file that is not a text table; NULL if it may be one. */
const SgFileType *sg_non_table_type(SgInput *input);
