#include "page/template_text.h"

/* Among fewer listings than this, most may well quote the same post. */
enum { MIN_LISTINGS = 12 };

typedef struct {
    uint64_t hash;
    uint32_t last_page;
    uint32_t pages;    /* 0 in a free slot. */
    uint32_t listings; /* Among those pages. */
} Piece;

/* The table uses open addressing, and a piece's id is its slot. A large site has millions of
 * pieces, and this way each is looked up only once. */
struct SgTemplateText {
    Piece *pieces;
    size_t mask;
    unsigned min_pages;
    uint32_t page_count;
    uint32_t listing_count;
    SgSamplePage current;
};

SgTemplateText *sg_template_text_new(size_t max_pieces, unsigned min_pages) {
    size_t slots = (size_t)1 << g_bit_storage(max_pieces + max_pieces / 4);
    SgTemplateText *template = g_new(SgTemplateText, 1);
    *template =
        (SgTemplateText){.pieces = g_new0(Piece, slots), .mask = slots - 1, .min_pages = min_pages};
    return template;
}

void sg_template_text_free(SgTemplateText *template) {
    if (!template)
        return;
    g_free(template->pieces);
    g_free(template);
}

void sg_template_text_begin_page(SgTemplateText *template, SgSamplePage page) {
    template->current = page;
    template->page_count++;
    template->listing_count += page.is_listing;
}

static uint32_t find_slot(const SgTemplateText *template, uint64_t hash) {
    size_t slot = hash & template->mask;
    while (template->pieces[slot].pages > 0 && template->pieces[slot].hash != hash)
        slot = (slot + 1) & template->mask;
    return (uint32_t)slot;
}

uint32_t sg_template_text_add(SgTemplateText *template, uint64_t hash) {
    uint32_t id = find_slot(template, hash);
    Piece *piece = &template->pieces[id];
    bool is_new = piece->pages == 0;
    if (is_new || (piece->last_page != template->page_count && !template->current.is_duplicate)) {
        piece->hash = hash;
        piece->last_page = template->page_count;
        piece->pages++;
        piece->listings += template->current.is_listing;
    }
    return id;
}

size_t sg_template_text_id_limit(const SgTemplateText *template) {
    return template->mask + 1;
}

bool sg_template_text_contains_id(const SgTemplateText *template, uint32_t id) {
    const Piece *piece = &template->pieces[id];
    bool is_on_most_listings =
        template->listing_count >= MIN_LISTINGS && 2 * piece->listings > template->listing_count;
    return piece->pages - (is_on_most_listings ? 0 : piece->listings) >= template->min_pages;
}

bool sg_template_text_contains(const SgTemplateText *template, uint64_t hash) {
    return sg_template_text_contains_id(template, find_slot(template, hash));
}
