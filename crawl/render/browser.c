#include "crawl/render/browser.h"

#include "base/parallel.h"
#include "crawl/render/result.h"

/* Each tab is a process. One more than the cores keeps those busy while a tab waits for us. */
enum { MOST_TABS = 6, FEWEST_TABS = 3 };

typedef struct {
    const SgResponse *document;
    void *owner;
    bool is_second_try;
} Task;

typedef struct {
    SgTab *tab; /* NULL until it is needed. */
    Task *task; /* NULL while it is idle. */
} Slot;

typedef struct {
    SgBrowserOptions options;
    SgHtmlParser *parser;
    SgResources *resources;
    SgDevTools *devtools; /* NULL while no browser runs. */
    bool has_answered;    /* Any browser of this crawl. */
    char *failure;        /* Why none can be started; or NULL. */
    Slot slots[MOST_TABS];
    unsigned slot_count;
    GQueue waiting; /* Of Task. */
    GQueue results; /* Of SgTransferResult. */
} Browser;

static void end_task(Browser *browser, Task *task, SgResponse *response) {
    SgTransferResult result = {.response = response, .owner = task->owner};
    g_queue_push_tail(&browser->results, g_memdup2(&result, sizeof result));
    g_free(task);
}

/* Such as that of WordPress, which loads scripts that the site's own robots.txt disallows. */
static bool is_log_in_page(const SgPage *page) {
    return page && page->has_login_form && page->noindex;
}

/* A crash takes other pages with it if it ends the whole browser, so each page gets another try. */
static void finish(Browser *browser, Slot *slot, const SgRendered *rendered) {
    Task *task = g_steal_pointer(&slot->task);
    if (rendered->fault)
        g_clear_pointer(&slot->tab, sg_tab_close);
    if (rendered->has_crashed && !task->is_second_try) {
        task->is_second_try = true;
        g_queue_push_head(&browser->waiting, task);
        return;
    }
    if (rendered->refusal && !is_log_in_page(task->document->page))
        browser->options.on_refusal(browser->options.data, rendered->refusal);
    end_task(
        browser, task,
        sg_response_of_rendered(task->document, rendered, browser->parser, browser->options.scope));
}

static void launch(Browser *browser) {
    const SgBrowserOptions *options = &browser->options;
    g_autoptr(GError) error = NULL;
    browser->devtools = sg_devtools_start(
        &(SgDevToolsOptions){
            .program = options->program,
            .user_agent = sg_crawl_user_agent(options->crawl),
            .longest_message = 8 * (size_t)options->crawl->max_body_size, /* With JSON's escapes. */
            .wake = sg_fetcher_wake,
            .wake_data = options->fetcher,
        },
        &error);
    if (error)
        browser->failure = g_strdup(error->message);
}

static void shut_down(Browser *browser) {
    for (unsigned i = 0; i < browser->slot_count; i++)
        g_clear_pointer(&browser->slots[i].tab, sg_tab_close);
    g_clear_pointer(&browser->devtools, sg_devtools_free);
}

static void handle_exit(Browser *browser, const char *cause) {
    if (!browser->has_answered)
        browser->failure = g_strdup(cause);
    for (Slot *slot = browser->slots; slot < browser->slots + browser->slot_count; slot++) {
        if (slot->task && browser->failure)
            g_queue_push_head(&browser->waiting, g_steal_pointer(&slot->task));
        else if (slot->task)
            finish(browser, slot,
                   &(SgRendered){.fault = "it crashed the browser", .has_crashed = true});
    }
    shut_down(browser);
}

/* A second try runs alone, so that a crash can be only its own. */
static bool may_start(const Browser *browser, const Task *task) {
    for (const Slot *slot = browser->slots; slot < browser->slots + browser->slot_count; slot++)
        if (slot->task && (task->is_second_try || slot->task->is_second_try))
            return false;
    return true;
}

static void start_waiting_tasks(Browser *browser) {
    if (browser->waiting.length > 0 && !browser->devtools && !browser->failure)
        launch(browser);
    for (Task *task; browser->failure && (task = g_queue_pop_head(&browser->waiting));) {
        SgResponse *response = sg_response_new(task->document->url);
        sg_response_fail(response, SG_FAILED, "%s", browser->failure);
        end_task(browser, task, response);
    }
    for (Slot *slot = browser->slots; slot < browser->slots + browser->slot_count; slot++) {
        const Task *next = g_queue_peek_head(&browser->waiting);
        if (slot->task || !next || !may_start(browser, next))
            continue;
        if (!slot->tab)
            slot->tab = sg_tab_open(browser->devtools, browser->resources, browser->options.crawl);
        slot->task = g_queue_pop_head(&browser->waiting);
        sg_tab_render(slot->tab, slot->task->document);
    }
}

static void start(void *self, const SgTransferRequest *request) {
    Browser *browser = self;
    g_queue_push_tail(&browser->waiting,
                      g_memdup2(&(Task){request->document, request->owner, false}, sizeof(Task)));
    start_waiting_tasks(browser);
}

static void receive_messages(Browser *browser) {
    for (json_t *message; (message = sg_devtools_take(browser->devtools)); json_decref(message)) {
        browser->has_answered = true;
        for (unsigned i = 0; i < browser->slot_count; i++)
            if (browser->slots[i].tab)
                sg_tab_receive(browser->slots[i].tab, message);
    }
}

static void work(void *self, int64_t microseconds G_GNUC_UNUSED) {
    Browser *browser = self;
    if (!browser->devtools)
        return;
    receive_messages(browser);
    sg_resources_work(browser->resources);
    for (Slot *slot = browser->slots; slot < browser->slots + browser->slot_count; slot++) {
        g_auto(SgRendered) rendered = {0};
        if (slot->task && sg_tab_take(slot->tab, &rendered))
            finish(browser, slot, &rendered);
    }
    g_autofree char *exit_cause = sg_devtools_exit_cause(browser->devtools);
    if (exit_cause)
        handle_exit(browser, exit_cause);
    start_waiting_tasks(browser);
}

static bool take(void *self, SgTransferResult *result) {
    g_autofree SgTransferResult *next = g_queue_pop_head(&((Browser *)self)->results);
    if (next)
        *result = *next;
    return next;
}

static void browser_free(void *self) {
    Browser *browser = self;
    shut_down(browser);
    for (unsigned i = 0; i < browser->slot_count; i++)
        g_free(browser->slots[i].task);
    g_queue_clear_full(&browser->waiting, g_free);
    for (SgTransferResult result; take(browser, &result);)
        sg_response_free(result.response);
    sg_resources_free(browser->resources);
    sg_html_parser_free(browser->parser);
    g_free(browser->failure);
    g_free(browser);
}

SgTransport sg_browser_transport(const SgBrowserOptions *options) {
    static const SgTransportType type = {
        .start = start, .work = work, .take = take, .free = browser_free};
    unsigned tabs = CLAMP(sg_thread_count(options->crawl->threads) + 1, FEWEST_TABS, MOST_TABS);
    Browser *browser = g_new(Browser, 1);
    *browser = (Browser){
        .options = *options,
        .parser = sg_html_parser_new(),
        .resources = sg_resources_new(options->crawl, options->scope, options->fetcher),
        .slot_count = MIN(tabs, options->crawl->concurrency),
    };
    return (SgTransport){&type, browser};
}
