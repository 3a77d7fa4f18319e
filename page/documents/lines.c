/* A line continues a paragraph if it follows at the usual distance, and its first word would not
 * have fitted on the line before. A line that has another beside it may be a cell of a table, and
 * needs more evidence. Distances are in heights of a line. */
#include "page/documents/lines.h"

#include <math.h>
#include <string.h>

enum { LONG_LINE = 30, SHORT_LINE = 16, MIN_COLUMN_LINES = 5, MAX_COMPARED_LINES = 100 };

#define SINGLE_SPACING 1.4F
#define DOUBLE_SPACING 2.4F

/* Lines that follow each other down the page. */
typedef struct {
    SgBox box;
    unsigned count, long_count, lower_case_count;
    float wrap_distance; /* The least from a line down to one that plainly continues it; or 0. */
    bool has_twin;       /* Both it and one beside it are running text. */
} Column;

typedef struct {
    SgLine *line;
    Column *column;
    float right_edge;
    bool has_neighbour;
    bool has_level_neighbour; /* On the same baseline. */
} Placement;

SgBox sg_box_union(SgBox a, SgBox b) {
    return (SgBox){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                   MAX(a.bottom, b.bottom)};
}

bool sg_begins_in_lower_case(const char *text) {
    return g_unichar_islower(g_utf8_get_char(text));
}

bool sg_ends_sentence(const char *text) {
    return *text && strchr(".!?:;", text[strlen(text) - 1]);
}

static gunichar last_character(const char *text) {
    return g_utf8_get_char(g_utf8_prev_char(text + strlen(text)));
}

/* "•", "-", "3.", "2.1." and "a)", before a space. */
static bool begins_list_item(const char *text) {
    gunichar first = g_utf8_get_char(text);
    if (!g_unichar_isalnum(first))
        return *g_utf8_next_char(text) == ' ' && first != U'§' && first != '&';
    size_t length = strspn(text, "0123456789.");
    if (length == 0)
        return g_ascii_isalpha(*text) && g_str_has_prefix(text + 1, ") ");
    return length <= strlen("1.2.3.") && strspn(text, "0123456789") <= 2 &&
           (text[length] == ')' || (text[length - 1] == '.' && text[length] == ' '));
}

static bool overlap_across(SgBox a, SgBox b) {
    return a.left < b.right && b.left < a.right;
}

static bool is_below(SgBox upper, SgBox lower, float max_distance) {
    float distance = (lower.top - upper.top) / sg_box_height(upper);
    return distance > 0.5F && distance <= max_distance && overlap_across(upper, lower);
}

static bool is_plain_continuation(const SgLine *upper, const SgLine *lower) {
    return sg_begins_in_lower_case(lower->text) && !begins_list_item(lower->text) &&
           !sg_ends_sentence(upper->text) && is_below(upper->box, lower->box, DOUBLE_SPACING);
}

static void find_columns(SgLine *lines, size_t count, Placement *placements, Column *columns) {
    Column *column = NULL;
    for (size_t i = 0; i < count; i++) {
        SgLine *line = &lines[i];
        if (i == 0 || !is_below(line[-1].box, line->box, 2 * DOUBLE_SPACING)) {
            column = columns++;
            *column = (Column){.box = line->box};
        } else if (is_plain_continuation(line - 1, line)) {
            float distance = line->box.top - line[-1].box.top;
            if (column->wrap_distance == 0 || distance < column->wrap_distance)
                column->wrap_distance = distance;
        }
        column->box = sg_box_union(column->box, line->box);
        column->count++;
        column->long_count += strlen(line->text) >= LONG_LINE;
        column->lower_case_count += sg_begins_in_lower_case(line->text);
        placements[i] = (Placement){line, column, .right_edge = INFINITY};
    }
}

static bool is_running_text(const Column *column) {
    return column->count >= MIN_COLUMN_LINES && 2 * column->long_count > column->count &&
           4 * column->lower_case_count >= column->count;
}

static void note_neighbours(Placement *left, Placement *right) {
    if (is_running_text(left->column) && is_running_text(right->column) &&
        !overlap_across(left->column->box, right->column->box)) {
        left->column->has_twin = right->column->has_twin = true;
        return;
    }
    SgBox a = left->line->box;
    SgBox b = right->line->box;
    bool is_level = fabsf(a.bottom - b.bottom) < 0.3F * sg_box_height(a);
    left->has_neighbour = right->has_neighbour = true;
    left->has_level_neighbour |= is_level;
    right->has_level_neighbour |= is_level;
    left->right_edge = MIN(left->right_edge, b.left - sg_box_height(a));
}

