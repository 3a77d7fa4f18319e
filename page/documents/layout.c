#include "page/documents/layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ROW_BLOCKS = 30, MIN_UNFINISHED_LENGTH = 40 };

#define MARGIN_SHARE 0.075F
#define FULL_WIDTH_SHARE 0.65F

/* A paragraph or a cell. */
typedef struct Block {
    GString *text;
    SgBox box;
    float line_height;
    unsigned page;
    bool is_in_columns;
    bool is_in_margin; /* A running head, or the page's number. */
    bool is_absorbed;  /* By another block's text or row. */
    GPtrArray *row;    /* The blocks of the row that begins here, from the left; or NULL. */
} Block;

struct SgLayout {
    GPtrArray *blocks; /* In reading order. */
    Block *last_in_body;
};

static void free_block(void *data) {
    Block *block = data;
    g_string_free(block->text, TRUE);
    g_clear_pointer(&block->row, g_ptr_array_unref);
    g_free(block);
}

SgLayout *sg_layout_new(void) {
    SgLayout *layout = g_new0(SgLayout, 1);
    layout->blocks = g_ptr_array_new_with_free_func(free_block);
    return layout;
}

void sg_layout_free(SgLayout *layout) {
    if (layout)
        g_ptr_array_unref(layout->blocks);
    g_free(layout);
}

static void add_blocks(SgLayout *layout, const SgPrintedPage *page) {
    float margin = isinf(page->height) ? 0 : MARGIN_SHARE * page->height;
    Block *block = NULL;
    for (guint i = 0; i < page->lines->len; i++) {
        const SgLine *line = &g_array_index(page->lines, SgLine, i);
        if (!block || !line->continues) {
            block = g_new(Block, 1);
            *block = (Block){g_string_new(NULL), line->box, sg_box_height(line->box), page->number,
                             .is_in_columns = line->is_in_columns};
            g_ptr_array_add(layout->blocks, block);
        }
        sg_append_line(block->text, line->text, page->text);
        block->box = sg_box_union(block->box, line->box);
        block->is_in_margin = block->box.bottom < margin || block->box.top > page->height - margin;
    }
}

static int compare_floats(float a, float b) {
    return (a > b) - (a < b);
}

static int by_top(const void *a, const void *b) {
    return compare_floats((*(Block *const *)a)->box.top, (*(Block *const *)b)->box.top);
}

static int by_left(const void *a, const void *b) {
    return compare_floats((*(Block *const *)a)->box.left, (*(Block *const *)b)->box.left);
}

/* Blocks of a row that lie above one another are the paragraphs of one cell. */
static GPtrArray *merge_into_cells(GPtrArray *blocks) {
    g_ptr_array_sort(blocks, by_left);
    GPtrArray *cells = g_ptr_array_new();
    for (guint start = 0, end; start < blocks->len; start = end) {
        SgBox box = ((Block *)blocks->pdata[start])->box;
        for (end = start + 1;
             end < blocks->len && ((Block *)blocks->pdata[end])->box.left < box.right; end++)
            box = sg_box_union(box, ((Block *)blocks->pdata[end])->box);
        qsort((void *)(blocks->pdata + start), end - start, sizeof(Block *), by_top);
        Block *cell = blocks->pdata[start];
        for (guint i = start + 1; i < end; i++)
            g_string_append_printf(cell->text, "\n%s", ((Block *)blocks->pdata[i])->text->str);
        cell->box = box;
        g_ptr_array_add(cells, cell);
    }
    return cells;
}

/* The row takes the place of its leftmost cell in the reading order. */
static void make_row(GPtrArray *blocks) {
    GPtrArray *cells = merge_into_cells(blocks);
    for (guint i = 0; i < blocks->len; i++)
        ((Block *)blocks->pdata[i])->is_absorbed = blocks->pdata[i] != cells->pdata[0];
    ((Block *)cells->pdata[0])->row = cells;
}

/* Blocks at the same height make a row. Read in order, a table would come column by column, and a
 * date far from its label. For the same reason, a page without columns is read from the top. */
