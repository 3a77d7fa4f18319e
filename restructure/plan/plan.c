#include "restructure/plan/plan.h"

#include "base/error.h"
#include "base/located_error.h"
#include "graph/text_file.h"
#include "restructure/plan/tokens.h"

#include <string.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef enum { REMOVE, MERGE, MOVE, REDIRECT, ADD, LINK, UNLINK, SET } Verb;

static const char *const verb_names[] = {"remove", "merge",  "move", "redirect", "add",
                                         "link",   "unlink", "set",  "delete",   "drop",
                                         "rename", "create", NULL};
static const Verb verbs[] = {REMOVE, MERGE, MOVE,   REDIRECT, ADD,  LINK,
                             UNLINK, SET,   REMOVE, REMOVE,   MOVE, ADD};

#define ANY G_MAXUINT

static const struct {
    const char *name;
    const char *separator; /* What stands between the sources and the other operands. */
    unsigned min_operands, max_operands;
    bool takes_text;
    const char *usage;
} kinds[SG_STEP_KIND_COUNT] = {
    [SG_STEP_REMOVE] = {"remove", NULL, 1, ANY, false, "/page, or remove section /folder/"},
    [SG_STEP_MERGE] = {"merge", "into", 2, ANY, false, "/page into /other"},
    [SG_STEP_MOVE] = {"move", "to", 2, 2, false, "/old to /new, or move /a /b under /folder/"},
    [SG_STEP_MOVE_UNDER] = {"move", "under", 2, ANY, false, "/a /b under /folder/"},
    [SG_STEP_REDIRECT] = {"redirect", "to", 2, 2, false, "/old to /new"},
    [SG_STEP_ADD_PAGE] = {"add page", NULL, 1, 1, true, "/new \"Title\""},
    [SG_STEP_ADD_SECTION] = {"add section", NULL, 1, 1, true, "/folder/ \"Title\""},
    [SG_STEP_SET_TITLE] = {"set title", NULL, 1, 1, true, "/page \"Title\", or set menu /a /b"},
    [SG_STEP_LINK] = {"add link", "->", 2, ANY, true, "/source -> /target \"Anchor text\""},
    [SG_STEP_UNLINK] = {"remove link", "->", 2, ANY, false, "/source -> /target"},
    [SG_STEP_ADD_MENU] = {"add menu", "in", 1, 2, true, "/page, or add menu /page in /folder/"},
    [SG_STEP_REMOVE_MENU] = {"remove menu", "in", 1, 2, false,
                             "/page, or remove menu /page in /folder/"},
    [SG_STEP_SET_MENU] = {"set menu", NULL, 1, ANY, true, "/a \"Label\" /b \"Label\""},
};

/* The tokens of one step. If its line ends in a colon, the lines below that begin with an address
 * are a list of further operands. */
typedef struct {
    const SgPlanToken *tokens;
    guint line_count; /* Of the tokens on its own line. */
    guint count;
} Statement;

/* Which end of a link an operand is, by the last preposition before it. */
typedef enum { UNMARKED, SOURCE, TARGET } Side;

/* The keywords found in a statement. */
typedef struct {
    int verb; /* A Verb, or -1. */
    bool has_page_word, has_section_word, has_link_word, has_menu_word, has_arrow, has_under_word;
    bool expects_section; /* The word "section" waits for its operand. */
    Side side;
    unsigned first_operands[3]; /* For each Side: the index of its first operand, plus one. */
    unsigned line_operands;     /* Those that are not in the list. */
} ParsedWords;

/* Records a keyword of the plan language; false if `word` is none. */
static bool parse_keyword(ParsedWords *words, const char *word) {
    bool is_arrow = g_str_has_suffix(word, ">") || strcmp(word, "→") == 0;
    if (g_strv_contains(WORDS("page", "pages", "url"), word))
        words->has_page_word = true;
    else if (g_strv_contains(WORDS("section", "folder", "directory"), word))
        words->has_section_word = words->expects_section = true;
    else if (g_strv_contains(WORDS("link", "links"), word))
        words->has_link_word = true;
    else if (g_strv_contains(WORDS("menu", "menus", "nav", "navigation", "footer"), word))
        words->has_menu_word = true;
    else if (g_strv_contains(WORDS("under", "into"), word))
        words->has_under_word = true;
    else if (g_strv_contains(WORDS("from", "on"), word))
        words->side = SOURCE;
    else if (is_arrow || strcmp(word, "to") == 0)
        words->side = TARGET;
    else
        return g_strv_contains(
            WORDS("", "in", "as", "with", "and", "of", "the", "entry", "item", "main", "title"),
            word);
    words->has_arrow |= is_arrow;
    return true;
}

