/* Classifies a number by the words around it, in English, German and Polish. */
#pragma once

#include "search/entities/scan.h"

typedef enum {
    SG_LABEL_NONE,
    SG_LABEL_HINT, /* A word such as "call" stands earlier in the sentence. */
    SG_LABEL_PHONE,
    SG_LABEL_FAX,
    SG_LABEL_BOTH,  /* "Tel./Fax" */
    SG_LABEL_OTHER, /* A tax, bank, order or book number, or an amount. */
} SgPhoneLabel;

SgPhoneLabel sg_phone_label(SgEntityFinder *finder, SgScanSpan number);

/* Whether only a comma, an "or" or a line end separates two numbers, so that they share a label. */
bool sg_phone_continues_list(SgEntityFinder *finder, size_t previous_end, size_t start);
