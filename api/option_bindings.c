#include "api/option_bindings.h"

void sg_option_bindings_init(const SgOptionBinding *bindings, void *settings) {
    for (; bindings->group; bindings++)
        sg_option_group_init(bindings->group, (char *)settings + bindings->offset);
}

void sg_option_bindings_clear(const SgOptionBinding *bindings, void *settings) {
    for (; bindings->group; bindings++)
        sg_option_group_clear(bindings->group, (char *)settings + bindings->offset);
}

const SgOption *sg_option_bindings_find(const SgOptionBinding *bindings, const char *name,
                                        size_t *offset) {
    for (; bindings->group; bindings++) {
        const SgOption *option = sg_option_find(bindings->group, name);
        if (!option)
            continue;
        if (offset)
            *offset = bindings->offset;
        return option;
    }
    return NULL;
}

void sg_option_bindings_add_names(const SgOptionBinding *bindings, GPtrArray *names) {
    for (; bindings->group; bindings++)
        for (const SgOption *option = bindings->group->options; option->name; option++)
            g_ptr_array_add(names, (char *)option->name);
}
