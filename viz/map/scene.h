/* A map's data, prepared for drawing: style, sections and titles. Maps and reports share it. */
#pragma once

#include "viz/categories.h"
#include "viz/map/arrange.h"
#include "viz/map/map.h"
#include "viz/titles.h"

typedef struct {
    const SgMap *map;
    uint32_t node_count;
    const char *noun; /* For a node: "page", unless the map has groups. */
    SgLayoutShape shape;
    SgStyle *style;
    SgCategories *sections;
    SgTitles *titles;
    uint32_t structural_count;
    uint32_t marked_count;
    const SgCell *marked;    /* Or NULL. */
    const SgCell *generated; /* Or NULL. */
    bool has_own_colors;     /* The caller replaced the colours, so they show no column. */
} SgScene;

/* Borrows `map`. Fails if a column is missing. */
SgScene *sg_scene_new(const SgMap *map, GError **error);
void sg_scene_free(SgScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgScene, sg_scene_free)

static inline bool sg_scene_is_structural(const SgScene *scene, uint32_t edge) {
    return !scene->map->structural || scene->map->structural[edge];
}

static inline bool sg_scene_is_marked(const SgScene *scene, uint32_t node) {
    return scene->marked && scene->marked[node].integer == 1;
}

/* A link has the colour of its smaller end, so that hubs do not colour the whole map. */
static inline SgColor sg_scene_link_color(const SgScene *scene, uint32_t source, uint32_t target) {
    const SgStyle *style = scene->style;
    return style->colors[style->sizes[source] <= style->sizes[target] ? source : target];
}

/* The section's colour if the map has one for it, and else grey. */
SgColor sg_scene_section_color(const SgScene *scene, uint32_t section);

/* "docs/api" for /docs/api/, in a new string. */
char *sg_scene_section_name(const SgScene *scene, uint32_t section);

/* A new matrix of `count` rows: the links from each of the largest sections to each. */
uint32_t *sg_scene_section_links(const SgScene *scene, uint32_t count);

/* "526 pages · 15,492 links · 2 January 2027", in a new string. */
char *sg_scene_summary(const SgScene *scene);

/* Up to this many pages, a map has more labels, and they do not cover dots. */
enum { SG_SMALL_SITE_PAGES = 200 };

/* The nodes of a scene at their places on a canvas. */
typedef struct {
    const SgScene *scene;
    SgBox box;
    SgDisc *discs;
    double text_size; /* Of the label of a page. */
    bool labels_only_marked;
} SgPlot;

/* The width of the white outline that separates a dot from its neighbours. */
static inline double sg_outline_width(const SgPlot *plot, uint32_t node) {
    return MIN(0.18 * plot->discs[node].radius, 0.08 * plot->text_size);
}

/* The ring around a marked page. */
typedef struct {
    SgDisc outer;
    double width;
} SgMarkRing;

static inline SgMarkRing sg_mark_ring(SgDisc page) {
    double width = CLAMP(0.25 * page.radius, 0.9, 1.6);
    return (SgMarkRing){{page.x, page.y, page.radius + 1.5 * width}, width};
}

/* Whether the page is pagination, an archive or the like, which is not worth a label. */
static inline bool sg_scene_is_generated(const SgScene *scene, uint32_t node) {
    return scene->generated && scene->generated[node].integer == 1;
}
