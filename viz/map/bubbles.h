/* Sections as bubbles, with arrows whose width shows the number of links between them. Bubble i is
 * the section of rank i, and `unit` is the size of the surrounding text. */
#pragma once

#include "viz/map/scene.h"

void sg_draw_bubbles(SgCanvas *canvas, const SgScene *scene, const GArray *bubbles, double unit);

/* A new array of SgEdge between the first `count` sections, heaviest first. Only the heaviest few
 * are kept, as all would be unreadable. */
GArray *sg_find_section_flows(const SgScene *scene, uint32_t count);

void sg_draw_arrows(SgCanvas *canvas, const SgScene *scene, const GArray *bubbles, double unit);
