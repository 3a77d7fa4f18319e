#include "graph/store/format.h"

#include "graph/site.h"
#include "page/html/encoding.h"

#include <string.h>

#define MEMBER(group, type, member) group #member, offsetof(type, member), sizeof((type *)0)->member
#define URL_MEMBER(member) MEMBER("/urls/", SgUrlRecord, member)
#define LINK_MEMBER(member) MEMBER("/links/", SgLink, member)

const SgField sg_url_fields[] = {
    {URL_MEMBER(url), true},
    {URL_MEMBER(title), true},
    {URL_MEMBER(reason), true},
    {URL_MEMBER(content_type), true},
    {URL_MEMBER(kind), false},
    {URL_MEMBER(status), false},
    {URL_MEMBER(flags), false},
    {URL_MEMBER(size), false},
    {URL_MEMBER(redirect), false},
    {URL_MEMBER(canonical), false},
    {URL_MEMBER(response_offset), false},
    {URL_MEMBER(headers_length), false},
    {URL_MEMBER(source_length), false},
    {0},
};

const SgField sg_focus_fields[] = {
    {URL_MEMBER(relevance), false}, {URL_MEMBER(page_class), false}, {0}};

const SgField sg_link_fields[] = {
    {LINK_MEMBER(source), false},   {LINK_MEMBER(target), false}, {LINK_MEMBER(anchor), false},
    {LINK_MEMBER(fragment), false}, {LINK_MEMBER(flags), false},  {0},
};

const SgField sg_link_text_fields[] = {{SG_STORE_LINK_TEXTS, 0, sizeof(char *), true}, {0}};

static char *member(SgRecords records, size_t index, const SgField *field) {
    return (char *)records.items + index * records.size + field->offset;
}

static SgNumbers numbers_of(SgRecords records, const SgField *field) {
    char *first = records.items ? member(records, 0, field) : NULL;
    return (SgNumbers){first, records.count, field->size, records.size};
}

static void write_texts(SgH5 *file, const SgField *field, SgRecords records) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (size_t i = 0; i < records.count; i++) {
        const char *text = *(const char **)member(records, i, field);
        g_string_append_len(bytes, text, (gssize)strlen(text) + 1);
    }
    sg_h5_write(file, field->name, H5T_NATIVE_UINT8, bytes->str, bytes->len, 0);
}

void sg_fields_write(SgH5 *file, const SgField *fields, SgRecords records) {
    for (; fields->name; fields++) {
        if (fields->is_text)
            write_texts(file, fields, records);
        else
            sg_h5_write_unsigned(file, fields->name, numbers_of(records, fields));
    }
}

static bool read_texts(SgH5 *file, const SgField *field, SgRecords records, GPtrArray *memory) {
    size_t length;
    char *bytes = sg_h5_read(file, field->name, H5T_NATIVE_UINT8, &length);
    if (!bytes)
        return false;
    g_ptr_array_add(memory, g_bytes_new_take(bytes, length));
    size_t at = 0;
    size_t count = 0;
    for (; count < records.count && at < length; at += strlen(bytes + at) + 1)
        *(const char **)member(records, count++, field) = bytes + at;
    return count == records.count && at == length && sg_is_utf8(bytes, length);
}

void sg_fields_read(SgH5 *file, const SgField *fields, SgRecords records, GPtrArray *memory) {
    for (; fields->name; fields++) {
        if (!fields->is_text)
            sg_h5_read_unsigned(file, fields->name, numbers_of(records, fields));
        else if (!read_texts(file, fields, records, memory))
            file->failed = true;
    }
}
