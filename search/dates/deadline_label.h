/* Classifies a date by the words before it, in English, German, French and Polish. */
#pragma once

#include <glib.h>

/* The deadlines come last, the surest at the end. */
typedef enum {
    SG_DATE_UNLABELLED,
    SG_DATE_OTHER,     /* Of publication or delivery, or a deadline for something else. */
    SG_DATE_CONTINUED, /* It ends a period that the date before it began, or replaces that date. */
    SG_DATE_DEADLINE,
    SG_DATE_SUBMISSION, /* The deadline for offers or applications. */
} SgDateLabel;

/* Holds compiled expressions. Each thread needs its own. */
typedef struct SgDateLabeller SgDateLabeller;

SgDateLabeller *sg_date_labeller_new(void);
void sg_date_labeller_free(SgDateLabeller *labeller);

/* `words` is valid UTF-8 that ends where the date begins, and has no other date. */
SgDateLabel sg_date_label(SgDateLabeller *labeller, const char *words, size_t length);
