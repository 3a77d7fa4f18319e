#include "viz/style.h"

#include "base/error.h"
#include "viz/category_colors.h"

enum { MAX_STEPS = 9 };

static const double min_size = 4;
static const double max_size = 40;

typedef struct {
    double low, mean, high; /* All 0 for a column of nulls. */
} Range;

static Range range_of(const SgColumn *column, size_t row_count) {
    Range range = {INFINITY, 0, -INFINITY};
    double count = 0;
    for (size_t row = 0; row < row_count; row++) {
        double value = sg_column_number(column, row);
        if (!isfinite(value))
            continue;
        range.low = MIN(range.low, value);
        range.high = MAX(range.high, value);
        range.mean += (value - range.mean) / ++count;
    }
    return count > 0 ? range : (Range){0};
}

static uint32_t add_swatch(SgStyle *style, char *name, SgColor color, uint32_t count) {
    style->swatches = g_renew(SgSwatch, style->swatches, style->swatch_count + 1);
    style->swatches[style->swatch_count] = (SgSwatch){name, color, count};
    return style->swatch_count++;
}

static void set_swatch(SgStyle *style, size_t row, uint32_t swatch) {
    style->swatch_of[row] = swatch;
    style->colors[row] = style->swatches[swatch].color;
}

static SgColor category_color(const SgColumn *column, size_t row, SgColor from_palette) {
    if (sg_column_is_null(column, row))
        return SG_COLOR_NEUTRAL;
    if (column->type == SG_BOOLEAN)
        return column->cells[row].integer ? SG_COLOR_WARNING : SG_COLOR_NEUTRAL;
    return from_palette;
}

static void color_by_category(SgStyle *style, const SgTable *nodes) {
    g_autoptr(SgCategories) categories = sg_categories_of(nodes, style->color_by);
    g_autofree SgColor *colors = sg_color_categories(categories, nodes);
    uint32_t named = MIN(categories->count, SG_MAX_COLORED_CATEGORIES);
    uint32_t others = (uint32_t)nodes->row_count;
    for (uint32_t rank = 0; rank < named; rank++) {
        const SgCategory *category = &categories->items[rank];
        add_swatch(style, g_strdup(category->name),
                   category_color(style->color_by, category->first_row, colors[rank]),
                   category->size);
        others -= category->size;
    }
    if (categories->count > named)
        add_swatch(style, g_strdup("all others"), SG_COLOR_NEUTRAL, others);
    for (size_t row = 0; row < nodes->row_count; row++)
        set_swatch(style, row, MIN(categories->of_row[row], named));
}

/* A swatch for each of a few whole numbers, such as depths. */
static void color_by_step(SgStyle *style, size_t row_count, Range range) {
    uint32_t steps = (uint32_t)(range.high - range.low) + 1;
    uint32_t counts[MAX_STEPS + 1] = {0}, swatches[MAX_STEPS + 1] = {0};
    for (size_t row = 0; row < row_count; row++) {
        double value = sg_column_number(style->color_by, row);
        style->swatch_of[row] = isfinite(value) ? (uint32_t)(value - range.low) : steps;
        counts[style->swatch_of[row]]++;
    }
    for (uint32_t step = 0; step < steps; step++)
        if (counts[step] > 0)
            swatches[step] = add_swatch(style, g_strdup_printf("%.0f", range.low + step),
                                        sg_ramp_color(step / MAX(steps - 1.0, 1)), counts[step]);
    if (counts[steps] > 0)
        swatches[steps] = add_swatch(style, g_strdup("none"), SG_COLOR_NEUTRAL, counts[steps]);
    for (size_t row = 0; row < row_count; row++)
        set_swatch(style, row, swatches[style->swatch_of[row]]);
}

/* Ranks and degrees have a few huge values. The scale is logarithmic, with a curvature that puts
 * the mean near its middle. Otherwise nearly all pages would have one colour. */
