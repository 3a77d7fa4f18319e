#include "page/forms.h"

#include "page/html/encoding.h"
#include "page/page.h"
#include "page/strings.h"
#include "page/url/url.h"

enum { MAX_FORMS = 50, MAX_FIELDS = 200, MAX_HINTS_LENGTH = 600 };

typedef struct {
    GPtrArray *forms;
    SgHtmlForm *form; /* The open one, or NULL. */
    char *base;
    bool in_select; /* The last field is a `select` that is still open. */
    bool has_option;
    bool option_is_text; /* The chosen option has no value but its text. */
    bool in_button;
} FormReader;

static void field_clear(void *data) {
    SgFormField *field = data;
    g_free(field->name);
    g_free(field->value);
    g_free(field->hints);
}

static void form_free(void *data) {
    SgHtmlForm *form = data;
    g_free(form->action);
    g_string_free(form->hints, TRUE);
    g_array_unref(form->fields);
    g_free(form);
}

static const char *value_of(const char *const *attributes, const char *name) {
    const char *value = sg_html_attribute(attributes, name);
    return value ? value : "";
}

static GString *hints_of(const char *const *attributes) {
    static const char *const names[] = {"role", "type",        "id",    "class",
                                        "name", "placeholder", "title", "aria-label"};
    GString *hints = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_string_append_c(g_string_append(hints, value_of(attributes, names[i])), ' ');
    return hints;
}

static const char *accepted_encoding(const char *labels) {
    g_auto(GStrv) list = g_strsplit_set(labels, " ,\t\n", -1);
    const char *encoding = NULL;
    for (char **label = list; *label && !encoding; label++)
        encoding = sg_encoding_of_label(*label, strlen(*label));
    return encoding;
}

static void open_form(FormReader *state, const char *const *attributes) {
    const char *method = value_of(attributes, "method");
    bool is_post = g_ascii_strcasecmp(method, "post") == 0;
    if (state->form || state->forms->len == MAX_FORMS || g_ascii_strcasecmp(method, "dialog") == 0)
        return;
    state->form = g_new(SgHtmlForm, 1);
    *state->form = (SgHtmlForm){
        .action = g_strdup(value_of(attributes, "action")),
        .is_post = is_post,
        .encoding = accepted_encoding(value_of(attributes, "accept-charset")),
        .hints = hints_of(attributes),
        .fields = g_array_new(FALSE, FALSE, sizeof(SgFormField)),
    };
    g_array_set_clear_func(state->form->fields, field_clear);
    g_ptr_array_add(state->forms, state->form);
}

static SgFormField *last_field(const FormReader *state) {
    return &g_array_index(state->form->fields, SgFormField, state->form->fields->len - 1);
}

static void append_to(char **string, const char *text, size_t length) {
    g_autofree char *old = *string;
    *string = g_strdup_printf("%s%.*s", old, (int)length, text);
}

/* A field without a name is not sent, but still says what the form is for. */
static void add_field(FormReader *state, SgFormFieldKind kind, const char *const *attributes,
                      bool is_sent) {
    is_sent &= !sg_html_attribute(attributes, "disabled");
    SgFormField field = {kind, g_strdup(is_sent ? value_of(attributes, "name") : ""),
                         g_strdup(value_of(attributes, "value")),
                         g_string_free(hints_of(attributes), FALSE)};
    g_array_append_val(state->form->fields, field);
}

static void add_input(FormReader *state, const char *const *attributes) {
    const char *type = value_of(attributes, "type");
    if (sg_list_has_word("checkbox radio", type)) {
        add_field(state, SG_FORM_PRESET, attributes, sg_html_attribute(attributes, "checked"));
        if (!sg_html_attribute(attributes, "value"))
            append_to(&last_field(state)->value, "on", strlen("on"));
    } else if (sg_list_has_word("submit image button reset", type)) {
        add_field(state, SG_FORM_BUTTON, attributes, sg_list_has_word("submit", type));
    } else if (sg_list_has_word("password email tel file", type)) {
        add_field(state, SG_FORM_PERSONAL, attributes, true);
    } else {
        bool is_preset = sg_list_has_word("hidden number range date month week time color", type);
        add_field(state, is_preset ? SG_FORM_PRESET : SG_FORM_TEXT, attributes, true);
    }
}

static void add_option(FormReader *state, const char *const *attributes) {
    bool is_chosen = !state->has_option || sg_html_attribute(attributes, "selected");
    state->has_option = true;
    state->option_is_text = is_chosen && !sg_html_attribute(attributes, "value");
    if (!is_chosen)
        return;
    g_free(last_field(state)->value);
    last_field(state)->value = g_strdup(value_of(attributes, "value"));
}

static void start_control(FormReader *state, SgTag tag, const char *const *attributes) {
    state->in_select = tag == SG_TAG_SELECT;
    state->in_button = tag == SG_TAG_BUTTON;
    state->has_option = state->option_is_text = false;
    const char *type = value_of(attributes, "type");
    if (tag == SG_TAG_INPUT)
        add_input(state, attributes);
    else if (tag == SG_TAG_BUTTON)
        add_field(state, SG_FORM_BUTTON, attributes, !sg_list_has_word("button reset", type));
    else
        add_field(state, tag == SG_TAG_SELECT ? SG_FORM_PRESET : SG_FORM_PERSONAL, attributes,
                  true);
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    FormReader *state = data;
    if (tag == SG_TAG_FORM) {
        open_form(state, attributes);
    } else if (tag == SG_TAG_BASE) {
        if (!state->base)
            state->base = g_strdup(sg_html_attribute(attributes, "href"));
    } else if (tag == SG_TAG_OPTION) {
        if (state->in_select)
            add_option(state, attributes);
    } else if (state->form) {
        start_control(state, tag, attributes);
    }
}