/* The first word may be a compound, such as "add-link:". */
static bool parse_verb(ParsedWords *words, const char *word, GError **error) {
    g_auto(GStrv) parts = g_strsplit_set(word, "-_:", -1);
    for (char **part = parts; *part; part++) {
        bool is_noun = strcmp(*part, "link") != 0 || words->verb >= 0;
        if (is_noun && parse_keyword(words, *part))
            continue;
        int index = sg_choose("verb", *part, verb_names, error);
        if (index < 0)
            return false;
        words->verb = (int)verbs[index];
    }
    return true;
}

static SgStepKind kind_of(const ParsedWords *words) {
    bool is_link = words->has_link_word || words->has_arrow;
    switch ((Verb)words->verb) {
    case REMOVE:
        return words->has_menu_word ? SG_STEP_REMOVE_MENU
               : is_link            ? SG_STEP_UNLINK
                                    : SG_STEP_REMOVE;
    case ADD:
        return words->has_menu_word      ? SG_STEP_ADD_MENU
               : is_link                 ? SG_STEP_LINK
               : words->has_section_word ? SG_STEP_ADD_SECTION
                                         : SG_STEP_ADD_PAGE;
    case LINK:
        return words->has_menu_word ? SG_STEP_ADD_MENU : SG_STEP_LINK;
    case UNLINK:
        return words->has_menu_word ? SG_STEP_REMOVE_MENU : SG_STEP_UNLINK;
    case SET:
        return words->has_menu_word ? SG_STEP_SET_MENU : SG_STEP_SET_TITLE;
    case MERGE:
        return SG_STEP_MERGE;
    case MOVE:
        return words->has_under_word ? SG_STEP_MOVE_UNDER : SG_STEP_MOVE;
    default:
        return SG_STEP_REDIRECT;
    }
}

static SgOperand *operand_at(const SgStep *step, unsigned index) {
    return &g_array_index(step->operands, SgOperand, index);
}

static void add_operand(SgStep *step, ParsedWords *words, const char *text, unsigned line) {
    bool has_star = g_str_has_suffix(text, "/*");
    SgOperand operand = {.typed = g_strndup(text, strlen(text) - has_star),
                         .line = line,
                         .is_section = has_star || words->expects_section};
    operand.is_page_only = words->has_page_word && !operand.is_section;
    g_array_append_val(step->operands, operand);
    words->expects_section = false;
    words->line_operands += line == step->line;
    if (words->first_operands[words->side] == 0)
        words->first_operands[words->side] = step->operands->len;
}

/* Whether a quoted text is the title or anchor of the operand before it. */
static bool is_text(const SgStep *step, const ParsedWords *words, const char *text) {
    SgStepKind kind = kind_of(words);
    guint count = step->operands->len;
    return kinds[kind].takes_text && count >= kinds[kind].min_operands &&
           !operand_at(step, count - 1)->text && !words->expects_section &&
           !sg_plan_is_address(text);
}

/* Moves the first `count` operands to the end. */
static void rotate_operands(const SgStep *step, unsigned count) {
    g_autofree SgOperand *first = g_memdup2(step->operands->data, count * sizeof *first);
    unsigned rest = step->operands->len - count;
    memmove(operand_at(step, 0), operand_at(step, count), rest * sizeof *first);
    memcpy(operand_at(step, rest), first, count * sizeof *first);
}

/* Puts the sources first, although "add link to /b from /a" and "merge into /b:" do not. */
static void order_operands(SgStep *step, const ParsedWords *words) {
    unsigned count = step->operands->len, leading_targets = 0;
    if (step->kind == SG_STEP_LINK || step->kind == SG_STEP_UNLINK) {
        unsigned source = words->first_operands[SOURCE], target = words->first_operands[TARGET];
        if (source > 1)
            leading_targets = source - 1;
        else if (target == 1 && words->line_operands < count)
            leading_targets = words->line_operands;
        step->source_count = leading_targets > 0 ? count - leading_targets : MAX(target, 2) - 1;
    } else if (step->kind >= SG_STEP_MERGE && step->kind <= SG_STEP_REDIRECT) {
        leading_targets = words->line_operands < count ? words->line_operands : 0;
        step->source_count = count - 1;
    } else {
        step->source_count = kinds[step->kind].separator ? 1 : count;
    }
    if (leading_targets > 0)
        rotate_operands(step, leading_targets);
}

