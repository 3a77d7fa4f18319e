#include "crawl/discover/form_parts.h"

bool sg_field_mentions(const SgFormField *field, const SgFormWords *words, SgFormWordKind kind) {
    return field &&
           (sg_form_words_match(words, kind, field->hints) ||
            (field->kind == SG_FORM_BUTTON && sg_form_words_match(words, kind, field->value)));
}

/* Only ASP.NET is known to ignore a password or a message that goes with another button. */
static bool wraps_page(const SgHtmlForm *form) {
    bool is_personal = false;
    for (unsigned i = 0; i < form->fields->len; i++) {
        if (strcmp(sg_form_field(form, i)->name, "__VIEWSTATE") == 0)
            return true;
        is_personal |= sg_form_field(form, i)->kind == SG_FORM_PERSONAL;
    }
    return form->has_landmark && !is_personal;
}

static const SgFormField *first_button(const SgHtmlForm *form) {
    for (unsigned i = 0; i < form->fields->len; i++)
        if (sg_form_field(form, i)->kind == SG_FORM_BUTTON)
            return sg_form_field(form, i);
    return NULL;
}

static bool is_search(const SgFormField *field, SgFormFieldKind kind, const SgFormWords *words) {
    return field && field->kind == kind && sg_field_mentions(field, words, SG_WORDS_OF_SEARCH);
}

static void add_part(GArray *parts, SgFormPart part, unsigned first, unsigned end) {
    part.first = first;
    part.end = end;
    if (first < end)
        g_array_append_val(parts, part);
}

/* Adds the fields of `run`, which lie between the button `previous` and their own. A search field
 * belongs to a search button on either side, whatever else is in the run. */
static void add_run(GArray *parts, SgFormPart run, const SgFormField *previous,
                    const SgFormWords *words) {
    unsigned search = run.first;
    while (search < run.end && !is_search(sg_form_field(run.form, search), SG_FORM_TEXT, words))
        search++;
    SgFormPart other = run;
    if (search < run.end && is_search(run.button, SG_FORM_BUTTON, words)) {
        other.button = NULL;
        add_part(parts, other, run.first, search);
        add_part(parts, run, search, run.end);
    } else if (search < run.end && is_search(previous, SG_FORM_BUTTON, words)) {
        other.button = previous;
        add_part(parts, other, run.first, search + 1);
        add_part(parts, run, search + 1, run.end);
    } else {
        add_part(parts, run, run.first, run.end);
    }
}

GArray *sg_form_parts(const SgHtmlForm *form, const SgFormWords *words) {
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(SgFormPart));
    unsigned count = form->fields->len;
    if (!wraps_page(form)) {
        add_part(parts, (SgFormPart){form, .button = first_button(form), .is_whole = true}, 0,
                 count);
        return parts;
    }
    const SgFormField *previous = NULL;
    for (unsigned first = 0, i = 0; i <= count; i++) {
        const SgFormField *field = i < count ? sg_form_field(form, i) : NULL;
        /* A drop-down that posts back when it changes is its own button. */
        if (field && field->kind == SG_FORM_DROP_DOWN && *field->event_target)
            add_part(parts, (SgFormPart){form, .button = field}, i, i + 1);
        if (field && field->kind != SG_FORM_BUTTON)
            continue;
        add_run(parts, (SgFormPart){form, first, i, field, false}, previous, words);
        previous = field;
        first = i + 1;
    }
    return parts;
}
