#include "restructure/plan/plan.h"

#include "base/error.h"
#include "graph/text_file.h"

#include <string.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef enum { REMOVE, MERGE, MOVE, REDIRECT, ADD, LINK, UNLINK } Verb;

static const char *const verb_names[] = {"remove", "merge",  "move", "redirect", "add",    "link",
                                         "unlink", "delete", "drop", "rename",   "create", NULL};
static const Verb verbs[] = {REMOVE, MERGE,  MOVE,   REDIRECT, ADD, LINK,
                             UNLINK, REMOVE, REMOVE, MOVE,     ADD};

static const struct {
    const char *name;
    const char *last_separator; /* What stands before the last of several operands. */
    unsigned min_operands, max_operands;
    const char *usage;
} kinds[SG_STEP_KIND_COUNT] = {
    [SG_STEP_REMOVE] = {"remove", NULL, 1, G_MAXUINT, "/page, or remove section /folder/"},
    [SG_STEP_MERGE] = {"merge", "into", 2, G_MAXUINT, "/page into /other"},
    [SG_STEP_MOVE] = {"move", "to", 2, 2, "/old to /new"},
    [SG_STEP_REDIRECT] = {"redirect", "to", 2, 2, "/old to /new"},
    [SG_STEP_ADD_PAGE] = {"add page", NULL, 1, 1, "/new \"Title\""},
    [SG_STEP_LINK] = {"add link", "->", 2, 2, "/source -> /target \"Anchor text\""},
    [SG_STEP_UNLINK] = {"remove link", "->", 2, 2, "/source -> /target"},
    [SG_STEP_ADD_MENU] = {"add menu", "in", 1, 2, "/page, or add menu /page in /folder/"},
    [SG_STEP_REMOVE_MENU] = {"remove menu", "in", 1, 2, "/page, or remove menu /page in /folder/"},
};

/* A comment, a quoted text, an arrow or a word. Commas and semicolons separate the cells of a
 * spreadsheet, except inside a URL. */
#define ADDRESS "(?:/|https?://|www\\.)"
#define BLANK "\\s\\x{A0}"
#define ARROW "(?:-+>|=>|→|–>|>)"
static const char token_pattern[] =
    "(?<comment>#.*)|(?|\"([^\"]*)\"|“([^”]*)”|'([^']*)'(?![^" BLANK ",;])|‘([^’]*)’)|" ARROW
    "|" ADDRESS "(?:(?!" ARROW ")[^" BLANK ",;]|[,;](?![" BLANK ",;\"]|$|" ADDRESS
    "|(?:to|into|in)[,;]))*|(?:(?!" ARROW ")[^" BLANK ",;])+";

typedef struct {
    char *text;
    bool is_quoted;
} Token;

static void token_clear(void *token) {
    g_free(((Token *)token)->text);
}

static bool is_address(const char *text) {
    return *text == '/' || strstr(text, "://") || g_str_has_prefix(text, "www.");
}

static void tokenize(const GRegex *regex, const char *line, GArray *tokens) {
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = -1;
        bool is_quoted = g_match_info_fetch_pos(match, 2, &start, NULL) && start >= 0;
        g_autofree char *text = g_strstrip(g_match_info_fetch(match, is_quoted ? 2 : 0));
        bool is_bullet = tokens->len == 0 && !text[strspn(text, "-*•0123456789.)")];
        if (*text == '#' && (!is_quoted || tokens->len == 0))
            return;
        if (is_quoted && tokens->len == 0) /* A cell that holds the verb, or the whole step. */
            tokenize(regex, text, tokens);
        else if (*text && !is_bullet)
            g_array_append_vals(tokens, &(Token){g_steal_pointer(&text), is_quoted}, 1);
    }
}

/* The keywords found on a line. */
typedef struct {
    int verb; /* A Verb, or -1. */
    bool has_page_word, has_section_word, has_link_word, has_menu_word, has_from_word, has_arrow;
    bool target_comes_first; /* As in "add link to /b from /a". */
} ParsedWords;

