#include "api/migration/tree_edits.h"

#include "api/analysis/find_url.h"
#include "api/migration/plan/new_urls.h"
#include "base/error.h"
#include "graph/address.h"
#include "metrics/roles/url_shape.h"
#include "restructure/plan/slug.h"

#include <string.h>

const char *const sg_tree_edit_names[] = {"move", "rename", "merge", "remove", "remove-branch",
                                          "add",  "link",   "menu",  NULL};

typedef struct {
    const SgPlanTree *tree;
    const SgTreeEdit *edit;
    uint32_t page;
    uint32_t target;
    GString *steps;
} Writer;

static const char *path_of(const char *url) {
    return sg_address_of(url).path;
}

static const char *page_path(const Writer *writer, uint32_t page) {
    return path_of(writer->tree->site->urls[page].url);
}

static const char *folder_path(const Writer *writer, uint32_t page) {
    return path_of(writer->tree->folders[page]);
}

/* "VERB FIRST WORD SECOND "TEXT"", where the last three may be NULL. */
static void write_step(const Writer *writer, const char *verb, const char *first, const char *word,
                       const char *second, const char *text) {
    g_string_append(writer->steps, verb);
    sg_plan_append_address(writer->steps, first);
    if (second) {
        g_string_append_printf(writer->steps, " %s", word);
        sg_plan_append_address(writer->steps, second);
    }
    if (text)
        sg_plan_append_text(writer->steps, text);
    g_string_append_c(writer->steps, '\n');
}

/* The pages other than `page` whose addresses lie in its folder. */
static uint32_t count_in_folder(const SgPlanTree *tree, uint32_t page) {
    uint32_t count = 0;
    for (uint32_t other = 0; other < tree->page_count; other++)
        count +=
            other != page && g_str_has_prefix(tree->site->urls[other].url, tree->folders[page]);
    return count;
}

static bool is_in_own_folder(const Writer *writer) {
    return g_str_has_prefix(page_path(writer, writer->page), folder_path(writer, writer->page));
}

/* Whether it is a page such as /java/util/package-summary.html, named apart from its folder. */
static bool is_front_page(const Writer *writer) {
    const char *url = writer->tree->site->urls[writer->page].url;
    return sg_url_stem(url).length >= strlen(writer->tree->folders[writer->page]);
}

static char *folder_of_address(const char *path) {
    g_autofree char *url = g_strconcat("http://host", path, NULL);
    SgUrlSpan stem = sg_url_stem(url);
    g_autofree char *folder = g_strdup_printf("%.*s/", (int)stem.length, stem.start);
    return g_strdup(path_of(folder));
}

/* Moves the page to `address`, and the pages in its folder to `new_folder`. */
static void write_move(const Writer *writer, const char *address, const char *new_folder) {
    const char *path = page_path(writer, writer->page);
    const char *folder = folder_path(writer, writer->page);
    bool moves_folder =
        count_in_folder(writer->tree, writer->page) > 0 && !g_str_equal(folder, new_folder);
    if (moves_folder)
        write_step(writer, "move section", folder, "to", new_folder, NULL);
    g_autofree char *now = moves_folder && is_in_own_folder(writer)
                               ? g_strconcat(new_folder, path + strlen(folder), NULL)
                               : g_strdup(path);
    if (!g_str_equal(now, address))
        write_step(writer, "move page", now, "to", address, NULL);
}

static bool is_in_menu(const Writer *writer, uint32_t page) {
    const SgTable *menu = writer->tree->planned->menu;
    for (size_t row = 0; row < menu->row_count; row++)
        if (g_str_equal(sg_table_cells(menu, "url")[row].text, writer->tree->site->urls[page].url))
            return true;
    return false;
}

static bool move(const Writer *writer, GError **error) {
    const SgPlanTree *tree = writer->tree;
    uint32_t page = writer->page, target = writer->target, parent = tree->parents[page];
    if (sg_plan_tree_is_within(tree, target, page))
        return sg_fail(error, "a page cannot go under itself, or under a page of its own branch");
    if (target == parent)
        return sg_fail(error, "it is there already");
    const char *under = folder_path(writer, target);
    const char *folder = folder_path(writer, page);
    g_autofree char *new_folder = g_strconcat(under, sg_url_last_part(folder), NULL);
    const char *path = page_path(writer, page);
    g_autofree char *address = is_front_page(writer)
                                   ? g_strconcat(new_folder, path + strlen(folder), NULL)
                                   : g_strconcat(under, sg_url_last_part(path), NULL);
    if (parent != SG_NONE && sg_plan_tree_has_link(tree, parent, page) && !is_in_menu(writer, page))
        write_step(writer, "remove link", page_path(writer, parent), "->", path, NULL);
    write_move(writer, address, new_folder);
    if (!sg_plan_tree_has_link(tree, target, page))
        write_step(writer, "add link", page_path(writer, target), "->", address, NULL);
    return true;
}

/* The address that the user typed, as a path. */
static char *typed_path(const Writer *writer) {
    const char *path = path_of(writer->edit->address);
    return g_strconcat(*path == '/' ? "" : "/", path, NULL);
}

static bool rename_page(const Writer *writer, GError **error) {
    const SgTreeEdit *edit = writer->edit;
    const char *path = page_path(writer, writer->page);
    g_autofree char *decoded = sg_decoded_url(path);
    g_autofree char *address = edit->address ? typed_path(writer) : g_strdup(path);
    if (edit->title && !g_str_equal(edit->title, writer->tree->site->urls[writer->page].title))
        write_step(writer, "set title", path, NULL, NULL, edit->title);
    if (g_str_equal(address, path) || g_str_equal(address, decoded))
        return true;
    if (writer->page == writer->tree->site->start)
        return sg_fail(error, "the start page keeps its address");
    g_autofree char *folder =
        is_front_page(writer) && !g_str_has_suffix(address, "/")
            ? g_strndup(address, (size_t)(strrchr(address, '/') - address) + 1)
            : folder_of_address(address);
    write_move(writer, address, folder);
    return true;
}

