/* Divides a form into the parts that a visitor takes for forms. ASP.NET wraps a whole page in one
 * form, with its search, log-in and newsletter, and tells them apart by the button that is pressed.
 */
#pragma once

#include "crawl/discover/form_words.h"
#include "page/forms.h"

typedef struct {
    const SgHtmlForm *form;
    unsigned first; /* Its fields in the form. */
    unsigned end;
    const SgFormField *button; /* What submits it, or NULL. */
    bool is_whole;             /* The form is an ordinary one, and has no other part. */
} SgFormPart;

/* A new array of SgFormPart. */
GArray *sg_form_parts(const SgHtmlForm *form, const SgFormWords *words);

/* Whether the attributes or the caption of a field have such a word. `field` may be NULL. */
bool sg_field_mentions(const SgFormField *field, const SgFormWords *words, SgFormWordKind kind);
