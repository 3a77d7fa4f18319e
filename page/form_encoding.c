#include "page/form_encoding.h"

#include "page/html/encoding.h"
#include "page/url/url.h"

#define EVENT_TARGET "__EVENTTARGET"

enum { MAX_SETTING_LENGTH = 100 };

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

static void append_pair(GString *query, const SgHtmlForm *form, const char *name,
                        const char *value) {
    append_encoded(g_string_append(query, query->len ? "&" : ""), name, form->encoding);
    append_encoded(g_string_append_c(query, '='), value, form->encoding);
}

/* An image sends the point where it was clicked. */
static void append_image(GString *query, const SgHtmlForm *form, const char *name) {
    g_autofree char *x = g_strconcat(name, ".x", NULL);
    g_autofree char *y = g_strconcat(name, ".y", NULL);
    append_pair(query, form, x, "0");
    append_pair(query, form, y, "0");
}

static bool is_state(const SgFormField *field) {
    return field->kind == SG_FORM_HIDDEN &&
           (g_str_has_prefix(field->name, "__") || strlen(field->value) > MAX_SETTING_LENGTH);
}

char *sg_form_encode(const SgHtmlForm *form, SgFormInput input, bool without_state) {
    GString *query = g_string_new(NULL);
    bool posts_back = input.button && *input.button->event_target;
    if (posts_back && !without_state)
        append_pair(query, form, EVENT_TARGET, input.button->event_target);
    for (unsigned i = 0; i < form->fields->len; i++) {
        const SgFormField *field = sg_form_field(form, i);
        if (!*field->name || (field->kind == SG_FORM_BUTTON && field != input.button) ||
            (without_state && is_state(field)) ||
            (posts_back && strcmp(field->name, EVENT_TARGET) == 0))
            continue;
        if (field->is_image)
            append_image(query, form, field->name);
        else
            append_pair(query, form, field->name,
                        field == input.field ? input.value : field->value);
    }
    return g_string_free(query, FALSE);
}
