#include "viz/map/scene.h"

#include "viz/wording.h"

#include <string.h>

static bool has_columns(const SgTable *nodes, GError **error) {
    static const char *const names[] = {"url",      "title",   "depth", "inlinks", "outlinks",
                                        "pagerank", "section", "x",     "y"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (!sg_table_require(nodes, names[i], error))
            return false;
    return true;
}

SgScene *sg_scene_new(const SgMap *map, GError **error) {
    const SgTable *nodes = map->nodes;
    SgStyle *style = has_columns(nodes, error) ? sg_style_new(nodes, &map->style, error) : NULL;
    if (!style)
        return NULL;
    SgScene *scene = g_new(SgScene, 1);
    *scene = (SgScene){
        .map = map,
        .node_count = map->graph->node_count,
        .noun = map->group ? map->group : "page",
        .shape = sg_shape_of_layout(map->layout),
        .style = style,
        .sections = sg_categories_of(nodes, sg_table_find(nodes, "section")),
        .titles = sg_titles_new(map->site, map->pages ? map->pages : nodes),
        .marked = sg_table_cells(nodes, "marked"),
        .generated = sg_table_cells(nodes, "generated"),
    };
    for (uint32_t edge = 0; edge < map->graph->edge_count; edge++)
        scene->structural_count += sg_scene_is_structural(scene, edge);
    for (uint32_t node = 0; node < scene->node_count; node++)
        scene->marked_count += sg_scene_is_marked(scene, node);
    return scene;
}

void sg_scene_free(SgScene *scene) {
    if (!scene)
        return;
    sg_style_free(scene->style);
    sg_categories_free(scene->sections);
    sg_titles_free(scene->titles);
    g_free(scene);
}

SgColor sg_scene_section_color(const SgScene *scene, uint32_t section) {
    bool is_by_section =
        !scene->has_own_colors && g_str_equal(scene->style->color_by->name, "section");
    return is_by_section ? scene->style->colors[scene->sections->items[section].first_row]
                         : SG_COLOR_NEUTRAL;
}

char *sg_scene_section_name(const SgScene *scene, uint32_t section) {
    g_autofree char *path = sg_short_url(scene->map->site, scene->sections->items[section].name);
    size_t length = strlen(path);
    if (strcmp(path, "/") == 0)
        return g_strdup("top level");
    if (length > 2 && path[0] == '/' && path[length - 1] == '/')
        return g_strndup(path + 1, length - 2);
    return g_steal_pointer(&path);
}

uint32_t *sg_scene_section_links(const SgScene *scene, uint32_t count) {
    const SgGraph *graph = scene->map->graph;
    const uint32_t *section = scene->sections->of_row;
    uint32_t *links = g_new0(uint32_t, (size_t)count * count + 1);
    for (uint32_t node = 0; node < graph->node_count; node++)
        for (uint32_t edge = graph->first[node]; edge < graph->first[node + 1]; edge++)
            if (section[node] < count && section[graph->target[edge]] < count)
                links[section[node] * count + section[graph->target[edge]]]++;
    return links;
}

char *sg_scene_summary(const SgScene *scene) {
    SgShortText date = sg_date(scene->map->site->time);
    return g_strdup_printf("%s · %s%s%s", sg_counted(scene->node_count, scene->noun).text,
                           sg_counted(scene->map->graph->edge_count, "link").text,
                           *date.text ? " · " : "", date.text);
}