/* In `remove` and `move`, /news/ means the folder. In `merge` and `link` it means the page. */
static void mark_folders(const SgStep *step) {
    bool to_folder = g_str_has_suffix(operand_at(step, step->operands->len - 1)->typed, "/");
    if (step->kind != SG_STEP_REMOVE && step->kind != SG_STEP_MOVE_UNDER &&
        !(step->kind == SG_STEP_MOVE && to_folder))
        return;
    for (unsigned i = 0; i < step->source_count; i++) {
        SgOperand *operand = operand_at(step, i);
        operand->is_folder_by_slash =
            !operand->is_section && !operand->is_page_only && g_str_has_suffix(operand->typed, "/");
        operand->is_section |= operand->is_folder_by_slash;
    }
}

static bool finish_operands(SgStep *step, const ParsedWords *words, GError **error) {
    SgStepKind kind = step->kind;
    unsigned count = step->operands->len;
    bool has_destination = kind >= SG_STEP_MERGE && kind <= SG_STEP_REDIRECT;
    if (count < kinds[kind].min_operands || count > kinds[kind].max_operands ||
        (kind == SG_STEP_REMOVE && words->side == SOURCE) ||
        (kind == SG_STEP_SET_TITLE && !operand_at(step, 0)->text) ||
        (has_destination && words->line_operands < count && words->line_operands != 1))
        return sg_fail(error, "write this step as: %s %s", kinds[kind].name, kinds[kind].usage);
    operand_at(step, count - 1)->is_section |= words->expects_section;
    if ((kind == SG_STEP_ADD_MENU || kind == SG_STEP_REMOVE_MENU) && count == 2)
        operand_at(step, 1)->is_section = true;
    if (kind == SG_STEP_ADD_SECTION)
        operand_at(step, 0)->is_section = false;
    order_operands(step, words);
    mark_folders(step);
    return true;
}

static bool parse_step(const Statement *statement, SgStep *step, GError **error) {
    ParsedWords words = {.verb = -1};
    for (guint i = 0; i < statement->count; i++) {
        const SgPlanToken *token = &statement->tokens[i];
        bool opens_list = i + 1 == statement->line_count && i + 1 < statement->count;
        g_autofree char *text = g_strndup(token->text, strlen(token->text) - opens_list);
        g_autofree char *word = g_ascii_strdown(text, -1);
        if (words.verb < 0) {
            if (sg_plan_is_address(word))
                break;
            if (!parse_verb(&words, word, error))
                return false;
            continue;
        }
        if (g_str_has_suffix(word, ":"))
            word[strlen(word) - 1] = '\0';
        bool names_section = token->is_quoted && words.expects_section;
        if (token->is_quoted && is_text(step, &words, text))
            operand_at(step, step->operands->len - 1)->text = g_steal_pointer(&text);
        else if (names_section || !parse_keyword(&words, word))
            add_operand(step, &words, text, token->line);
    }
    if (words.verb < 0)
        return sg_fail(
            error,
            "begin the step with a verb: remove, merge, move, redirect, add, set, link or unlink");
    step->kind = kind_of(&words);
    return finish_operands(step, &words, error);
}

static void operand_clear(void *data) {
    SgOperand *operand = data;
    g_free(operand->typed);
    g_free(operand->text);
}

static void step_clear(void *step) {
    g_array_unref(((SgStep *)step)->operands);
}

/* A title or a header row names no address, and does not begin like a verb. */
static bool may_be_title(const Statement *statement) {
    for (guint i = 0; i < statement->count; i++)
        if (sg_plan_is_address(statement->tokens[i].text))
            return false;
    g_autofree char *first = g_ascii_strdown(statement->tokens[0].text, 100);
    for (size_t i = 0; verb_names[i]; i++)
        if (verbs[i] != SET && sg_edit_distance(first, verb_names[i]) <= 1) /* "SEO plan" */
            return false;
    return true;
}

bool sg_plan_locate_error(const SgPlan *plan, unsigned line, GError **error) {
    sg_error_locate(error, (SgErrorLocation){.line = line});
    g_prefix_error(error, "%s:%u: ", plan->path, line);
    return false;
}

static bool add_step(SgPlan *plan, const Statement *statement, GError **error) {
    SgStep step = {.line = statement->tokens[0].line,
                   .operands = g_array_new(FALSE, FALSE, sizeof(SgOperand))};
    g_array_set_clear_func(step.operands, operand_clear);
    if (parse_step(statement, &step, error)) {
        g_array_append_val(plan->steps, step);
        return true;
    }
    step_clear(&step);
    return sg_plan_locate_error(plan, step.line, error);
}

/* The index of the first token after the line of `tokens[index]`. */
static guint end_of_line(const SgPlanToken *tokens, guint count, guint index) {
    unsigned line = tokens[index].line;
    while (index < count && tokens[index].line == line)
        index++;
    return index;
}