static int by_top(const void *a, const void *b) {
    float first = (*(Placement *const *)a)->line->box.top;
    float second = (*(Placement *const *)b)->line->box.top;
    return (first > second) - (first < second);
}

static void find_neighbours(Placement *placements, size_t count) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_sized_new((guint)count);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(sorted, &placements[i]);
    g_ptr_array_sort(sorted, by_top);
    for (size_t i = 0; i < count; i++) {
        Placement *one = sorted->pdata[i];
        SgBox box = one->line->box;
        for (size_t k = i + 1; k < MIN(count, i + MAX_COMPARED_LINES); k++) {
            Placement *other = sorted->pdata[k];
            if (other->line->box.top > box.bottom - 0.3F * sg_box_height(box))
                break;
            if (other->line->box.left >= box.right)
                note_neighbours(one, other);
            else if (other->line->box.right <= box.left)
                note_neighbours(other, one);
        }
    }
}

static bool is_full(const Placement *upper, const SgLine *lower) {
    SgBox box = lower->box;
    float word_width = (box.right - box.left) * (float)(strcspn(lower->text, " ") + 2) /
                       (float)strlen(lower->text);
    return upper->line->box.right + word_width >= MIN(upper->right_edge, upper->column->box.right);
}

static bool continues(const Placement *upper, const Placement *lower, float full_width) {
    const SgLine *a = upper->line;
    const SgLine *b = lower->line;
    float height = sg_box_height(a->box);
    if (upper->column != lower->column)
        return false;
    if (is_plain_continuation(a, b) && !lower->has_level_neighbour &&
        strlen(a->text) >= SHORT_LINE && strchr(a->text, ' '))
        return true;
    float wrap_distance = upper->column->wrap_distance;
    if (!is_below(a->box, b->box,
                  wrap_distance > 0 ? 1.12F * wrap_distance / height : SINGLE_SPACING) ||
        fabsf(sg_box_height(b->box) - height) > 0.2F * height || !is_full(upper, b))
        return false;
    gunichar last = last_character(a->text);
    /* In "until 4." and "4. März" the number is no marker of a list. */
    if (begins_list_item(b->text) && !(g_ascii_isdigit(*b->text) && g_unichar_islower(last) &&
                                       a->box.right - a->box.left >= full_width))
        return false;
    if (lower->has_level_neighbour)
        return sg_begins_in_lower_case(b->text) && strchr(a->text, ' ');
    if (upper->has_neighbour)
        return true;
    return strlen(a->text) >= LONG_LINE &&
           (wrap_distance > 0 || g_unichar_islower(last) || last == ',' || last == '-' ||
            a->box.right - a->box.left >= full_width);
}

void sg_lines_analyse(SgLine *lines, size_t count, float full_width) {
    g_autofree Placement *placements = g_new(Placement, count);
    g_autofree Column *columns = g_new(Column, count);
    find_columns(lines, count, placements, columns);
    find_neighbours(placements, count);
    for (size_t i = 0; i < count; i++) {
        lines[i].continues = i > 0 && continues(&placements[i - 1], &placements[i], full_width);
        lines[i].is_in_columns = placements[i].column->has_twin;
    }
}

/* Whether the word at the end of `paragraph`, with its hyphen and the rest from `line`, is there.
 */
static bool is_compound(const GString *paragraph, const char *line, const char *context) {
    const char *space = memrchr(paragraph->str, ' ', paragraph->len);
    const char *start = space ? space + 1 : paragraph->str;
    g_autofree char *word = g_strdup_printf("%s%.*s", start, (int)strcspn(line, " .,;:)"), line);
    return strchr(start, '-') < paragraph->str + paragraph->len - 1 || strstr(context, word);
}

void sg_append_line(GString *paragraph, const char *line, const char *context) {
    const char *last = g_utf8_find_prev_char(paragraph->str, paragraph->str + paragraph->len);
    const char *before = last ? g_utf8_find_prev_char(paragraph->str, last) : NULL;
    gunichar mark = before && *before != ' ' ? g_utf8_get_char(last) : 0;
    bool is_hyphen = mark == '-' || mark == U'‐';
    if (mark == 0xAD || (is_hyphen && g_unichar_isalpha(g_utf8_get_char(before)) &&
                         sg_begins_in_lower_case(line) && !is_compound(paragraph, line, context)))
        g_string_truncate(paragraph, (size_t)(last - paragraph->str));
    else if (last && !is_hyphen)
        g_string_append_c(paragraph, ' ');
    g_string_append(paragraph, line);
}