static void color_by_ramp(SgStyle *style, size_t row_count, Range range) {
    double span = range.high - range.low;
    double mean = span > 0 ? (range.mean - range.low) / span : 0.5;
    double curvature = MAX((1 - 2 * mean) / (mean * mean), 1e-6);
    for (size_t row = 0; row < row_count; row++) {
        double value = sg_column_number(style->color_by, row);
        double share = span > 0 ? (value - range.low) / span : 0.5;
        style->colors[row] = isfinite(value)
                                 ? sg_ramp_color(log1p(curvature * share) / log1p(curvature))
                                 : SG_COLOR_NEUTRAL;
    }
    style->low = range.low;
    style->middle = range.low + span * expm1(log1p(curvature) / 2) / curvature;
    style->high = range.high;
}

bool sg_holds_categories(const SgColumn *column) {
    static const char *const identifiers[] = {"community", "component", "status", NULL};
    return column->type == SG_TEXT || column->type == SG_BOOLEAN ||
           g_strv_contains(identifiers, column->name);
}

static void choose_colors(SgStyle *style, const SgTable *nodes) {
    size_t row_count = nodes->row_count;
    Range range = range_of(style->color_by, row_count);
    if (sg_holds_categories(style->color_by))
        color_by_category(style, nodes);
    else if (style->color_by->type == SG_INTEGER && range.high - range.low < MAX_STEPS)
        color_by_step(style, row_count, range);
    else
        color_by_ramp(style, row_count, range);
}

/* Area is linear in the value. The maximum size is reserved for values far above the mean, so that
 * small differences look small. */
static void choose_sizes(SgStyle *style, size_t row_count) {
    Range range = range_of(style->size_by, row_count);
    double zero = MIN(range.low, 0);
    double span = MAX(range.high - zero, 16 * (range.mean - zero));
    double min_area = min_size * min_size;
    double max_area = max_size * max_size;
    for (size_t row = 0; row < row_count; row++) {
        double value = sg_column_number(style->size_by, row);
        double share = isfinite(value) && span > 0 ? (value - zero) / span : 0;
        style->sizes[row] = sqrt(min_area + (max_area - min_area) * share);
    }
}

SgStyle *sg_style_new(const SgTable *nodes, const SgStyleOptions *options, GError **error) {
    const SgColumn *color_by =
        sg_table_require(nodes, options->color_by ? options->color_by : "section", error);
    if (!color_by)
        return NULL;
    const SgColumn *size_by =
        sg_table_require(nodes, options->size_by ? options->size_by : "pagerank", error);
    if (!size_by)
        return NULL;
    if (size_by->type == SG_TEXT) {
        sg_fail_usage(error, "cannot size pages by '%s', which is text: name a column of numbers",
                      size_by->name);
        return NULL;
    }
    SgStyle *style = g_new(SgStyle, 1);
    *style = (SgStyle){
        .color_by = color_by,
        .size_by = size_by,
        .colors = g_new0(SgColor, nodes->row_count + 1),
        .swatch_of = g_new0(uint32_t, nodes->row_count + 1),
        .sizes = g_new0(double, nodes->row_count + 1),
    };
    choose_colors(style, nodes);
    choose_sizes(style, nodes->row_count);
    return style;
}

void sg_style_free(SgStyle *style) {
    if (!style)
        return;
    for (uint32_t i = 0; i < style->swatch_count; i++)
        g_free(style->swatches[i].name);
    g_free(style->swatches);
    g_free(style->swatch_of);
    g_free(style->colors);
    g_free(style->sizes);
    g_free(style);
}

bool sg_style_nodes(SgTable *nodes, const SgStyleOptions *options, GError **error) {
    g_autoptr(SgStyle) style = sg_style_new(nodes, options, error);
    if (!style)
        return false;
    SgCell *colors = sg_table_rewrite(nodes, "color", SG_INTEGER);
    SgCell *sizes = sg_table_rewrite(nodes, "size", SG_REAL);
    for (size_t row = 0; row < nodes->row_count; row++) {
        colors[row].integer = style->colors[row];
        sizes[row].real = style->sizes[row];
    }
    return true;
}
