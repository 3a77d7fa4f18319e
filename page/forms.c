#include "page/forms.h"

#include "page/html/encoding.h"
#include "page/page.h"
#include "page/squeeze.h"
#include "page/strings.h"
#include "page/url/url.h"

enum { MAX_FORMS = 50, MAX_FIELDS = 2000, MAX_HINTS_LENGTH = 600 };

typedef struct {
    GPtrArray *forms;
    SgHtmlForm *form; /* The open one, or NULL. */
    char *base;
    GString *text;       /* Of the open option or button, or else the next field's label. */
    bool is_block_ended; /* Further text begins a new label. */
    bool in_select;      /* The last field is a `select` that is still open. */
    bool in_option;
    bool is_option_chosen;
    bool in_button;
    bool in_link;
} FormReader;

static void option_clear(void *data) {
    SgFormOption *option = data;
    g_free(option->value);
    g_free(option->text);
}

static void field_clear(void *data) {
    SgFormField *field = data;
    g_free(field->name);
    g_free(field->value);
    g_free(field->hints);
    g_free(field->label);
    g_free(field->event_target);
    g_clear_pointer(&field->options, g_array_unref);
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
    static const char *const names[] = {"role",        "type",  "id",         "class", "name",
                                        "placeholder", "title", "aria-label", "alt"};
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
    g_string_truncate(state->text, 0);
}

static SgFormField *last_field(const FormReader *state) {
    return &g_array_index(state->form->fields, SgFormField, state->form->fields->len - 1);
}

static void replace(char **string, char *value) {
    g_free(*string);
    *string = value;
}

static char *take_text(FormReader *state) {
    char *text = g_strchomp(g_strdup(state->text->str));
    g_string_truncate(state->text, 0);
    return text;
}

/* The first argument of __doPostBack('name', '') or WebForm_PostBackOptions("name", ...), whose
 * quotes may be escaped. Empty for any other script. */
static char *event_target_of(const char *script) {
    const char *call = strstr(script, "__doPostBack(");
    call = call ? call : strstr(script, "WebForm_PostBackOptions(");
    if (!call)
        return g_strdup("");
    const char *name = strchr(call, '(') + 1;
    name += strspn(name, "\\'\" ");
    return g_strndup(name, strcspn(name, "\\'\""));
}

/* A field without a name is not sent, but still says what the form is for. */
static SgFormField *add_field(FormReader *state, SgFormFieldKind kind,
                              const char *const *attributes, bool is_sent) {
    is_sent &= !sg_html_attribute(attributes, "disabled");
    SgFormField field = {
        .kind = kind,
        .name = g_strdup(is_sent ? value_of(attributes, "name") : ""),
        .value = g_strdup(value_of(attributes, "value")),
        .hints = g_string_free(hints_of(attributes), FALSE),
        .label = kind == SG_FORM_HIDDEN ? g_strdup("") : take_text(state),
        .event_target = event_target_of(value_of(attributes, "onchange")),
    };
    g_array_append_val(state->form->fields, field);
    return last_field(state);
}

/* A button that submits by a script is a field only if we can do as that script does. */
static bool add_script_button(FormReader *state, const char *const *attributes,
                              const char *script_attribute) {
    g_autofree char *target = event_target_of(value_of(attributes, script_attribute));
    if (!*target)
        return false;
    SgFormField *button = add_field(state, SG_FORM_BUTTON, attributes, false);
    replace(&button->hints, g_strconcat(button->hints, target, " ", NULL));
    replace(&button->event_target, g_steal_pointer(&target));
    return true;
}

static void add_input(FormReader *state, const char *const *attributes) {
    const char *type = value_of(attributes, "type");
    if (sg_list_has_word("checkbox radio", type)) {
        SgFormField *field =
            add_field(state, SG_FORM_PRESET, attributes, sg_html_attribute(attributes, "checked"));
        if (!sg_html_attribute(attributes, "value"))
            replace(&field->value, g_strdup("on"));
    } else if (sg_list_has_word("submit image", type)) {
        add_field(state, SG_FORM_BUTTON, attributes, true)->is_image =
            sg_list_has_word("image", type);
    } else if (sg_list_has_word("button reset", type)) {
        if (!add_script_button(state, attributes, "onclick"))
            add_field(state, SG_FORM_PRESET, attributes, false);
    } else if (sg_list_has_word("password email tel file", type)) {
        add_field(state, SG_FORM_PERSONAL, attributes, true);
    } else if (sg_list_has_word("hidden", type)) {
        add_field(state, SG_FORM_HIDDEN, attributes, true);
    } else {
        bool is_preset = sg_list_has_word("number range date month week time color", type);
        add_field(state, is_preset ? SG_FORM_PRESET : SG_FORM_TEXT, attributes, true);
    }
}

static void open_button(FormReader *state, const char *const *attributes) {
    if (!sg_list_has_word("button reset", value_of(attributes, "type")))
        add_field(state, SG_FORM_BUTTON, attributes, true);
    else if (!add_script_button(state, attributes, "onclick"))
        add_field(state, SG_FORM_PRESET, attributes, false);
    state->in_button = true;
}