/* Records a keyword of the plan language; false if `word` is none. */
static bool parse_keyword(ParsedWords *words, const char *word, unsigned operands) {
    if (g_strv_contains(WORDS("page", "pages", "url"), word))
        return words->has_page_word = true;
    if (g_strv_contains(WORDS("section", "folder", "directory"), word))
        return words->has_section_word = true;
    if (g_strv_contains(WORDS("link", "links"), word))
        return words->has_link_word = true;
    if (g_strv_contains(WORDS("menu", "menus", "nav", "navigation", "footer"), word))
        return words->has_menu_word = true;
    if (g_str_has_suffix(word, ">") || strcmp(word, "→") == 0)
        return words->has_arrow = true;
    if (g_strv_contains(WORDS("from", "on"), word)) {
        words->has_from_word = true;
        words->target_comes_first |= operands == 1;
        return true;
    }
    return g_strv_contains(
        WORDS("to", "into", "in", "as", "with", "and", "of", "the", "under", "entry", "item"),
        word);
}

/* The first word may be a compound, such as "add-link:". */
static bool parse_verb(ParsedWords *words, const char *word, GError **error) {
    g_auto(GStrv) parts = g_strsplit_set(word, "-_:", -1);
    for (char **part = parts; *part; part++) {
        bool is_noun = strcmp(*part, "link") != 0 || words->verb >= 0;
        if (!**part || (is_noun && parse_keyword(words, *part, 0)))
            continue;
        int index = sg_choose("verb", *part, verb_names, error);
        if (index < 0)
            return false;
        words->verb = (int)verbs[index];
    }
    return true;
}

static void add_operand(SgStep *step, ParsedWords *words, const char *text) {
    size_t length = strlen(text);
    bool has_star = g_str_has_suffix(text, "/*");
    SgOperand operand = {g_strndup(text, length - has_star), has_star || words->has_section_word};
    g_array_append_val(step->operands, operand);
    words->has_section_word = false;
}

static SgStepKind kind_of(const ParsedWords *words) {
    bool is_link = words->has_link_word || words->has_arrow;
    switch ((Verb)words->verb) {
    case REMOVE:
        return words->has_menu_word ? SG_STEP_REMOVE_MENU
               : is_link            ? SG_STEP_UNLINK
                                    : SG_STEP_REMOVE;
    case ADD:
        return words->has_menu_word ? SG_STEP_ADD_MENU : is_link ? SG_STEP_LINK : SG_STEP_ADD_PAGE;
    case LINK:
        return words->has_menu_word ? SG_STEP_ADD_MENU : SG_STEP_LINK;
    case UNLINK:
        return words->has_menu_word ? SG_STEP_REMOVE_MENU : SG_STEP_UNLINK;
    case MERGE:
        return SG_STEP_MERGE;
    case MOVE:
        return SG_STEP_MOVE;
    default:
        return SG_STEP_REDIRECT;
    }
}

static bool finish_operands(SgStep *step, const ParsedWords *words, GError **error) {
    SgOperand *operands = (SgOperand *)step->operands->data;
    unsigned count = step->operands->len;
    bool is_unclear = step->kind == SG_STEP_REMOVE && words->has_from_word;
    if (count < kinds[step->kind].min_operands || count > kinds[step->kind].max_operands ||
        is_unclear)
        return sg_fail(error, "write this step as: %s %s", kinds[step->kind].name,
                       kinds[step->kind].usage);
    operands[count - 1].is_section |= words->has_section_word;
    if (step->kind >= SG_STEP_ADD_MENU && count == 2)
        operands[1].is_section = true;
    if ((step->kind == SG_STEP_LINK || step->kind == SG_STEP_UNLINK) && words->target_comes_first) {
        SgOperand target = operands[0];
        operands[0] = operands[1];
        operands[1] = target;
    }
    /* In `remove` and `move`, /news/ means the folder. In `merge` and `link` it means the page. */
    unsigned folders = step->kind == SG_STEP_REMOVE ? count : step->kind == SG_STEP_MOVE;
    for (unsigned i = 0; i < folders && !words->has_page_word; i++)
        operands[i].is_section |= g_str_has_suffix(operands[i].typed, "/") &&
                                  (folders == count || g_str_has_suffix(operands[1].typed, "/"));
    return true;
}

