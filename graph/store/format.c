#include "graph/store/format.h"

#include "graph/resources.h"
#include "page/html/encoding.h"

#include <string.h>

#define MEMBER(path, type, member)                                                                 \
    .name = (path), .offset = offsetof(type, member), .size = sizeof((type *)0)->member
#define URL_MEMBER(member) MEMBER("/urls/" #member, SgUrlRecord, member)
#define LINK_MEMBER(member) MEMBER("/links/" #member, SgLink, member)
#define RESOURCE_MEMBER(member) MEMBER("/resources/" #member, SgResource, member)
#define ALTERNATE_MEMBER(member) MEMBER("/sitemap_alternates/" #member, SgSitemapAlternate, member)

const SgField sg_url_fields[] = {
    {URL_MEMBER(url), .is_text = true},
    {URL_MEMBER(title), .is_text = true},
    {URL_MEMBER(reason), .is_text = true},
    {URL_MEMBER(content_type), .is_text = true},
    {URL_MEMBER(kind)},
    {URL_MEMBER(status)},
    {URL_MEMBER(flags)},
    {URL_MEMBER(size)},
    {URL_MEMBER(redirect)},
    {URL_MEMBER(canonical)},
    {URL_MEMBER(response_offset)},
    {URL_MEMBER(headers_length)},
    {URL_MEMBER(source_length)},
    {URL_MEMBER(relevance), .is_optional = true},
    {URL_MEMBER(page_class), .is_optional = true},
    {URL_MEMBER(script_template), .is_optional = true},
    {URL_MEMBER(milliseconds), .is_optional = true},
    {URL_MEMBER(rendering), .is_optional = true},
    {0},
};

const SgField sg_link_fields[] = {
    {LINK_MEMBER(source)},
    {LINK_MEMBER(target)},
    {LINK_MEMBER(anchor)},
    {LINK_MEMBER(fragment)},
    {LINK_MEMBER(flags)},
    {LINK_MEMBER(by_script), .is_optional = true},
    {0},
};

const SgField sg_resource_fields[] = {
    {RESOURCE_MEMBER(url), .is_text = true},
    {RESOURCE_MEMBER(reason), .is_text = true},
    {RESOURCE_MEMBER(content_type), .is_text = true},
    {RESOURCE_MEMBER(redirect), .is_text = true},
    {RESOURCE_MEMBER(imports), .is_text = true},
    {RESOURCE_MEMBER(uses), .is_text = true},
    {RESOURCE_MEMBER(size)},
    {RESOURCE_MEMBER(status)},
    {RESOURCE_MEMBER(kind)},
    {RESOURCE_MEMBER(is_uncertain)},
    {0},
};

const SgField sg_sitemap_alternate_fields[] = {
    {ALTERNATE_MEMBER(page), .is_text = true},
    {ALTERNATE_MEMBER(language), .is_text = true},
    {ALTERNATE_MEMBER(target), .is_text = true},
    {0},
};

const SgField sg_link_text_fields[] = {
    {SG_STORE_LINK_TEXTS, .size = sizeof(char *), .is_text = true}, {0}};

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

static bool is_all_zeros(SgRecords records, const SgField *field) {
    static const char zeros[sizeof(uint64_t)];
    for (size_t i = 0; i < records.count; i++)
        if (memcmp(member(records, i, field), zeros, field->size) != 0)
            return false;
    return true;
}

void sg_fields_write(SgH5 *file, const SgField *fields, SgRecords records) {
    for (; fields->name; fields++) {
        if (fields->is_text)
            write_texts(file, fields, records);
        else if (!fields->is_optional || !is_all_zeros(records, fields))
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
        if (fields->is_optional && H5Lexists(file->id, fields->name, H5P_DEFAULT) <= 0)
            continue;
        if (!fields->is_text)
            sg_h5_read_unsigned(file, fields->name, numbers_of(records, fields));
        else if (!read_texts(file, fields, records, memory))
            file->failed = true;
    }
}