static void open_select(FormReader *state, const char *const *attributes) {
    SgFormField *field = add_field(state, SG_FORM_DROP_DOWN, attributes, true);
    field->options = g_array_new(FALSE, FALSE, sizeof(SgFormOption));
    g_array_set_clear_func(field->options, option_clear);
    state->in_select = true;
}

static void open_option(FormReader *state, const char *const *attributes) {
    GArray *options = last_field(state)->options;
    state->in_option = true;
    state->is_option_chosen = options->len == 0 || sg_html_attribute(attributes, "selected");
    SgFormOption option = {g_strdup(sg_html_attribute(attributes, "value")), NULL};
    g_array_append_val(options, option);
}

/* Gives the open option or button its text. */
static void close_control(FormReader *state) {
    if (!state->in_option && !state->in_button)
        return;
    SgFormField *field = last_field(state);
    g_autofree char *text = take_text(state);
    if (state->in_button) {
        replace(&field->hints, g_strconcat(field->hints, text, NULL));
    } else {
        SgFormOption *option =
            &g_array_index(field->options, SgFormOption, field->options->len - 1);
        option->value = option->value ? option->value : g_strdup(text);
        option->text = g_steal_pointer(&text);
        if (state->is_option_chosen)
            replace(&field->value, g_strdup(option->value));
    }
    state->in_option = state->in_button = false;
}

static void start_in_form(FormReader *state, SgTag tag, const char *const *attributes) {
    close_control(state);
    state->in_select &= tag == SG_TAG_OPTION;
    if (tag == SG_TAG_OPTION) {
        if (state->in_select)
            open_option(state, attributes);
    } else if (tag == SG_TAG_A) {
        state->in_link = true;
        state->in_button = add_script_button(state, attributes, "href");
    } else if (tag == SG_TAG_INPUT) {
        add_input(state, attributes);
    } else if (tag == SG_TAG_BUTTON) {
        open_button(state, attributes);
    } else if (tag == SG_TAG_SELECT) {
        open_select(state, attributes);
    } else if (tag == SG_TAG_TEXTAREA) {
        add_field(state, SG_FORM_PERSONAL, attributes, true);
    } else {
        state->form->has_landmark = true;
    }
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    FormReader *state = data;
    if (tag == SG_TAG_FORM) {
        open_form(state, attributes);
    } else if (tag == SG_TAG_BASE) {
        if (!state->base)
            state->base = g_strdup(sg_html_attribute(attributes, "href"));
    } else if (state->form) {
        start_in_form(state, tag, attributes);
    }
}

static void on_end(void *data, SgTag tag) {
    FormReader *state = data;
    close_control(state);
    state->in_select &= tag == SG_TAG_OPTION;
    state->in_link &= tag != SG_TAG_A;
    if (tag == SG_TAG_FORM)
        state->form = NULL;
}

static void on_text(void *data, const char *text, size_t length) {
    FormReader *state = data;
    bool in_control = state->in_option || state->in_button;
    if (!state->form || (!in_control && (state->in_link || state->in_select)))
        return;
    if (!in_control && state->form->hints->len < MAX_HINTS_LENGTH)
        g_string_append_len(state->form->hints, text, (gssize)length);
    size_t before = state->text->len;
    if (before < MAX_HINTS_LENGTH || state->is_block_ended)
        sg_squeeze_append(state->text, 0, text, length);
    if (state->is_block_ended && state->text->len > before + 1) {
        g_string_erase(state->text, 0, (gssize)before);
        state->is_block_ended = false;
    }
}

static void on_gap(void *data, bool is_block) {
    FormReader *state = data;
    if (state->form && state->form->hints->len < MAX_HINTS_LENGTH)
        g_string_append_c(state->form->hints, ' ');
    state->is_block_ended |= is_block;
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
        "action",     "method", "accept-charset", "role",     "type",
        "id",         "class",  "name",           "value",    "placeholder",
        "aria-label", "title",  "href",           "checked",  "selected",
        "disabled",   "alt",    "onclick",        "onchange", NULL,
    };
    static const SgHtmlReader reader = {
        .tags = {[SG_TAG_BASE] = true,
                 [SG_TAG_FORM] = true,
                 [SG_TAG_A] = true,
                 [SG_TAG_NAV] = true,
                 [SG_TAG_MAIN] = true,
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
    g_autoptr(GString) text = g_string_new(NULL);
    FormReader state = {.forms = g_ptr_array_new_with_free_func(form_free), .text = text};
    const char *encoding = sg_html_parse(parser, source, &reader, &state);
    close_control(&state);
    g_autoptr(GString) base = g_string_new(NULL);
    if (!state.base || !sg_url_resolve(base, state.base, url, NULL))
        g_string_assign(base, url);
    g_free(state.base);
    for (unsigned i = state.forms->len; i-- > 0;)
        if (!finish_form(state.forms->pdata[i], url, base->str, encoding))
            g_ptr_array_remove_index(state.forms, i);
    return state.forms;
}
