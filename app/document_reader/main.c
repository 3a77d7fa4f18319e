/* sitegraph-read: parses documents for a crawl, which starts it. See page/documents/protocol.h. */
#include "page/documents/parse.h"
#include "page/documents/pdf.h"
#include "page/documents/protocol.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static void set_limit(int resource, rlim_t limit) {
    setrlimit(resource, &(struct rlimit){limit, limit});
}

/* The memory is in addition to the address space that libraries, or a sanitizer, have reserved. */
static void confine(void) {
    g_autofree char *sizes = NULL;
    g_file_get_contents("/proc/self/statm", &sizes, NULL, NULL);
    rlim_t reserved = sizes ? g_ascii_strtoull(sizes, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) : 0;
    set_limit(RLIMIT_AS, reserved + SG_READER_MEMORY);
    set_limit(RLIMIT_CORE, 0);
    /* Ctrl-C is for the crawl, which would otherwise blame the document for this process's end. */
    setpgid(0, 0);
    /* The parent's choice for this signal is inherited. */
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
}

static bool send_reply(SgDocumentStatus status, const GString *html) {
    SgReaderReply reply = {html ? (uint32_t)html->len : 0, status};
    return fwrite(&reply, sizeof reply, 1, stdout) == 1 &&
           (!html || fwrite(html->str, 1, html->len, stdout) == html->len) && fflush(stdout) == 0;
}

static bool serve(SgReaderRequest *request) {
    g_autofree char *bytes = g_malloc((size_t)request->length + 1);
    if (fread(bytes, 1, request->length, stdin) != request->length)
        return false;
    request->content_type[sizeof request->content_type - 1] = '\0';
    g_autoptr(GString) html = NULL;
    alarm(request->seconds);
    SgDocumentStatus status = sg_document_parse(
        &(SgServedFile){bytes, request->length, request->content_type}, sg_pdf_read, &html);
    alarm(0);
    return html && html->len > SG_MAX_DOCUMENT_TEXT ? send_reply(SG_DOCUMENT_TOO_COMPLEX, NULL)
                                                    : send_reply(status, html);
}

int main(void) {
    if (isatty(STDIN_FILENO)) {
        fputs(SG_READER_PROGRAM " is a part of sitegraph, and is not run by hand\n", stderr);
        return EXIT_FAILURE;
    }
    confine();
    bool is_served = send_reply(SG_DOCUMENT_NONE, NULL);
    for (SgReaderRequest request; is_served && fread(&request, sizeof request, 1, stdin) == 1;)
        is_served = serve(&request);
    return is_served ? EXIT_SUCCESS : EXIT_FAILURE;
}
