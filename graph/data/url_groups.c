#include "graph/data/url_groups.h"

#include "graph/readers/cells.h"
#include "page/strings.h"
#include "page/url/url.h"
#include "page/url/url_route.h"

/* Paths are resolved against this, and it is then taken off again. */
#define NO_ORIGIN "http://path.invalid"

typedef struct {
    const char *url;
    int64_t rows;
} Group;

struct SgUrlGroups {
    GArray *groups;
    GHashTable *numbers; /* The number plus 1, by the URL. */
    GStringChunk *texts;
    GBytes *owner; /* Of `texts`. */
    GString *url;
};

SgUrlGroups *sg_url_groups_new(void) {
    SgUrlGroups *groups = g_new(SgUrlGroups, 1);
    GStringChunk *texts = g_string_chunk_new(1 << 16);
    *groups = (SgUrlGroups){
        .groups = g_array_new(FALSE, FALSE, sizeof(Group)),
        .numbers = g_hash_table_new(sg_string_hash, g_str_equal),
        .texts = texts,
        .owner = g_bytes_new_with_free_func(NULL, 0, (GDestroyNotify)g_string_chunk_free, texts),
        .url = g_string_new(NULL),
    };
    return groups;
}

void sg_url_groups_free(SgUrlGroups *groups) {
    if (!groups)
        return;
    g_array_unref(groups->groups);
    g_hash_table_unref(groups->numbers);
    g_bytes_unref(groups->owner);
    g_string_free(groups->url, TRUE);
    g_free(groups);
}

/* The identity of the URL in `cell`, in `url`; or the cell itself if it holds none. */
static const char *identify(GString *url, const char *cell) {
    SgCellKind kind = sg_cell_kind(cell);
    g_autofree char *with_scheme = kind == SG_CELL_HOST ? g_strconcat("//", cell, NULL) : NULL;
    if (!sg_is_address_kind(kind) ||
        !sg_url_resolve(url, with_scheme ? with_scheme : cell, NO_ORIGIN "/", NULL))
        return cell;
    const char *mark = strchr(url->str, '#');
    g_autofree char *fragment = mark ? g_strdup(mark + 1) : NULL;
    sg_url_identify(url, NULL);
    if (fragment)
        sg_url_append_route(url, fragment, NULL);
    return url->str + (g_str_has_prefix(url->str, NO_ORIGIN "/") ? strlen(NO_ORIGIN) : 0);
}

static uint32_t find(const SgUrlGroups *groups, const char *url) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(groups->numbers, url));
}

uint32_t sg_url_groups_add(SgUrlGroups *groups, const char *cell) {
    uint32_t number = find(groups, cell); /* Most cells are their own identity. */
    const char *url = number ? cell : identify(groups->url, cell);
    if (!number && strcmp(url, cell) != 0)
        number = find(groups, url);
    if (!number) {
        Group group = {g_string_chunk_insert(groups->texts, url), 0};
        number = g_array_append_val(groups->groups, group)->len;
        g_hash_table_insert(groups->numbers, (char *)group.url, GUINT_TO_POINTER(number));
    }
    g_array_index(groups->groups, Group, number - 1).rows++;
    return number - 1;
}

SgDataFile *sg_url_groups_to_file(const SgUrlGroups *groups, const char *name) {
    SgDataFile *file = sg_data_file_new(name, groups->groups->len);
    g_ptr_array_add(file->memory, g_bytes_ref(groups->owner));
    SgCell *urls = sg_table_at(file->table, SG_DATA_URL)->cells;
    SgCell *rows = sg_table_at(file->table, SG_DATA_ROWS)->cells;
    for (size_t i = 0; i < groups->groups->len; i++) {
        urls[i].text = g_array_index(groups->groups, Group, i).url;
        rows[i].integer = g_array_index(groups->groups, Group, i).rows;
    }
    return file;
}

/* The scheme is unknown, and matching ignores it. The usual ports would not be ignored. */
const char *sg_url_on_host(GString *url, const char *host, const char *path) {
    if (!host || *path != '/')
        return g_string_assign(url, path)->str;
    g_string_append(g_string_assign(url, "https://"), host);
    if (g_str_has_suffix(host, ":80") || g_str_has_suffix(host, ":443"))
        g_string_truncate(url, (size_t)(strrchr(url->str, ':') - url->str));
    return g_string_append(url, path)->str;
}