static void on_end(void *data, SgTag tag) {
    FormReader *state = data;
    if (state->option_is_text)
        g_strstrip(last_field(state)->value);
    state->option_is_text = state->in_button = false;
    state->in_select &= tag == SG_TAG_OPTION;
    if (tag == SG_TAG_FORM)
        state->form = NULL;
}

static void on_text(void *data, const char *text, size_t length) {
    FormReader *state = data;
    if (!state->form)
        return;
    SgFormField *field = state->option_is_text || state->in_button ? last_field(state) : NULL;
    char **string = !field ? NULL : state->in_button ? &field->hints : &field->value;
    if (string && strlen(*string) < MAX_HINTS_LENGTH)
        append_to(string, text, length);
    else if (!state->in_select && state->form->hints->len < MAX_HINTS_LENGTH)
        g_string_append_len(state->form->hints, text, (gssize)length);
}

static void on_gap(void *data, bool is_block) {
    (void)is_block;
    const FormReader *state = data;
    if (state->form && state->form->hints->len < MAX_HINTS_LENGTH)
        g_string_append_c(state->form->hints, ' ');
}

/* False for a form that is not to be kept. */
static bool finish_form(SgHtmlForm *form, const char *url, const char *base, const char *encoding) {
    g_autoptr(GString) action = g_string_new(NULL);
    form->encoding = form->encoding ? form->encoding : encoding;
    if (form->fields->len > MAX_FIELDS ||
        !sg_url_resolve(action, form->action, *form->action ? base : url,
                        g_str_has_prefix(encoding, "UTF") ? NULL : encoding))
        return false;
    g_free(form->action);
    form->action = g_strndup(action->str, strcspn(action->str, "#"));
    return true;
}

GPtrArray *sg_forms_read(SgHtmlParser *parser, const SgHtmlSource *source, const char *url) {
    static const char *const attributes[] = {
        "action", "method",  "accept-charset", "role",        "type",       "id",
        "class",  "name",    "value",          "placeholder", "aria-label", "title",
        "href",   "checked", "selected",       "disabled",    NULL,
    };
    static const SgHtmlReader reader = {
        .tags = {[SG_TAG_BASE] = true,
                 [SG_TAG_FORM] = true,
                 [SG_TAG_INPUT] = true,
                 [SG_TAG_BUTTON] = true,
                 [SG_TAG_SELECT] = true,
                 [SG_TAG_OPTION] = true,
                 [SG_TAG_TEXTAREA] = true},
        .attributes = attributes,
        .all_text = true,
        .start = on_start,
        .end = on_end,
        .text = on_text,
        .gap = on_gap,
    };
    FormReader state = {.forms = g_ptr_array_new_with_free_func(form_free)};
    const char *encoding = sg_html_parse(parser, source, &reader, &state);
    g_autoptr(GString) base = g_string_new(NULL);
    if (!state.base || !sg_url_resolve(base, state.base, url, NULL))
        g_string_assign(base, url);
    g_free(state.base);
    for (unsigned i = state.forms->len; i-- > 0;)
        if (!finish_form(state.forms->pdata[i], url, base->str, encoding))
            g_ptr_array_remove_index(state.forms, i);
    return state.forms;
}

/* application/x-www-form-urlencoded, by the WHATWG URL Standard. */
static void append_encoded(GString *query, const char *text, const char *encoding) {
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        char bytes[SG_ENCODED_CHARACTER_SIZE];
        size_t length = g_str_has_prefix(encoding, "UTF")
                            ? (size_t)g_unichar_to_utf8(character, bytes)
                            : sg_encoding_encode(encoding, character, bytes);
        if (length == 0)
            length = (size_t)g_snprintf(bytes, sizeof bytes, "&#%u;", character);
        for (size_t i = 0; i < length; i++) {
            if (g_ascii_isalnum(bytes[i]) || (bytes[i] && strchr("*-._ ", bytes[i])))
                g_string_append_c(query, bytes[i] == ' ' ? '+' : bytes[i]);
            else
                sg_url_append_escape(query, (unsigned char)bytes[i]);
        }
    }
}

char *sg_form_encode(const SgHtmlForm *form, const SgFormField *field, const char *text) {
    GString *query = g_string_new(NULL);
    unsigned buttons = 0;
    for (unsigned i = 0; i < form->fields->len; i++) {
        const SgFormField *next = &g_array_index(form->fields, SgFormField, i);
        if ((next->kind == SG_FORM_BUTTON && buttons++ > 0) || !*next->name)
            continue;
        append_encoded(g_string_append(query, query->len ? "&" : ""), next->name, form->encoding);
        append_encoded(g_string_append_c(query, '='), next == field ? text : next->value,
                       form->encoding);
    }
    return g_string_free(query, FALSE);
}
