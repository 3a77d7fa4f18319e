/* How a table is to be printed. */
#pragma once

#include <stdbool.h>

typedef enum { SG_FORMAT_TABLE, SG_FORMAT_CSV, SG_FORMAT_JSON } SgTableFormat;

/* In the table format, what stands between these two noncharacters is shown in colour if `styled`,
 * and is kept in view when its cell is shortened. */
#define SG_HIT_START "\uFDD0"
#define SG_HIT_END "\uFDD1"

typedef struct {
    SgTableFormat format;
    unsigned width;  /* Of the terminal; 0 never shortens a cell. */
    bool styled;     /* For a terminal: a bold header, clickable URLs, and no control characters. */
    bool transposed; /* The table format only: a line for each column, to compare a few rows. */
} SgPrintOptions;
