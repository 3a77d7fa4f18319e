/* Numbers as spreadsheets and reports write them in any country: 1,234.5, 1.234,5, 1 234, 5,2 %,
 * $12, 1.2K, 00:01:30. */
#pragma once

#include <stdbool.h>

typedef enum { SG_MARK_UNKNOWN, SG_MARK_POINT, SG_MARK_COMMA } SgDecimalMark;

typedef struct {
    double value;       /* A percentage as a fraction, a duration in seconds. */
    SgDecimalMark mark; /* The decimal mark that the text proves; "1,234" proves none. */
    bool is_percentage;
    bool is_duration;
} SgNumber;

/* False if `text` is not a number. `usual` is the decimal mark to assume where the text proves
 * none; without one, the mark of "1,234" and "1.234" divides thousands. */
bool sg_read_number(const char *text, SgDecimalMark usual, SgNumber *number);

/* Whether a cell is empty, or says that it has no value, as "-" and "n/a" do. */
bool sg_is_missing_value(const char *text);
