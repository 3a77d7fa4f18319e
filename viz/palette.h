/* The colours of maps and reports, as 0xRRGGBB. */
#pragma once

#include <stdint.h>

typedef uint32_t SgColor;

enum {
    SG_COLOR_WHITE = 0xFFFFFF,
    SG_COLOR_TEXT = 0x1B2430,
    SG_COLOR_MUTED = 0x5A6573,
    SG_COLOR_RULE = 0xD8DDE3,
    SG_COLOR_PANEL = 0xF3F5F8,
    SG_COLOR_ACCENT = 0x0072B2,
    SG_COLOR_GOOD = 0x00704F,
    SG_COLOR_WARNING = 0xB04600,
    SG_COLOR_ERROR = 0xA31B2F,
    SG_COLOR_NEUTRAL = 0xB4BAC2, /* For what has no colour of its own. */
};

/* The main colours differ also to colour-blind readers. */
enum { SG_MAIN_COLORS = 9, SG_PALETTE_SIZE = 21 };

/* A colour of the palette, and SG_COLOR_NEUTRAL from SG_PALETTE_SIZE on. */
SgColor sg_category_color(uint32_t number);

/* 1 for equal colours, and near 0 for those that nobody would confuse. */
double sg_color_likeness(SgColor a, SgColor b);

/* From light at 0 to dark at 1, so that it also reads in grey. */
SgColor sg_ramp_color(double position);

/* `from` at a share of 0, and `to` at 1. */
SgColor sg_color_mix(SgColor from, SgColor to, double share);

/* Channel 0 is red, 1 green and 2 blue; each is 0 to 255. */
static inline unsigned sg_color_channel(SgColor color, unsigned channel) {
    return color >> (16 - 8 * channel) & 0xFF;
}
