#include "viz/report/histogram.h"

#include "viz/shapes.h"
#include "viz/text.h"

/* Ranges need more room under a bar than single numbers do. */
enum { MAX_RANGES = 8 };

/* Bar i holds the values from starts[i] up to starts[i + 1]. */
typedef struct {
    double starts[SG_MAX_BARS + 1];
    unsigned count;
    bool is_open; /* The last bar has no upper end. */
} BinEdges;

/* 1, 2, 5, 10, 20 and so on. */
static double round_number(unsigned index) {
    static const double leading[] = {1, 2, 5};
    unsigned zeros = index / 3;
    return leading[index % 3] * pow(10, zeros);
}

static BinEdges linear_edges(double low, double high) {
    double step = 1;
    if (high - low >= SG_MAX_NARROW_BARS)
        for (unsigned index = 0; floor(high / step) - floor(low / step) >= MAX_RANGES; index++)
            step = round_number(index);
    BinEdges edges = {.starts = {floor(low / step) * step}};
    for (; edges.starts[edges.count] <= high; edges.count++)
        edges.starts[edges.count + 1] = edges.starts[edges.count] + step;
    edges.starts[0] = low;
    return edges;
}

static BinEdges logarithmic_edges(double high) {
    BinEdges edges = {.starts = {0}};
    for (; edges.starts[edges.count] <= high && edges.count <= MAX_RANGES; edges.count++)
        edges.starts[edges.count + 1] = round_number(edges.count);
    edges.is_open = edges.count > MAX_RANGES - 1;
    edges.count = MIN(edges.count, MAX_RANGES);
    return edges;
}

static BinEdges single_edges(double low, double high) {
    enum { SINGLES_BEFORE_TAIL = 15 };
    static const double tail[] = {20, 50, 100, INFINITY};
    bool has_tail = high >= SG_MAX_BARS;
    BinEdges edges = {.starts = {MIN(low, 1)}};
    for (; edges.starts[edges.count] <= high && !edges.is_open; edges.count++) {
        bool is_range = has_tail && edges.count >= SINGLES_BEFORE_TAIL;
        edges.starts[edges.count + 1] =
            is_range ? tail[edges.count - SINGLES_BEFORE_TAIL] : edges.starts[edges.count] + 1;
        edges.is_open = isinf(edges.starts[edges.count + 1]);
    }
    return edges;
}

static BinEdges choose_edges(SgBins bins, double low, double high) {
    if (low > high)
        return (BinEdges){.count = 0};
    if (bins == SG_BINS_SINGLE)
        return single_edges(low, high);
    return bins == SG_BINS_LOGARITHMIC && high >= SG_MAX_NARROW_BARS ? logarithmic_edges(high)
                                                                     : linear_edges(low, high);
}

static SgShortText label_of(const BinEdges *edges, unsigned bar) {
    double first = edges->starts[bar];
    double last = edges->starts[bar + 1] - 1;
    SgShortText label = sg_whole(first);
    if (edges->is_open && bar + 1 == edges->count) {
        g_strlcat(label.text, "+", sizeof label.text);
    } else if (last >= 1000 && last > first) {
        g_snprintf(label.text, sizeof label.text, "%s–", sg_compact(first).text);
    } else if (last > first) {
        g_snprintf(label.text, sizeof label.text, "%.0f–%.0f", first, last);
    }
    return label;
}

SgHistogram sg_histogram(const SgColumn *values, const SgColumn *weights, size_t row_count,
                         SgBins bins) {
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t row = 0; row < row_count; row++) {
        low = fmin(low, sg_column_number(values, row));
        high = fmax(high, sg_column_number(values, row));
    }
    BinEdges edges = choose_edges(bins, low, high);
    SgHistogram histogram = {.bar_count = edges.count};
    for (unsigned bar = 0; bar < edges.count; bar++)
        histogram.bars[bar].label = label_of(&edges, bar);
    for (size_t row = 0; row < row_count; row++) {
        double value = sg_column_number(values, row);
        unsigned bar = isnan(value) ? edges.count : 0;
        while (bar + 1 < edges.count && value >= edges.starts[bar + 1])
            bar++;
        histogram.bars[bar].count += weights ? sg_column_number(weights, row) : 1;
    }
    if (histogram.bars[edges.count].count > 0)
        histogram.bars[histogram.bar_count++].label = (SgShortText){"none"};
    return histogram;
}

static void draw_bars(SgCanvas *canvas, SgBox box, const SgHistogram *histogram) {
    const double size = 7;
    double tallest = 1;
    for (unsigned i = 0; i < histogram->bar_count; i++)
        tallest = MAX(tallest, histogram->bars[i].count);
    double pitch = box.width / histogram->bar_count;
    double width = MIN(0.74 * pitch, 38);
    bool has_room = tallest < (pitch > 40 ? 1e7 : 1e3) || (pitch > 27 && tallest < 1e5);
    double base = box.y + box.height;
    for (unsigned i = 0; i < histogram->bar_count; i++) {
        const SgBar *bar = &histogram->bars[i];
        double x = box.x + (i + 0.5) * pitch;
        double height = bar->count > 0 ? MAX(box.height * bar->count / tallest, 0.8) : 0;
        sg_fill_box(canvas, (SgBox){x - width / 2, base - height, width, height},
                    g_str_equal(bar->label.text, "none") ? SG_COLOR_NEUTRAL : SG_COLOR_ACCENT);
        sg_draw_text(canvas, (has_room ? sg_whole : sg_compact)(bar->count).text, x,
                     base - height - sg_line_height(size) - 1,
                     (SgTextStyle){size, SG_COLOR_TEXT, .align = SG_CENTER});
        sg_draw_text(canvas, bar->label.text, x, base + 2,
                     (SgTextStyle){size, SG_COLOR_MUTED, .align = SG_CENTER});
    }
}

void sg_draw_histogram(SgCanvas *canvas, SgBox box, const SgHistogram *histogram, const char *title,
                       const char *axis) {
    enum { ABOVE_BARS = 32, BELOW_BARS = 26 };
    SgBox bars = {box.x, box.y + ABOVE_BARS, box.width, box.height - ABOVE_BARS - BELOW_BARS};
    double base = bars.y + bars.height;
    SgTextStyle note = {7.5, SG_COLOR_MUTED, .align = SG_CENTER, .width = box.width};
    sg_draw_text(canvas, title, box.x, box.y,
                 (SgTextStyle){9.5, SG_COLOR_TEXT, true, .width = box.width});
    if (histogram->bar_count > 0)
        draw_bars(canvas, bars, histogram);
    else
        sg_draw_text(canvas, "None", box.x + box.width / 2, bars.y + bars.height / 2, note);
    sg_draw_rule(canvas, box.x, base, box.width, SG_COLOR_MUTED);
    sg_draw_text(canvas, axis, box.x + box.width / 2, base + BELOW_BARS / 2.0, note);
}
