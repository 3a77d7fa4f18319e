#include "page/documents/format.h"

#include "page/html/encoding.h"
#include "page/strings.h"

#include <string.h>

static bool has_at(const SgServedFile *file, size_t offset, const char *text) {
    size_t length = strlen(text);
    return file->length >= offset + length && memcmp(file->bytes + offset, text, length) == 0;
}

static bool has_any_prefix(const char *text, const char *const *prefixes) {
    for (; *prefixes; prefixes++)
        if (g_ascii_strncasecmp(text, *prefixes, strlen(*prefixes)) == 0)
            return true;
    return false;
}

const char *sg_file_marked_encoding(const SgServedFile *file) {
    if (has_at(file, 0, "\xEF\xBB\xBF"))
        return "UTF-8";
    return has_at(file, 0, "\xFF\xFE")   ? "UTF-16LE"
           : has_at(file, 0, "\xFE\xFF") ? "UTF-16BE"
                                         : NULL;
}

GString *sg_file_decode(const SgServedFile *file) {
    const char *marked = sg_file_marked_encoding(file);
    const char *encoding = marked ? marked : sg_encoding_of_content_type(file->content_type);
    if (!encoding)
        encoding = sg_is_utf8(file->bytes, file->length) ? "UTF-8" : "windows-1252";
    GString *text = g_string_new(NULL);
    sg_encoding_decode(encoding, file->bytes, file->length, text);
    return g_str_has_prefix(text->str, "\xEF\xBB\xBF") ? g_string_erase(text, 0, 3) : text;
}

/* Goes by the name of its first member, since the list of them is at the end. */
static bool may_be_office_file(const SgServedFile *zip) {
    enum { NAME_OFFSET = 30 };
    static const char *const names[] = {
        "[Content_Types]",
        "_rels/",
        "docProps/",
        "word/",
        "xl/",
        "ppt/",
        "customXml/",
        "[trash]",
        "mimetype",
        "content.xml",
        "meta.xml",
        "styles.xml",
        "META-INF/manifest.xml",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (has_at(zip, NAME_OFFSET, names[i]))
            return true;
    return strstr(zip->content_type, "document");
}

/* Moves past the declaration, comments and style sheets before the first element of XML. */
static const char *skip_prolog(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (at[0] != '<' || (at[1] != '?' && at[1] != '!'))
            return at;
        const char *end = g_str_has_prefix(at, "<!--") ? strstr(at, "-->") : at;
        if (!end || !(end = strchr(end, '>')))
            return at;
        at = end + 1;
    }
}

static bool is_feed(const char *text) {
    static const char *const roots[] = {"<rss", "<feed", "<atom:feed", NULL};
    const char *root = skip_prolog(text);
    return has_any_prefix(root, roots) ||
           (g_str_has_prefix(root, "<rdf:RDF") && strstr(root, "purl.org/rss/"));
}

static bool is_plain_text(const GString *text, const char *content_type) {
    static const char *const text_types[] = {"text/plain", "text/csv", "text/markdown", "text/tab-",
                                             NULL};
    size_t controls = 0;
    for (size_t i = 0; i < text->len; i++)
        controls += (unsigned char)text->str[i] < ' ' && !g_ascii_isspace(text->str[i]);
    /* Exports leave a few, and binary files have one in every eight bytes. */
    if (controls > 1 + text->len / 50 || memchr(text->str, '\0', MIN(text->len, 16)))
        return false;
    char first = text->str[strspn(text->str, " \t\r\n")];
    bool is_generic = !strchr(content_type, '/') || strcasestr(content_type, "octet-stream") ||
                      strcasestr(content_type, "download");
    return first &&
           (has_any_prefix(content_type, text_types) || (is_generic && !strchr("<{[", first)));
}

/* Scripts that serve a PDF at times print a line or two before it. */
static bool is_pdf(const SgServedFile *head) {
    const char *mark = memmem(head->bytes, head->length, "%PDF-", strlen("%PDF-"));
    size_t before = mark ? (size_t)(mark - head->bytes) : 0;
    return mark &&
           (before <= strlen("\xEF\xBB\xBF\r\n\r\n") || strcasestr(head->content_type, "pdf"));
}

SgFileFormat sg_file_format(const SgServedFile *file) {
    SgServedFile head = {file->bytes, MIN(file->length, SG_SNIFFED_FILE_LENGTH),
                         file->content_type};
    if (has_at(&head, 0, "PK\3\4"))
        return may_be_office_file(&head) ? SG_FILE_OFFICE : SG_FILE_UNSUPPORTED;
    if (has_at(&head, 0, "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"))
        return SG_FILE_OLE;
    if (has_at(&head, 0, "{\\rtf"))
        return SG_FILE_UNSUPPORTED;
    if (is_pdf(&head))
        return SG_FILE_PDF;
    g_autoptr(GString) text = sg_file_decode(&head);
    if (is_feed(text->str))
        return SG_FILE_FEED;
    return is_plain_text(text, file->content_type) ? SG_FILE_TEXT : SG_FILE_OTHER;
}

bool sg_type_may_be_document(const char *content_type) {
    static const char *const others[] = {"image/", "video/", "audio/", "font/", "text/css", NULL};
    return !has_any_prefix(content_type, others) && !strcasestr(content_type, "script");
}

bool sg_is_named_as_document(const char *url, const char *content_type) {
    static const char *const types[] = {"application/pdf",
                                        "application/msword",
                                        "application/vnd.ms-excel",
                                        "application/vnd.openxmlformats-",
                                        "application/vnd.oasis.opendocument.",
                                        NULL};
    g_autofree char *path = g_strndup(url, strcspn(url, "?#"));
    const char *extension = strrchr(path, '.');
    return has_any_prefix(content_type, types) ||
           (extension && sg_list_has_word(".pdf .doc .docx .odt .ods .rtf .xls .xlsx", extension));
}
