#include "restructure/redirects/rule_shapes.h"

#include "graph/address.h"
#include "page/url/url_path.h"

#include <stdlib.h>
#include <string.h>

/* Longer addresses get rules of their own, whose length is checked. */
enum { MAX_ADDRESS_LENGTH = 400 };

/* An address in pieces: https://example.org  /docs/setup  .html  ?lang=de */
typedef struct {
    char *origin;
    char **parts;
    guint count;
    char *ending; /* A slash, an extension, an index file, or nothing. */
    const char *query;
} Pieces;

static void pieces_clear(Pieces *pieces) {
    g_free(pieces->origin);
    g_strfreev(pieces->parts);
    g_free(pieces->ending);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pieces, pieces_clear)

static const char *ending_of(const char *path) {
    const char *slash = strrchr(path, '/'), *dot = strrchr(slash, '.');
    if (!slash[1] || g_str_has_prefix(slash, "/index."))
        return slash;
    bool is_extension = dot && dot > slash + 1 && g_ascii_isalpha(dot[1]) && strlen(dot) <= 6;
    return is_extension ? dot : strchr(slash, '\0');
}

static Pieces pieces_of(const char *address) {
    const char *start = sg_address_of(address).path;
    g_autofree char *path = g_strndup(start, strcspn(start, "?#"));
    size_t stem_length = (size_t)(ending_of(path) - path);
    Pieces pieces = {.origin = g_strndup(address, (size_t)(start - address)),
                     .ending = g_strdup(path + stem_length),
                     .query = start + strlen(path)};
    path[stem_length] = '\0';
    pieces.parts = g_strsplit(path + (stem_length > 0), "/", -1);
    pieces.count = g_strv_length(pieces.parts);
    return pieces;
}

static bool is_usable(const char *address) {
    const char *path = sg_address_of(address).path;
    return strlen(address) <= MAX_ADDRESS_LENGTH && *path == '/' &&
           g_str_has_suffix(address, path) && !strpbrk(address, "{}") && !strstr(path, "//");
}

/* One shape in the making. */
typedef struct {
    GString *from;
    GString *to;
    const char *kinds[SG_MOST_PLACEHOLDERS];
    const char *values[SG_MOST_PLACEHOLDERS]; /* NULL once the target has used it. */
    char *names[SG_MOST_PLACEHOLDERS];
    guint count;
    bool has_failed;
} Draft;

static Draft draft_new(const Pieces *to) {
    return (Draft){.from = g_string_new(NULL), .to = to ? g_string_new(to->origin) : NULL};
}

/* Appends a placeholder to the source, and returns it. */
static const char *add_placeholder(Draft *draft, const char *kind, const char *value) {
    draft->has_failed |= draft->count == SG_MOST_PLACEHOLDERS;
    if (draft->has_failed)
        return "";
    unsigned same = 0;
    for (guint i = 0; i < draft->count; i++)
        same += g_str_equal(draft->kinds[i], kind);
    char *name = same ? g_strdup_printf("{%s%u}", kind, same + 1) : g_strdup_printf("{%s}", kind);
    draft->kinds[draft->count] = kind;
    draft->values[draft->count] = value;
    draft->names[draft->count++] = name;
    g_string_append(draft->from, name);
    return name;
}

/* The placeholder that stands for `text`, or `text` itself. */
static const char *placeholder_for(Draft *draft, const char *text) {
    for (guint i = 0; i < draft->count; i++) {
        if (g_strcmp0(draft->values[i], text) == 0) {
            draft->values[i] = NULL;
            return draft->names[i];
        }
    }
    return text;
}

static void finish(Draft *draft, GArray *shapes) {
    SgRuleShape shape = {g_string_free(draft->from, FALSE),
                         draft->to ? g_string_free(draft->to, FALSE) : NULL};
    for (guint i = 0; i < draft->count; i++)
        g_free(draft->names[i]);
    if (draft->has_failed)
        sg_rule_shape_clear(&shape);
    else
        g_array_append_val(shapes, shape);
}

static const char *kind_of_number(const char *digits, const char *previous_kind) {
    long number = strlen(digits) <= 4 ? strtol(digits, NULL, 10) : 0;
    bool is_short = number >= 1 && strlen(digits) <= 2;
    if (number >= 1900 && number <= 2099)
        return "year";
    if (is_short && number <= 12 && g_strcmp0(previous_kind, "year") == 0)
        return "month";
    return is_short && number <= 31 && g_strcmp0(previous_kind, "month") == 0 ? "day" : "number";
}

/* The first `count` parts of the source. Numbers become placeholders, and so does every part from
 * `first_wild` on. */
static void add_folders(Draft *draft, const Pieces *from, guint count, guint first_wild) {
    const char *kind = NULL;
    for (guint i = 0; i < count; i++) {
        const char *part = from->parts[i];
        kind = sg_is_number(part) ? kind_of_number(part, kind) : i >= first_wild ? "name" : NULL;
        g_string_append_c(draft->from, '/');
        if (kind)
            add_placeholder(draft, kind, part);
        else
            g_string_append(draft->from, part);
    }
}

static void add_target_parts(Draft *draft, const Pieces *to, guint count) {
    for (guint i = 0; i < count; i++)
        g_string_append_printf(draft->to, "/%s", placeholder_for(draft, to->parts[i]));
}

