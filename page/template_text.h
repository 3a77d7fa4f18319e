/* Template text (boilerplate) is text that several nearby pages repeat. This counts the pages that
 * each piece of text appears on. The caller chooses the sample of pages and the pieces, such as
 * paragraphs, phrases or edits, and passes a hash of each piece. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The usual `min_pages`: fewer pages may share a text by chance. */
enum { SG_TEMPLATE_MIN_PAGES = 4 };

typedef struct SgTemplateText SgTemplateText;

/* A piece is template if at least `min_pages` pages have it. No more than `max_pieces` distinct
 * pieces may be added. */
SgTemplateText *sg_template_text_new(size_t max_pieces, unsigned min_pages);
void sg_template_text_free(SgTemplateText *template);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgTemplateText, sg_template_text_free)

/* Zeros are an ordinary page. */
typedef struct {
    /* Several listings quote each post, so listings count for a piece only if most have it. */
    bool is_listing;
    /* It has the same text as an earlier page, and so does not count again. */
    bool is_duplicate;
} SgSamplePage;

/* Starts the next page of the sample. */
void sg_template_text_begin_page(SgTemplateText *template, SgSamplePage page);

/* Adds a piece of the current page; repeats within one page count once. Returns the piece's id,
 * which is the same for equal hashes. */
uint32_t sg_template_text_add(SgTemplateText *template, uint64_t hash);

/* All ids are below this. */
size_t sg_template_text_id_limit(const SgTemplateText *template);

/* Whether a piece is template, once all pages are added. Asking by id saves a look-up. */
bool sg_template_text_contains(const SgTemplateText *template, uint64_t hash);
bool sg_template_text_contains_id(const SgTemplateText *template, uint32_t id);