/* The statement with which `count` tokens begin. */
static Statement first_statement(const SgPlanToken *tokens, guint count) {
    guint line_count = end_of_line(tokens, count, 0), end = line_count;
    const SgPlanToken *last = &tokens[line_count - 1];
    bool has_list = !last->is_quoted && g_str_has_suffix(last->text, ":");
    while (has_list && end < count && sg_plan_is_address(tokens[end].text))
        end = end_of_line(tokens, count, end);
    return (Statement){tokens, line_count, end};
}

static SgPlan *parse_lines(char *const *lines, const char *name, GError **error) {
    g_autoptr(SgPlan) plan = g_new(SgPlan, 1);
    *plan = (SgPlan){g_strdup(name), g_array_new(FALSE, FALSE, sizeof(SgStep))};
    g_array_set_clear_func(plan->steps, step_clear);
    g_autoptr(GArray) tokens = sg_plan_tokenize(lines);
    g_autoptr(GError) title_error = NULL;
    for (guint i = 0; i < tokens->len;) {
        Statement statement =
            first_statement(&g_array_index(tokens, SgPlanToken, i), tokens->len - i);
        i += statement.count;
        if (plan->steps->len == 0 && may_be_title(&statement))
            add_step(plan, &statement, title_error ? NULL : &title_error);
        else if (!add_step(plan, &statement, error))
            return NULL;
    }
    if (plan->steps->len > 0 || !title_error)
        return g_steal_pointer(&plan);
    g_propagate_error(error, g_steal_pointer(&title_error));
    return NULL;
}

SgPlan *sg_plan_read(const char *path, GError **error) {
    g_auto(GStrv) lines = sg_read_lines(path, error);
    return lines ? parse_lines(lines, path, error) : NULL;
}

SgPlan *sg_plan_parse(const char *text, const char *name, GError **error) {
    static const char byte_order_mark[] = "\uFEFF";
    if (!g_utf8_validate(text, -1, NULL)) {
        sg_fail(error, "%s is not UTF-8", name);
        return NULL;
    }
    text += g_str_has_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0;
    g_auto(GStrv) lines = g_regex_split_simple("\r\n?|\n", text, G_REGEX_RAW, 0);
    return parse_lines(lines, name, error);
}

void sg_plan_free(SgPlan *plan) {
    if (!plan)
        return;
    g_free(plan->path);
    g_array_unref(plan->steps);
    g_free(plan);
}

static void append_operands(GString *text, const SgStep *step, unsigned first, unsigned end) {
    enum { MAX_SHOWN = 4 };
    unsigned shown = end - first > MAX_SHOWN ? MAX_SHOWN / 2 : end - first;
    for (unsigned i = first; i < first + shown; i++)
        g_string_append_printf(text, " %s%s", operand_at(step, i)->is_section ? "section " : "",
                               operand_at(step, i)->typed);
    if (first + shown < end)
        g_string_append_printf(text, " and %u more", end - first - shown);
}

char *sg_step_text(const SgStep *step) {
    GString *text = g_string_new(kinds[step->kind].name);
    append_operands(text, step, 0, step->source_count);
    if (step->source_count < step->operands->len)
        g_string_append_printf(text, " %s", kinds[step->kind].separator);
    append_operands(text, step, step->source_count, step->operands->len);
    return g_string_free(text, FALSE);
}

static void append_quoted(GString *plan, const char *text) {
    g_autofree char *line = g_strdelimit(g_strdup(text), "\r\n\t", ' ');
    bool has_quote = strchr(line, '"');
    if (has_quote && strstr(line, "”")) {
        g_strdelimit(line, "\"", '\'');
        has_quote = false;
    }
    g_string_append_printf(plan, has_quote ? " “%s”" : " \"%s\"", line);
}

void sg_plan_append_address(GString *plan, const char *address) {
    if (sg_plan_is_address(address) && !strpbrk(address, " \t\r\n,;>") && g_str_is_ascii(address) &&
        !g_str_has_suffix(address, ":"))
        g_string_append_printf(plan, " %s", address);
    else
        append_quoted(plan, address);
}

void sg_plan_append_text(GString *plan, const char *text) {
    g_autofree char *stripped = g_strstrip(g_strdup(text));
    if (*stripped && !sg_plan_is_address(stripped))
        append_quoted(plan, stripped);
}

void sg_plan_append_comment(GString *plan, const char *text) {
    g_string_append(plan, "# ");
    for (const char *next = text; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        bool is_blank = g_unichar_iscntrl(character) || g_unichar_isspace(character);
        g_string_append_unichar(plan, is_blank ? ' ' : character);
    }
}