static bool parse_step(const GArray *tokens, SgStep *step, GError **error) {
    ParsedWords words = {.verb = -1};
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        g_autofree char *word = g_ascii_strdown(token->text, -1);
        if (words.verb < 0) {
            if (is_address(word))
                break;
            if (!parse_verb(&words, word, error))
                return false;
            continue;
        }
        SgStepKind kind = kind_of(&words);
        bool takes_text =
            kind == SG_STEP_ADD_PAGE || kind == SG_STEP_LINK || kind == SG_STEP_ADD_MENU;
        if (g_str_has_suffix(word, ":"))
            word[strlen(word) - 1] = '\0';
        if (token->is_quoted && takes_text && !is_address(word) && !step->text &&
            step->operands->len >= kinds[kind].min_operands)
            step->text = g_strdup(token->text);
        else if (!parse_keyword(&words, word, step->operands->len))
            add_operand(step, &words, token->text);
    }
    if (words.verb < 0)
        return sg_fail(
            error,
            "begin the step with a verb: remove, merge, move, redirect, add, link or unlink");
    step->kind = kind_of(&words);
    return finish_operands(step, &words, error);
}

static void operand_clear(void *operand) {
    g_free(((SgOperand *)operand)->typed);
}

static void step_clear(void *data) {
    SgStep *step = data;
    g_array_unref(step->operands);
    g_free(step->text);
}

/* A title or a header row names no address, and does not begin like a verb. */
static bool may_be_title(const GArray *tokens) {
    for (guint i = 0; i < tokens->len; i++)
        if (is_address(g_array_index(tokens, Token, i).text))
            return false;
    g_autofree char *first = g_ascii_strdown(g_array_index(tokens, Token, 0).text, 100);
    for (const char *const *verb = verb_names; *verb; verb++)
        if (sg_edit_distance(first, *verb) <= 1)
            return false;
    return true;
}

static bool add_step(SgPlan *plan, const GArray *tokens, unsigned line, GError **error) {
    SgStep step = {.line = line, .operands = g_array_new(FALSE, FALSE, sizeof(SgOperand))};
    g_array_set_clear_func(step.operands, operand_clear);
    g_autoptr(GError) cause = NULL;
    if (parse_step(tokens, &step, &cause)) {
        g_array_append_val(plan->steps, step);
        return true;
    }
    step_clear(&step);
    return sg_fail(error, "%s:%u: %s", plan->path, line, cause->message);
}

SgPlan *sg_plan_read(const char *path, GError **error) {
    g_auto(GStrv) lines = sg_read_lines(path, error);
    if (!lines)
        return NULL;
    g_autoptr(SgPlan) plan = g_new(SgPlan, 1);
    *plan = (SgPlan){g_strdup(path), g_array_new(FALSE, FALSE, sizeof(SgStep))};
    g_array_set_clear_func(plan->steps, step_clear);
    g_autoptr(GRegex) regex = g_regex_new(token_pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GError) title_error = NULL;
    for (unsigned i = 0; lines[i]; i++) {
        g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
        g_array_set_clear_func(tokens, token_clear);
        tokenize(regex, lines[i], tokens);
        if (tokens->len == 0)
            continue;
        if (plan->steps->len == 0 && may_be_title(tokens))
            add_step(plan, tokens, i + 1, title_error ? NULL : &title_error);
        else if (!add_step(plan, tokens, i + 1, error))
            return NULL;
    }
    if (plan->steps->len > 0 || !title_error)
        return g_steal_pointer(&plan);
    g_propagate_error(error, g_steal_pointer(&title_error));
    return NULL;
}

void sg_plan_free(SgPlan *plan) {
    if (!plan)
        return;
    g_free(plan->path);
    g_array_unref(plan->steps);
    g_free(plan);
}

char *sg_step_text(const SgStep *step) {
    GString *text = g_string_new(kinds[step->kind].name);
    for (guint i = 0; i < step->operands->len; i++) {
        const SgOperand *operand = &g_array_index(step->operands, SgOperand, i);
        if (i > 0 && i + 1 == step->operands->len && kinds[step->kind].last_separator)
            g_string_append_printf(text, " %s", kinds[step->kind].last_separator);
        g_string_append_printf(text, " %s%s", operand->is_section ? "section " : "",
                               operand->typed);
    }
    return g_string_free(text, FALSE);
}
