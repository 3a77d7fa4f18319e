#include "search/dates/deadlines.h"

#include "page/link_flags.h"
#include "search/dates/deadline_label.h"

#include <string.h>

enum {
    MAX_LABEL_LENGTH = 240,
    /* A date this near the start of its segment may have its label in the segment before. */
    MAX_LEAD_LENGTH = sizeof "12:00 noon (local time) on Wednesday ",
    MAX_HEADING_LENGTH = 100,
};

typedef struct {
    SgDate date;
    SgDateLabel label;
    /* The starts of the segments that have its date and its label, and of the one before those. */
    uint32_t segment;
    uint32_t label_segment;
    uint32_t previous_segment;
} Deadline;

struct SgDeadlines {
    SgDateLabeller *labeller; /* NULL until a date is met. */
    GArray *dates;            /* Of SgFoundDate. */
    GArray *items;            /* Of Deadline, in order. */
    GString *words;
    Deadline best;
    bool has_several; /* Deadlines as sure as the best one differ from it. */
};

SgDeadlines *sg_deadlines_new(void) {
    SgDeadlines *deadlines = g_new0(SgDeadlines, 1);
    deadlines->dates = g_array_new(FALSE, FALSE, sizeof(SgFoundDate));
    deadlines->items = g_array_new(FALSE, FALSE, sizeof(Deadline));
    deadlines->words = g_string_new(NULL);
    return deadlines;
}

void sg_deadlines_free(SgDeadlines *deadlines) {
    if (!deadlines)
        return;
    g_clear_pointer(&deadlines->labeller, sg_date_labeller_free);
    g_array_unref(deadlines->dates);
    g_array_unref(deadlines->items);
    g_string_free(deadlines->words, TRUE);
    g_free(deadlines);
}

/* Labels a date by the text from `from` up to it, which may span segments. */
static SgDateLabel label_by(SgDeadlines *deadlines, const SgText *text, uint32_t from,
                            uint32_t to) {
    const char *content = text->content->str;
    from = MAX(from, to - MIN(to, MAX_LABEL_LENGTH));
    while ((content[from] & 0xC0) == 0x80)
        from++;
    GString *words = g_string_truncate(deadlines->words, 0);
    g_string_append_len(words, content + from, to - from);
    for (char *at = words->str; (at += strlen(at)) < words->str + words->len;)
        *at = ' ';
    if (!deadlines->labeller)
        deadlines->labeller = sg_date_labeller_new();
    return sg_date_label(deadlines->labeller, words->str, words->len);
}

/* `from` is the end of the date before it. */
static Deadline label_date(SgDeadlines *deadlines, const SgText *text, guint segment, uint32_t from,
                           const SgFoundDate *found) {
    const SgSegment *segments = (const SgSegment *)text->segments->data;
    uint32_t start = segments[segment].start;
    uint32_t to = found->range.start;
    Deadline deadline = {found->date, label_by(deadlines, text, MAX(from, start), to),
                         .segment = start};
    if (deadline.label == SG_DATE_UNLABELLED && segment > 0 && to - start <= MAX_LEAD_LENGTH &&
        from <= segments[segment - 1].start && segments[segment - 1].length <= MAX_HEADING_LENGTH)
        deadline.label = label_by(deadlines, text, segments[--segment].start, to);
    deadline.label_segment = segments[segment].start;
    deadline.previous_segment = segments[segment - (segment > 0)].start;
    return deadline;
}

static bool outranks(const Deadline *a, const Deadline *b) {
    return a->label != b->label ? a->label > b->label : a->date > b->date;
}

static void choose_best(SgDeadlines *deadlines) {
    const Deadline *items = (const Deadline *)deadlines->items->data;
    deadlines->best = (Deadline){0};
    deadlines->has_several = false;
    for (guint i = 0; i < deadlines->items->len; i++)
        if (outranks(&items[i], &deadlines->best))
            deadlines->best = items[i];
    for (guint i = 0; i < deadlines->items->len; i++)
        deadlines->has_several |=
            items[i].label == deadlines->best.label && items[i].date != deadlines->best.date;
}

void sg_deadlines_read(SgDeadlines *deadlines, const char *url, const SgText *text) {
    sg_dates_find(text->content->str, text->content->len,
                  sg_date_order_of_page(text->language->str, url), deadlines->dates);
    GArray *items = g_array_set_size(deadlines->items, 0);
    const SgSegment *segments = (const SgSegment *)text->segments->data;
    guint segment = 0;
    bool follows_deadline = false;
    for (guint i = 0; i < deadlines->dates->len; i++) {
        const SgFoundDate *found = &g_array_index(deadlines->dates, SgFoundDate, i);
        while (segment + 1 < text->segments->len &&
               segments[segment + 1].start <= found->range.start)
            segment++;
        if (segments[segment].flags & SG_LINK_IN_TEMPLATE)
            continue;
        Deadline next = label_date(deadlines, text, segment, i ? found[-1].range.end : 0, found);
        Deadline *last = follows_deadline ? &g_array_index(items, Deadline, items->len - 1) : NULL;
        if (next.label == SG_DATE_CONTINUED && last && last->segment == next.segment)
            last->date = next.date;
        follows_deadline = next.label >= SG_DATE_DEADLINE;
        if (follows_deadline)
            g_array_append_val(items, next);
    }
    choose_best(deadlines);
}

SgDate sg_deadline_of_page(const SgDeadlines *deadlines) {
    return deadlines->best.date;
}

/* The first deadline in or after the segment at `start`. */
static guint first_from(const GArray *items, uint32_t start) {
    guint low = 0;
    for (guint high = items->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(items, Deadline, middle).segment < start)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

SgDate sg_deadline_of_segment(const SgDeadlines *deadlines, uint32_t start) {
    const Deadline *items = (const Deadline *)deadlines->items->data;
    guint count = deadlines->items->len;
    guint first = first_from(deadlines->items, start);
    Deadline own = {0};
    for (guint i = first; i < count && items[i].label_segment <= start; i++)
        if (outranks(&items[i], &own))
            own = items[i];
    if (own.date)
        return own.date;
    if (!deadlines->has_several)
        return deadlines->best.date;
    Deadline next = {0};
    for (guint i = first; i < count && items[i].previous_segment == start; i++)
        if (outranks(&items[i], &next))
            next = items[i];
    return next.date;
}
