#include "page/documents/package.h"

#include <archive.h>
#include <archive_entry.h>
#include <libxml/xmlreader.h>

enum { MAX_UNPACKED_LENGTH = 256 << 20, BLOCK_LENGTH = 64 << 10 };

static void fail(SgPackage *package, SgDocumentStatus failure) {
    if (!package->failure)
        package->failure = failure;
}

static GBytes *unpack(SgPackage *package, struct archive *zip, size_t *total) {
    GByteArray *part = g_byte_array_new();
    for (la_ssize_t length = 1; length > 0 && !package->failure;) {
        guint used = part->len;
        length = archive_read_data(
            zip, g_byte_array_set_size(part, used + BLOCK_LENGTH)->data + used, BLOCK_LENGTH);
        g_byte_array_set_size(part, used + (guint)MAX(length, 0));
        if (length < 0)
            fail(package, SG_DOCUMENT_DAMAGED);
        else if ((*total += (size_t)length) > MAX_UNPACKED_LENGTH)
            fail(package, SG_DOCUMENT_TOO_COMPLEX);
    }
    return g_byte_array_free_to_bytes(part);
}

SgPackage sg_package_open(const SgServedFile *file) {
    SgPackage package = {.parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                        (GDestroyNotify)g_bytes_unref)};
    struct archive *zip = archive_read_new();
    archive_read_support_format_zip_seekable(zip);
    int status = archive_read_open_memory(zip, file->bytes, file->length);
    size_t total = 0;
    for (struct archive_entry *entry;
         status >= ARCHIVE_WARN && !package.failure &&
         (status = archive_read_next_header(zip, &entry)) != ARCHIVE_EOF;) {
        const char *name = status >= ARCHIVE_WARN ? archive_entry_pathname(entry) : NULL;
        if (name && archive_entry_is_encrypted(entry))
            fail(&package, SG_DOCUMENT_LOCKED);
        else if (name && (g_str_has_suffix(name, ".xml") || g_str_has_suffix(name, ".rels")))
            g_hash_table_insert(package.parts, g_strdup(name), unpack(&package, zip, &total));
    }
    if (status < ARCHIVE_WARN)
        fail(&package, SG_DOCUMENT_DAMAGED);
    archive_read_free(zip);
    return package;
}

void sg_package_clear(SgPackage *package) {
    g_hash_table_unref(package->parts);
}

bool sg_package_has(const SgPackage *package, const char *part) {
    return g_hash_table_contains(package->parts, part);
}

void sg_package_visit(SgPackage *package, const char *part, const char *name,
                      SgElementVisitor visit, void *data) {
    GBytes *bytes = g_hash_table_lookup(package->parts, part);
    if (!bytes || package->failure)
        return;
    xmlTextReaderPtr reader = xmlReaderForMemory(
        g_bytes_get_data(bytes, NULL), (int)g_bytes_get_size(bytes), NULL, NULL,
        XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_NOCDATA);
    int status = xmlTextReaderRead(reader);
    while (status == 1) {
        if (xmlTextReaderNodeType(reader) != XML_READER_TYPE_ELEMENT ||
            !xmlStrEqual(xmlTextReaderConstLocalName(reader), BAD_CAST name)) {
            status = xmlTextReaderRead(reader);
            continue;
        }
        const xmlNode *element = xmlTextReaderExpand(reader);
        if (element)
            visit(element, data);
        status = element ? xmlTextReaderNext(reader) : -1;
    }
    if (status < 0)
        fail(package, SG_DOCUMENT_DAMAGED);
    xmlFreeTextReader(reader);
}

typedef struct {
    const char *attribute;
    char *value;
} ValueSearch;

static void keep_first_value(const xmlNode *element, void *data) {
    ValueSearch *search = data;
    const char *value = search->attribute ? sg_element_attribute(element, search->attribute)
                                          : sg_element_text(element);
    if (!search->value && *value)
        search->value = g_strdup(value);
}

char *sg_package_value(SgPackage *package, const char *part, const char *name,
                       const char *attribute) {
    ValueSearch search = {attribute, NULL};
    sg_package_visit(package, part, name, keep_first_value, &search);
    return search.value;
}
