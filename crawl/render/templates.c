#include "crawl/render/templates.h"

#include "crawl/render/scripted_page.h"
#include "page/url/url.h"
#include "page/url/url_path.h"

/* How many samples are taken. A host has more templates than are worth it if its scripts' names
 * differ from page to page. */
typedef struct {
    unsigned of_template;
    unsigned of_host_in_full; /* Beyond these, a template gets one. */
    unsigned of_host;
} Allowance;

/* By whether the pages are thin. Those are the likeliest to need a browser, and quick to render. */
static const Allowance for_a_crawl[] = {{3, 9, 40}, {12, 36, 200}};
static const Allowance for_a_discovery[] = {{1, 0, 2}, {3, 3, 12}};

enum { LARGE_SHARE_OF_LINKS = 4 /* One in so many. */, MOST_SCRIPT_LINKS = 50 };

struct SgHostSamples {
    unsigned counts[2];    /* As the allowances. */
    GHashTable *templates; /* By script template. */
};

struct SgTemplates {
    const SgCrawlOptions *options;
    GHashTable *hosts; /* By origin. */
    GPtrArray *all;
};

const char *sg_browser_need_text(SgBrowserNeed need) {
    static const char *const texts[] = {
        [SG_NEEDED_FOR_TEXT] = "add its main text",
        [SG_NEEDED_FOR_MANY_LINKS] = "add a large share of its links",
        [SG_NEEDED_FOR_ONLY_LINKS] = "add a link to a page that nothing else leads to",
        [SG_NEEDED_FOR_REDIRECT] = "redirect it",
        [SG_NEEDED_FOR_ROUTES] = "show it as a route",
    };
    return texts[need];
}

static void host_free(void *host) {
    g_hash_table_unref(((struct SgHostSamples *)host)->templates);
    g_free(host);
}

static void template_free(void *data) {
    SgTemplate *template = data;
    g_ptr_array_unref(template->script_links);
    g_free(template->sample_url);
    g_free(template);
}

SgTemplates *sg_templates_new(const SgCrawlOptions *options) {
    SgTemplates *templates = g_new(SgTemplates, 1);
    *templates =
        (SgTemplates){options, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, host_free),
                      g_ptr_array_new_with_free_func(template_free)};
    return templates;
}

void sg_templates_free(SgTemplates *templates) {
    g_hash_table_unref(templates->hosts);
    g_ptr_array_unref(templates->all);
    g_free(templates);
}

static struct SgHostSamples *host_of(SgTemplates *templates, const char *url) {
    g_autofree char *origin = sg_url_origin(url);
    struct SgHostSamples *host = g_hash_table_lookup(templates->hosts, origin);
    if (host)
        return host;
    host = g_new0(struct SgHostSamples, 1);
    host->templates = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(templates->hosts, g_steal_pointer(&origin), host);
    return host;
}

SgTemplate *sg_templates_find(SgTemplates *templates, const SgResponse *response) {
    struct SgHostSamples *host = host_of(templates, response->url);
    uint32_t key = response->page->script_template;
    SgTemplate *template = g_hash_table_lookup(host->templates, GUINT_TO_POINTER(key));
    if (template)
        return template;
    template = g_new(SgTemplate, 1);
    *template = (SgTemplate){
        .need = templates->options->rendering.mode == SG_RENDER_ALWAYS ? SG_NEEDED_ALREADY
                                                                       : SG_NOT_NEEDED,
        .is_thin = key & SG_THIN_TEMPLATE,
        .host = host,
        .script_links = g_ptr_array_new_with_free_func(g_free),
    };
    g_hash_table_insert(host->templates, GUINT_TO_POINTER(key), template);
    g_ptr_array_add(templates->all, template);
    return template;
}

const GPtrArray *sg_templates_all(const SgTemplates *templates) {
    return templates->all;
}

bool sg_templates_have_samples(const SgTemplates *templates) {
    for (unsigned i = 0; i < templates->all->len; i++)
        if (((SgTemplate *)templates->all->pdata[i])->samples > 0)
            return true;
    return false;
}

bool sg_templates_take_sample(const SgTemplates *templates, SgTemplate *template) {
    const Allowance *allowance =
        &(templates->options->discovery.is_on ? for_a_discovery : for_a_crawl)[template->is_thin];
    unsigned *of_host = &template->host->counts[template->is_thin];
    unsigned wanted = *of_host >= allowance->of_host           ? 0
                      : *of_host >= allowance->of_host_in_full ? 1
                                                               : allowance->of_template;
    if (template->samples >= wanted)
        return false;
    ++*of_host;
    template->samples++;
    template->samples_under_way++;
    return true;
}

/* The target of a link as a new string, if a crawl would request it as another page of the site. */
static char *page_behind(const SgPageLink *link, const SgResponse *source, const SgScope *scope) {
    const SgPage *page = source->page;
    g_autofree char *url = sg_scope_internal_route(
        scope, sg_page_text(page, g_array_index(page->targets, uint32_t, link->target)), NULL);
    bool counts = url && strcmp(url, source->url) != 0 &&
                  sg_path_may_be_page(sg_url_split(url).path) && !(link->flags & SG_LINK_SUBMITS) &&
                  !sg_scope_is_action(scope, url) && !sg_scope_exclusion(scope, url);
    return counts ? g_steal_pointer(&url) : NULL;
}

static SgBrowserNeed judge_links(SgTemplate *template, const SgResponse *rendered,
                                 const SgScope *scope) {
    g_autoptr(GHashTable) targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    unsigned by_script = 0;
    for (unsigned i = 0; i < rendered->page->links->len; i++) {
        const SgPageLink *link = &g_array_index(rendered->page->links, SgPageLink, i);
        char *url = page_behind(link, rendered, scope);
        if (!url || !g_hash_table_add(targets, url) || !link->by_script)
            continue;
        by_script++;
        if (template->script_links->len < MOST_SCRIPT_LINKS)
            g_ptr_array_add(template->script_links, g_strdup(url));
    }
    if (by_script > 0 && !template->sample_url)
        template->sample_url = g_strdup(rendered->url);
    return by_script > 0 && by_script * LARGE_SHARE_OF_LINKS >= g_hash_table_size(targets)
               ? SG_NEEDED_FOR_MANY_LINKS
               : SG_NOT_NEEDED;
}

SgBrowserNeed sg_template_judge_sample(SgTemplate *template, const SgResponse *rendered,
                                       const SgScope *scope) {
    template->samples_under_way--;
    g_autofree char *location = sg_response_location(rendered);
    if (location)
        return SG_NEEDED_FOR_REDIRECT;
    if (!rendered->page || !sg_is_rendered(rendered->page->rendering))
        return SG_NOT_NEEDED;
    return rendered->page->rendering == SG_RENDERED_TEXT ? SG_NEEDED_FOR_TEXT
                                                         : judge_links(template, rendered, scope);
}
