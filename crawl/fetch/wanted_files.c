#include "crawl/fetch/wanted_files.h"

bool sg_may_want_file(SgWantedFiles wanted, const SgResponse *response) {
    if (wanted == SG_NO_FILES)
        return false;
    g_autofree char *type = sg_response_header(response, "Content-Type");
    return !type || sg_type_may_be_document(type);
}

bool sg_wants_file(SgWantedFiles wanted, const SgResponse *response) {
    g_autofree char *type = sg_response_header(response, "Content-Type");
    SgFileFormat format =
        sg_file_format(&(SgServedFile){response->body->str, response->body->len, type ? type : ""});
    if (format == SG_FILE_FEED)
        return wanted != SG_NO_FILES;
    return wanted == SG_DOCUMENTS_AND_FEEDS && format != SG_FILE_OTHER &&
           format != SG_FILE_UNSUPPORTED;
}
