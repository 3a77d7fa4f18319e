/* Attachment pages: those that only present one file. A product may be named like its picture too,
 * so the name alone is not enough. */
#include "metrics/roles/evidence.h"
#include "page/strings.h"

#include <string.h>

/* The name of a picture, a recording or a document without its extension; else empty. */
static SgUrlSpan media_name(const char *url) {
    SgUrlSpan name = sg_stem_name((SgUrlSpan){url, strcspn(url, "?#")});
    const char *dot = memrchr(name.start, '.', name.length);
    g_autofree char *extension =
        dot ? g_strndup(dot + 1, (size_t)(name.start + name.length - dot) - 1) : NULL;
    bool is_media = dot && sg_list_has_word("jpg jpeg png gif webp avif svg tif tiff mp3 ogg wav "
                                            "mp4 webm mov pdf",
                                            extension);
    return (SgUrlSpan){name.start, is_media ? (size_t)(dot - name.start) : 0};
}

/* Whether the file has the name, perhaps with a size after it: photo-300x200. */
static bool is_named(SgUrlSpan file, SgUrlSpan name) {
    return name.length > 0 && file.length >= name.length &&
           g_ascii_strncasecmp(file.start, name.start, name.length) == 0 &&
           (file.length == name.length || file.start[name.length] == '-');
}

/* For each page, whether it links to a file of its own name, in a new array. */
static bool *find_pages_with_own_file(const SgSite *site, uint32_t page_count) {
    g_autofree SgUrlSpan *files = g_new0(SgUrlSpan, (size_t)(site->url_count - page_count) + 1);
    for (uint32_t url = page_count; url < site->url_count; url++)
        files[url - page_count] = media_name(site->urls[url].url);
    bool *has_own_file = g_new0(bool, (size_t)page_count + 1);
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        if (link->target >= page_count && link->source < page_count &&
            files[link->target - page_count].length > 0)
            has_own_file[link->source] |=
                is_named(files[link->target - page_count],
                         sg_stem_name(sg_url_stem(site->urls[link->source].url)));
    }
    return has_own_file;
}

/* The links to a page that may be an attachment, from pages that are none. */
typedef struct {
    uint32_t first_source; /* Or SG_NONE. */
    bool has_several_sources;
    bool is_linked_by_title;
} Inlinks;

static Inlinks *find_inlinks(const SgSite *site, const bool *is_candidate, uint32_t page_count) {
    Inlinks *all = g_new0(Inlinks, (size_t)page_count + 1);
    for (uint32_t page = 0; page < page_count; page++)
        all[page].first_source = SG_NONE;
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        uint32_t page = sg_url_landing(site->urls, link->target);
        if (page >= page_count || !is_candidate[page] || link->source >= page_count ||
            is_candidate[link->source])
            continue;
        Inlinks *inlinks = &all[page];
        inlinks->first_source = MIN(inlinks->first_source, link->source);
        inlinks->has_several_sources |= inlinks->first_source != link->source;
        inlinks->is_linked_by_title |=
            link->anchor &&
            g_str_has_prefix(site->urls[page].title, site->links->texts[link->anchor]);
    }
    return all;
}

/* Software titles the page with the name of the file, where an author would write words. */
static bool has_file_name_as_title(const SgUrlRecord *record) {
    SgUrlSpan name = sg_stem_name(sg_url_stem(record->url));
    return strcspn(name.start, "-_0123456789") < name.length &&
           g_ascii_strncasecmp(record->title, name.start, name.length) == 0;
}

static bool is_attachment(const SgRoleEvidence *evidence, uint32_t page, const Inlinks *inlinks) {
    if (evidence->shapes[page] == SG_SHAPE_ATTACHMENT)
        return true;
    if (inlinks->first_source == SG_NONE)
        return has_file_name_as_title(&evidence->site->urls[page]);
    const SgUrlRecord *urls = evidence->site->urls;
    SgUrlSpan above = sg_url_stem(urls[inlinks->first_source].url);
    bool is_below_source = strncmp(urls[page].url, above.start, above.length) == 0 &&
                           urls[page].url[above.length] == '/';
    bool is_of_article = evidence->roles->pages[inlinks->first_source].role == SG_ROLE_CONTENT;
    return is_of_article && !inlinks->is_linked_by_title &&
           (has_file_name_as_title(&urls[page]) ||
            (is_below_source && !inlinks->has_several_sources));
}

void sg_find_attachments(const SgRoleEvidence *evidence) {
    SgRoles *roles = evidence->roles;
    g_autofree bool *is_candidate = find_pages_with_own_file(evidence->site, roles->page_count);
    for (uint32_t page = 0; page < roles->page_count; page++)
        is_candidate[page] =
            (is_candidate[page] || evidence->shapes[page] == SG_SHAPE_ATTACHMENT) &&
            roles->pages[page].role == SG_ROLE_CONTENT &&
            sg_declared_type(roles, page) != SG_DECLARES_CONTENT;
    if (!memchr(is_candidate, true, roles->page_count))
        return;
    g_autofree Inlinks *inlinks = find_inlinks(evidence->site, is_candidate, roles->page_count);
    for (uint32_t page = 0; page < roles->page_count; page++)
        if (is_candidate[page] && is_attachment(evidence, page, &inlinks[page]))
            roles->pages[page] = (SgPageRole){
                SG_ROLE_ATTACHMENT, .parent = sg_first_page(roles, inlinks[page].first_source)};
}
