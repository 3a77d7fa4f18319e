/* What a browser sends for a form. */
#pragma once

#include "page/forms.h"

/* What a visitor does: gives `field` the `value`, and presses `button`, which may be NULL. */
typedef struct {
    const SgFormField *field;
    const char *value;
    const SgFormField *button;
} SgFormInput;

/* The new "name=value&...". `without_state` leaves out the hidden fields in which a server keeps
 * its state: they are long, and differ from one visit to the next. */
char *sg_form_encode(const SgHtmlForm *form, SgFormInput input, bool without_state);
