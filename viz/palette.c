#include "viz/palette.h"

#include <glib.h>
#include <math.h>

SgColor sg_category_color(uint32_t rank) {
    /* Six of Okabe and Ito's colours and three of Paul Tol's: both sets are made for colour-blind
     * readers. */
    static const SgColor colors[SG_CATEGORY_COLORS] = {
        0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0x56B4E9, 0x882255, 0xCC79A7, 0x332288, 0xDDCC77,
    };
    return rank < SG_CATEGORY_COLORS ? colors[rank] : SG_COLOR_NEUTRAL;
}

SgColor sg_ramp_color(double position) {
    /* Viridis backwards, with a yellow that shows on white. */
    static const SgColor stops[] = {0xE8CF1E, 0x5EC962, 0x21918C, 0x3B528B, 0x440154};
    const size_t spans = G_N_ELEMENTS(stops) - 1;
    double along = CLAMP(position, 0, 1) * (double)spans;
    size_t span = MIN((size_t)along, spans - 1);
    return sg_color_mix(stops[span], stops[span + 1], along - (double)span);
}

SgColor sg_color_mix(SgColor from, SgColor to, double share) {
    SgColor mix = 0;
    for (unsigned channel = 0; channel < 3; channel++)
        mix = mix << 8 | (SgColor)lround(sg_color_channel(from, channel) * (1 - share) +
                                         sg_color_channel(to, channel) * share);
    return mix;
}