static bool is_extension(const char *ending) {
    return *ending == '.';
}

/* A shape in which the last `tail` parts of the path stay. They have a placeholder each, or one for
 * all if `any_depth`. */
static void add_move(GArray *shapes, const Pieces *from, const Pieces *to, guint tail,
                     guint first_wild, bool any_depth, SgPatternDialect dialect) {
    bool keeps_ending = g_str_equal(from->ending, to->ending);
    bool takes_in_ending = dialect == SG_PLACEHOLDERS && (any_depth || is_extension(from->ending));
    Draft draft = draft_new(to);
    draft.has_failed = takes_in_ending && !keeps_ending;
    add_folders(&draft, from, from->count - tail, first_wild);
    add_target_parts(&draft, to, to->count - tail);
    const char *kind = !any_depth ? "name" : dialect == SG_PLACEHOLDERS ? SG_SPLAT : "path";
    for (guint i = 0; i < (any_depth ? 1 : tail); i++) {
        g_string_append_c(draft.from, '/');
        g_string_append_printf(draft.to, "/%s", add_placeholder(&draft, kind, NULL));
    }
    g_string_append(draft.from, takes_in_ending ? "" : from->ending);
    g_string_append_printf(draft.to, "%s%s", takes_in_ending ? "" : to->ending, to->query);
    finish(&draft, shapes);
}

static void add_moves(GArray *shapes, const Pieces *from, const Pieces *to,
                      SgPatternDialect dialect) {
    guint tail = 0, longest = MIN(MAX(from->count, 2) - 1, MIN(from->count, to->count));
    while (tail < longest &&
           g_str_equal(from->parts[from->count - 1 - tail], to->parts[to->count - 1 - tail]))
        tail++;
    if (tail == 0)
        return;
    add_move(shapes, from, to, tail, G_MAXUINT, false, dialect);
    add_move(shapes, from, to, tail, G_MAXUINT, true, dialect);
    if (from->count > tail + 1)
        add_move(shapes, from, to, tail, 1, false, dialect);
}

/* All that lies under the first `depth` parts of the path has one target, or is gone. */
static void add_merger(GArray *shapes, const Pieces *from, const char *target, guint depth,
                       SgPatternDialect dialect) {
    Draft draft = {.from = g_string_new(NULL), .to = target ? g_string_new(target) : NULL};
    add_folders(&draft, from, depth, G_MAXUINT);
    g_string_append_c(draft.from, '/');
    add_placeholder(&draft, dialect == SG_PLACEHOLDERS ? SG_SPLAT : "path", NULL);
    g_string_append(draft.from, dialect == SG_PLACEHOLDERS ? "" : from->ending);
    finish(&draft, shapes);
}

/* The value of the only parameter becomes a part of the target's path, or the last value of its
 * query. */
static void add_parameter_move(GArray *shapes, const char *from, const Pieces *to) {
    const char *value = strchr(strchr(from, '?'), '=');
    if (!value || !value[1] || strchr(strchr(from, '?'), '&'))
        return;
    value++;
    Draft draft = draft_new(to);
    g_string_append_len(draft.from, from, value - from);
    add_placeholder(&draft, "value", value);
    add_target_parts(&draft, to, to->count);
    const char *last = strchr(to->query, '=') ? strrchr(to->query, '=') + 1 : to->query;
    g_string_append_printf(draft.to, "%s%.*s%s", to->ending, (int)(last - to->query), to->query,
                           placeholder_for(&draft, last));
    draft.has_failed = draft.values[0] != NULL;
    finish(&draft, shapes);
}

GArray *sg_rule_shapes_of(const SgRedirect *redirect, SgPatternDialect dialect) {
    GArray *shapes = g_array_new(FALSE, FALSE, sizeof(SgRuleShape));
    g_array_set_clear_func(shapes, (GDestroyNotify)sg_rule_shape_clear);
    const char *target = redirect->target;
    if (*redirect->from != '/' || !is_usable(redirect->from) || (target && !is_usable(target)) ||
        (dialect == SG_PLACEHOLDERS && strpbrk(redirect->from, "*:")))
        return shapes;
    g_auto(Pieces) from = pieces_of(redirect->from);
    if (target) {
        g_auto(Pieces) to = pieces_of(target);
        if (*from.query)
            add_parameter_move(shapes, redirect->from, &to);
        else
            add_moves(shapes, &from, &to, dialect);
    }
    for (guint depth = MIN(from.count, 3); !*from.query && depth-- > 0;)
        add_merger(shapes, &from, target, depth, dialect);
    return shapes;
}

void sg_rule_shape_clear(SgRuleShape *shape) {
    g_free(shape->from);
    g_free(shape->to);
}

bool sg_rule_shape_is_anchored(const SgRuleShape *shape) {
    return shape->from[1] != '{' || g_str_has_prefix(shape->from, "/{year}") ||
           g_str_has_prefix(shape->from, "/{number}");
}

int sg_rule_shape_group(const SgRuleShape *shape, const char *placeholder) {
    size_t length = strcspn(placeholder, "}") + 1;
    int group = 1;
    for (const char *at = strchr(shape->from, '{'); strncmp(at, placeholder, length) != 0;
         at = strchr(at + 1, '{'))
        group++;
    return group;
}