static bool merge(const Writer *writer, GError **error) {
    uint32_t page = writer->page, target = writer->target;
    if (sg_plan_tree_is_within(writer->tree, target, page))
        return sg_fail(error, "a page cannot be merged into itself, or into its own branch");
    write_step(writer, "merge page", page_path(writer, page), "into", page_path(writer, target),
               NULL);
    if (count_in_folder(writer->tree, page) > 0)
        write_step(writer, "merge section", folder_path(writer, page), "into",
                   folder_path(writer, target), NULL);
    return true;
}

static void write_list_entry(const Writer *writer, uint32_t page) {
    write_step(writer, "   ", page_path(writer, page), NULL, NULL, NULL);
}

static bool remove_page(const Writer *writer, GError **error) {
    (void)error;
    const SgPlanTree *tree = writer->tree;
    uint32_t page = writer->page, parent = tree->parents[page];
    for (uint32_t child = 0; parent != SG_NONE && child < tree->page_count; child++) {
        if (tree->parents[child] != page || !sg_plan_tree_has_link(tree, page, child) ||
            sg_plan_tree_has_link(tree, parent, child))
            continue;
        if (writer->steps->len == 0) {
            g_string_append(writer->steps, "add links from");
            sg_plan_append_address(writer->steps, page_path(writer, parent));
            g_string_append(writer->steps, " to:\n");
        }
        write_list_entry(writer, child);
    }
    write_step(writer, "remove page", page_path(writer, page), NULL, NULL, NULL);
    return true;
}

static bool remove_branch(const Writer *writer, GError **error) {
    (void)error;
    const SgPlanTree *tree = writer->tree;
    g_autoptr(GArray) branch = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    bool is_whole_folder = true;
    for (uint32_t page = 0; page < tree->page_count; page++) {
        bool is_in_branch = sg_plan_tree_is_within(tree, page, writer->page);
        if (is_in_branch)
            g_array_append_val(branch, page);
        is_whole_folder &= is_in_branch == g_str_has_prefix(tree->site->urls[page].url,
                                                            tree->folders[writer->page]);
    }
    if (is_whole_folder) {
        write_step(writer, "remove section", folder_path(writer, writer->page), NULL, NULL, NULL);
        return true;
    }
    g_string_append(writer->steps, "remove pages:\n");
    for (guint i = 0; i < branch->len; i++)
        write_list_entry(writer, g_array_index(branch, uint32_t, i));
    return true;
}

static bool add_page(const Writer *writer, GError **error) {
    const SgTreeEdit *edit = writer->edit;
    if (!edit->title)
        return sg_fail(error, "a new page needs a title");
    g_autofree char *slug = sg_slug_of(edit->title);
    g_autofree char *address =
        edit->address ? typed_path(writer)
                      : g_strconcat(folder_path(writer, writer->page), slug, "/", NULL);
    write_step(writer, "add page", address, NULL, NULL, edit->title);
    write_step(writer, "add link", page_path(writer, writer->page), "->", address, edit->title);
    return true;
}

static bool add_link(const Writer *writer, GError **error) {
    if (writer->page == writer->target)
        return sg_fail(error, "choose another page to link to");
    write_step(writer, "add link", page_path(writer, writer->page), "->",
               page_path(writer, writer->target), writer->edit->title);
    return true;
}

static bool set_menu(const Writer *writer, GError **error) {
    char *const *entry = writer->edit->menu;
    if (!entry || !entry[0] || !entry[1])
        return sg_fail(error, "the menu needs at least one entry");
    g_string_append(writer->steps, "set menu:\n");
    for (; entry[0] && entry[1]; entry += 2)
        write_step(writer, "   ", path_of(entry[0]), NULL, NULL, entry[1]);
    return true;
}

static const struct {
    bool (*write)(const Writer *writer, GError **error);
    unsigned page_count; /* 1 for `page`, and 2 for `target` too. */
    bool spares_start;
} kinds[] = {
    [SG_TREE_MOVE] = {move, 2, true},
    [SG_TREE_RENAME] = {rename_page, 1, false},
    [SG_TREE_MERGE] = {merge, 2, true},
    [SG_TREE_REMOVE] = {remove_page, 1, true},
    [SG_TREE_REMOVE_BRANCH] = {remove_branch, 1, true},
    [SG_TREE_ADD] = {add_page, 1, false},
    [SG_TREE_LINK] = {add_link, 2, false},
    [SG_TREE_MENU] = {set_menu, 0, false},
};

static bool find_page(const SgPlanTree *tree, const char *url, uint32_t *page, GError **error) {
    if (!url)
        return sg_fail(error, "choose a page");
    *page = sg_find_typed_page(tree->planned->analysis->site, url, error);
    return *page != SG_NONE;
}

char *sg_tree_edit_steps(const SgPlanTree *tree, const SgTreeEdit *edit, GError **error) {
    g_autoptr(GString) steps = g_string_new(NULL);
    Writer writer = {tree, edit, SG_NONE, SG_NONE, steps};
    unsigned page_count = kinds[edit->kind].page_count;
    if ((page_count > 0 && !find_page(tree, edit->page, &writer.page, error)) ||
        (page_count > 1 && !find_page(tree, edit->target, &writer.target, error)))
        return NULL;
    if (kinds[edit->kind].spares_start && writer.page == tree->site->start) {
        sg_fail(error, "the start page stays where it is");
        return NULL;
    }
    return kinds[edit->kind].write(&writer, error) ? g_strdup(steps->str) : NULL;
}
