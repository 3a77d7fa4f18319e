/* The forms of a page. */
#pragma once

#include "page/html/html.h"

typedef enum {
    SG_FORM_TEXT, /* A line to type in. */
    SG_FORM_HIDDEN,
    SG_FORM_PRESET, /* A check box, a date or the like, which keeps its value. */
    SG_FORM_DROP_DOWN,
    SG_FORM_BUTTON,   /* It submits the form, or runs a script. */
    SG_FORM_PERSONAL, /* A password, an e-mail address, a phone number, a file or a text area. */
} SgFormFieldKind;

typedef struct {
    char *value;
    char *text;
} SgFormOption;

/* Texts are never NULL. */
typedef struct {
    SgFormFieldKind kind;
    char *name; /* Empty if it is not sent. */
    char *value;
    char *hints; /* Its type, id, class, placeholder and the like. */
    char *label; /* The last block of text before it, without links. */
    /* What its script sends as __EVENTTARGET when it is pressed or changed (ASP.NET); or empty. */
    char *event_target;
    bool is_image;
    GArray *options; /* Of SgFormOption, for a drop-down; or NULL. */
} SgFormField;

typedef struct {
    char *action; /* Resolved. */
    bool is_post;
    bool has_landmark;    /* It holds the page's navigation or main content. */
    const char *encoding; /* That its fields are sent in: see page/html/encoding.h. */
    GString *hints;       /* Its role, id, class, name and label, and its text outside links. */
    GArray *fields;       /* Of SgFormField, in document order. */
} SgHtmlForm;

static inline const SgFormField *sg_form_field(const SgHtmlForm *form, unsigned index) {
    return &g_array_index(form->fields, SgFormField, index);
}

/* The new SgHtmlForm of the page at `url` that are sent to a web address. */
GPtrArray *sg_forms_read(SgHtmlParser *parser, const SgHtmlSource *source, const char *url);
