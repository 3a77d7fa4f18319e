#include "viz/palette.h"

#include <glib.h>
#include <math.h>

SgColor sg_category_color(uint32_t number) {
    /* The main colours are six of Okabe and Ito's and three of Paul Tol's. The others fill the gaps
     * between them. */
    static const SgColor colors[SG_PALETTE_SIZE] = {
        0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0x56B4E9, 0x882255, 0xCC79A7,
        0x332288, 0xDDCC77, 0x9B4DCA, 0x7FC94A, 0x8C510A, 0xE7298A, 0x3CCFC0,
        0x8A8F22, 0x5468FF, 0xFF8F80, 0x0B5D3B, 0xA99CF5, 0xC4122F, 0x2F4858,
    };
    return number < SG_PALETTE_SIZE ? colors[number] : SG_COLOR_NEUTRAL;
}

/* Lightness, red against green, and yellow against blue. The second counts least, as colour-blind
 * readers miss it. */
double sg_color_likeness(SgColor a, SgColor b) {
    double change[3];
    for (unsigned channel = 0; channel < 3; channel++)
        change[channel] = (double)sg_color_channel(a, channel) - sg_color_channel(b, channel);
    double lightness = 0.3 * change[0] + 0.6 * change[1] + 0.1 * change[2];
    double redness = 0.3 * (change[0] - change[1]);
    double yellowness = 0.5 * ((change[0] + change[1]) / 2 - change[2]);
    return exp(-sqrt(lightness * lightness + redness * redness + yellowness * yellowness) / 15);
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
