/* The figures of page one: first those that a client asks for, then the four of the graph. */
#include "viz/report/parts.h"
#include "viz/shapes.h"

enum { CARDS_IN_ROW = 4, GAP = 6, INSET = 7 };

typedef struct {
    const char *name;
    SgShortText value;
    char *sentence;
    SgColor color; /* Of the value; 0 for that of text. */
} Card;

/* Makes a card of a report, which may be that of an earlier version, without an audit. */
typedef Card CardBuilder(const SgReport *report);

static Card pages_card(const SgReport *report) {
    const SgMap *map = report->map;
    double orphans = sg_headline_figure(report, "orphans");
    return (Card){
        .name = "Pages",
        sg_whole(map->graph->node_count),
        orphans > 0
            ? g_strdup_printf("And %s, not linked.", sg_counted(orphans, "orphan").text)
            : g_strdup_printf("Joined by %s.", sg_counted(map->graph->edge_count, "link").text)};
}

static Card indexable_card(const SgReport *report) {
    double count = sg_headline_figure(report, "indexable");
    return (Card){.name = "Indexable pages",
                  sg_whole(count),
                  isnan(count)
                      ? g_strdup("The source does not tell.")
                      : g_strdup_printf("Search engines may list %s.",
                                        sg_percent(count / report->map->graph->node_count).text)};
}

static Card errors_card(const SgReport *report) {
    double errors = sg_headline_figure(report, "errors");
    if (isnan(errors))
        return (Card){.name = "Errors", sg_whole(errors), g_strdup("There was no audit.")};
    return (Card){
        "Errors", sg_whole(errors),
        g_strdup_printf("With %s, %s.",
                        sg_counted(sg_headline_figure(report, "warnings"), "warning").text,
                        sg_counted(sg_headline_figure(report, "notices"), "notice").text),
        errors > 0 ? SG_COLOR_ERROR : SG_COLOR_GOOD};
}

static Card near_card(const SgReport *report) {
    double share = sg_headline_figure(report, "within_three_clicks");
    double far = round((1 - share) * report->map->graph->node_count);
    Card card = {.name = "Within three clicks", sg_percent(share)};
    if (far > 0)
        card.sentence = g_strdup_printf("%s %s deeper.", sg_counted(far, "page").text,
                                        far == 1 ? "lies" : "lie");
    else
        card.sentence = g_strdup(isnan(share) ? "There is no start page." : "No page lies deeper.");
    return card;
}

static const char no_paths[] = "No page leads to another, so there is no path.";

static Card diameter_card(const SgReport *report) {
    double clicks = sg_report_figure(report, "diameter");
    SgShortText value = sg_figure_text(report->figures, 0, "diameter", sg_whole);
    if (!(clicks > 0))
        return (Card){.name = "Diameter", value, g_strdup(no_paths)};
    const char *limit = sg_report_figure(report, "diameter_is_lower_bound") == 1
                            ? "at most, in a sample"
                            : "at most";
    return (Card){.name = "Diameter",
                  value,
                  g_strdup_printf("One page leads to another in %s %s.",
                                  sg_counted(clicks, "click").text, limit)};
}

static Card path_card(const SgReport *report) {
    double clicks = sg_report_figure(report, "average_path_length");
    SgShortText pairs = sg_percent(sg_report_figure(report, "connected_pairs"));
    return (Card){.name = "Average path length",
                  sg_figure_text(report->figures, 0, "average_path_length", sg_decimal),
                  clicks > 0
                      ? g_strdup_printf("Pages are %s clicks apart; %s of pairs have a path.",
                                        sg_decimal(clicks).text, pairs.text)
                      : g_strdup(no_paths)};
}

static Card degree_card(const SgReport *report) {
    double degree = sg_report_figure(report, "average_degree");
    return (Card){.name = "Average degree",
                  sg_decimal(degree),
                  degree > 0 ? g_strdup_printf("On average, a page links to %s other pages of the "
                                               "site.",
                                               sg_decimal(degree).text)
                             : g_strdup("No page links to another page of the site.")};
}

static Card density_card(const SgReport *report) {
    double density = sg_report_figure(report, "density");
    return (Card){.name = "Density",
                  sg_decimal(density),
                  isfinite(density)
                      ? g_strdup_printf("Of all the links that could join two pages, %s exist.",
                                        density > 0 ? sg_percent(density).text : "none")
                      : g_strdup("It takes two pages to have a density.")};
}

typedef struct {
    CardBuilder *builders[CARDS_IN_ROW];
    double height;
    double value_size;
    int sentence_lines;
} CardRow;

/* `earlier` is the value before a migration, or NULL. */
static void draw_card(const SgFlow *flow, SgBox box, const CardRow *row, const Card *card,
                      const char *earlier) {
    SgCanvas *canvas = flow->canvas;
    sg_trace_rounded_box(canvas, box, 5);
    sg_fill(canvas, SG_COLOR_PANEL, 1);
    box = (SgBox){box.x + INSET, box.y + INSET - 2, box.width - 2 * INSET, box.height};
    sg_draw_text(canvas, card->name, box.x, box.y,
                 (SgTextStyle){8.2, SG_COLOR_MUTED, .bold = true});
    const char *partial = flow->site->incomplete ? "partial" : "";
    g_autofree char *note =
        earlier ? g_strdup_printf("%s%swas %s", partial, *partial ? "; " : "", earlier)
                : g_strdup(partial);
    double size = MIN(row->value_size, (*note ? 95.0 : 150.0) / (double)strlen(card->value.text));
    double baseline = box.y + 11 + row->value_size;
    SgBox value =
        sg_draw_text(canvas, card->value.text, box.x, baseline - 1.06 * size,
                     (SgTextStyle){size, card->color ? card->color : SG_COLOR_TEXT, .bold = true});
    sg_draw_text(canvas, note, box.x + value.width + 4, baseline - 7.4,
                 (SgTextStyle){7, *partial ? SG_COLOR_WARNING : SG_COLOR_MUTED,
                               .width = box.width - value.width + 2});
    sg_draw_text(
        canvas, card->sentence, box.x, baseline + 3.5,
        (SgTextStyle){7, SG_COLOR_TEXT, .width = box.width + 3, .lines = row->sentence_lines});
}

static void add_row(SgFlow *flow, const SgReport *report, const CardRow *row) {
    const SgMigration *migration = report->migration;
    SgBox box = sg_flow_allocate(flow, row->height);
    double pitch = (box.width + GAP) / CARDS_IN_ROW;
    for (int i = 0; i < CARDS_IN_ROW; i++) {
        Card card = row->builders[i](report);
        Card old = migration && row->builders[i] != errors_card
                       ? row->builders[i](&(SgReport){.map = migration->old_map,
                                                      .figures = migration->figures,
                                                      .headline = migration->old_headline})
                       : (Card){0};
        draw_card(flow, (SgBox){box.x + i * pitch, box.y, pitch - GAP, box.height}, row, &card,
                  old.name ? old.value.text : NULL);
        g_free(card.sentence);
        g_free(old.sentence);
    }
}

void sg_report_cards(SgFlow *flow, const SgReport *report, const SgScene *scene G_GNUC_UNUSED) {
    static const CardRow site = {{pages_card, indexable_card, errors_card, near_card}, 55, 20, 1};
    static const CardRow graph = {{diameter_card, path_card, degree_card, density_card}, 58, 13, 2};
    add_row(flow, report, &site);
    flow->y += GAP;
    add_row(flow, report, &graph);
}
