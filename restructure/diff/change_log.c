#include "restructure/diff/change_log.h"

static const char *url_of(const SgVersion *version, uint32_t url) {
    return url == SG_NONE ? NULL : version->urls[url].url;
}

void sg_log_change(SgChangeLog *log, SgChange change, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    sg_table_append(log->rows, (SgCell[]){{.text = sg_change_names[change.kind]},
                                          {.text = url_of(log->pairing->old, change.old_url)},
                                          {.text = url_of(log->pairing->new, change.new_url)},
                                          {.text = detail},
                                          {.real = change.before},
                                          {.real = change.after},
                                          {.integer = change.kind}});
}

void sg_examples_add(SgExamples *examples, uint32_t url) {
    if (examples->count < G_N_ELEMENTS(examples->first))
        examples->first[examples->count] = url;
    examples->count++;
}

char *sg_examples_text(const SgExamples *examples, const SgVersion *version) {
    const char *first = version->paths[examples->first[0]];
    const char *second = version->paths[examples->first[1]];
    if (examples->count > 2)
        return g_strdup_printf("%s, %s and %u more", first, second, examples->count - 2);
    return examples->count == 2 ? g_strdup_printf("%s and %s", first, second) : g_strdup(first);
}
