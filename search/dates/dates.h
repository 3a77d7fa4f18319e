/* Calendar dates in text, as they are written in English, German, French and Polish. */
#pragma once

#include "page/words/words.h"

/* The digits of year, month and day, as in 20310304, so that dates compare as numbers. 0 is none.
 */
typedef uint32_t SgDate;

typedef struct {
    char text[sizeof "2031-03-04"];
} SgIsoDate;

SgIsoDate sg_date_iso(SgDate date);

/* The local date at a time in seconds since 1970. */
SgDate sg_date_at(int64_t seconds);

/* How to read 03/04/2031. */
typedef enum {
    SG_DAY_FIRST,
    SG_MONTH_FIRST,
    SG_ORDER_OF_TEXT, /* As the other dates of the text are written; without any, month first. */
} SgDateOrder;

/* For a page with that `lang`, which may be empty, at that URL. */
SgDateOrder sg_date_order_of_page(const char *language, const char *url);

typedef struct {
    SgRange range;
    SgDate date;
} SgFoundDate;

/* Sets `found` to the SgFoundDate of `text`, in order. A date has a day, a month and a year. `text`
 * is valid UTF-8 with a NUL at `length`; no date spans a newline or a NUL. If the numeric dates of
 * the text are possible in the other order only, they overrule `order`. */
void sg_dates_find(const char *text, size_t length, SgDateOrder order, GArray *found);