static void find_rows(Block **blocks, guint count) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        if (!blocks[i]->is_in_columns)
            g_ptr_array_add(sorted, blocks[i]);
    g_ptr_array_sort(sorted, by_top);
    if (sorted->len == count)
        memcpy((void *)blocks, (void *)sorted->pdata, count * sizeof(Block *));
    for (guint next = 0; next < sorted->len;) {
        g_autoptr(GPtrArray) level = g_ptr_array_new();
        for (float bottom = 0; next < sorted->len; next++) {
            Block *block = sorted->pdata[next];
            if (level->len > 0 && block->box.top > bottom - 0.4F * block->line_height)
                break;
            bottom = MAX(bottom, block->box.bottom);
            g_ptr_array_add(level, block);
        }
        if (level->len > 1 && level->len <= MAX_ROW_BLOCKS)
            make_row(level);
    }
}

/* A paragraph may go on at the top of the next column or page. */
static bool goes_on_in(const Block *first, const Block *second) {
    return !first->row && !second->row && first->text->len >= MIN_UNFINISHED_LENGTH &&
           (second->page != first->page || second->box.bottom < first->box.bottom) &&
           !sg_ends_sentence(first->text->str) && sg_begins_in_lower_case(second->text->str);
}

void sg_layout_add_page(SgLayout *layout, const SgPrintedPage *page) {
    if (page->lines->len == 0)
        return;
    sg_lines_analyse((SgLine *)page->lines->data, page->lines->len, FULL_WIDTH_SHARE * page->width);
    guint first = layout->blocks->len;
    add_blocks(layout, page);
    find_rows((Block **)layout->blocks->pdata + first, layout->blocks->len - first);
    for (guint i = first; i < layout->blocks->len; i++) {
        Block *block = layout->blocks->pdata[i];
        if (block->is_in_margin || block->is_absorbed)
            continue;
        block->is_absorbed = layout->last_in_body && goes_on_in(layout->last_in_body, block);
        if (block->is_absorbed)
            sg_append_line(layout->last_in_body->text, block->text->str, page->text);
        layout->last_in_body = block->is_absorbed ? NULL : block;
    }
}

/* The place of `cell` among the cells of `columns`: the one nearest to its middle. */
static guint column_of(const Block *cell, const GPtrArray *columns) {
    guint column = 0;
    for (guint i = 1; i < columns->len; i++) {
        SgBox before = ((Block *)columns->pdata[i - 1])->box;
        SgBox box = ((Block *)columns->pdata[i])->box;
        if (cell->box.left + cell->box.right > before.right + box.left)
            column = i;
    }
    return column;
}

/* A row with fewer cells than the first of its table has empty ones. NULL if they do not fit. */
static GPtrArray *texts_of_row(const GPtrArray *row, const GPtrArray *columns) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    if (row->len > columns->len)
        return NULL;
    for (guint i = 0; i < row->len; i++) {
        const Block *cell = row->pdata[i];
        guint column = row->len == columns->len ? i : column_of(cell, columns);
        if (column < texts->len)
            return NULL;
        while (texts->len < column)
            g_ptr_array_add(texts, g_strdup(""));
        g_ptr_array_add(texts, g_strdup(cell->text->str));
    }
    return g_steal_pointer(&texts);
}

/* A row in the margin is a running head, unless a table reaches that far. */
static bool continues_table(const Block *last, const Block *block) {
    return (!last->is_in_margin && !block->is_in_margin) ||
           (last->page == block->page && last->row->len == block->row->len &&
            block->box.top - last->box.bottom < 3 * block->line_height);
}

void sg_layout_write(SgLayout *layout, SgDocumentWriter *writer) {
    const GPtrArray *columns = NULL; /* The first row of the open table. */
    const Block *last_row = NULL;
    for (guint i = 0; i < layout->blocks->len; i++) {
        const Block *block = layout->blocks->pdata[i];
        if (block->is_absorbed)
            continue;
        sg_document_set_page(writer, block->page);
        if (!block->row) {
            sg_document_add_paragraph(writer, block->text->str);
            columns = NULL;
            continue;
        }
        GPtrArray *texts =
            columns && continues_table(last_row, block) ? texts_of_row(block->row, columns) : NULL;
        if (!texts) {
            sg_document_end_table(writer);
            columns = block->row;
            texts = texts_of_row(columns, columns);
        }
        sg_document_add_row(writer, texts, false);
        last_row = block;
    }
}
