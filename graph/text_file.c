#include "graph/text_file.h"

#include "graph/readers/lines.h"

char **sg_read_lines(const char *path, GError **error) {
    g_autoptr(SgInput) input = sg_input_open(path, error);
    if (!input)
        return NULL;
    sg_input_begin_text(input);
    g_auto(SgLines) lines = sg_lines_begin(input);
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    while (sg_lines_next(&lines))
        g_strv_builder_add(all, lines.text->str);
    if (!sg_input_check(input, error) || !sg_lines_end(&lines, error))
        return NULL;
    return g_strv_builder_end(all);
}
