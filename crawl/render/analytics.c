#include "crawl/render/analytics.h"

#include "page/strings.h"
#include "page/url/url.h"

#include <string.h>

/* With their subdomains. */
static const char services[] =
    "2o7.net adnxs.com adobedtm.com ads-twitter.com adsrvr.org amazon-adsystem.com amplitude.com "
    "analytics.google.com analytics.tiktok.com analytics.twitter.com bat.bing.com chartbeat.com "
    "chartbeat.net clarity.ms cloudflareinsights.com connect.facebook.net contentsquare.net "
    "crazyegg.com criteo.com criteo.net ct.pinterest.com demdex.net doubleclick.net etracker.com "
    "etracker.de fullstory.com gc.zgo.at gemius.pl getclicky.com goatcounter.com "
    "google-analytics.com googleadservices.com googlesyndication.com googletagmanager.com "
    "googletagservices.com heapanalytics.com hm.baidu.com hotjar.com hotjar.io hs-analytics.net "
    "hs-scripts.com i.posthog.com ingest.sentry.io js-agent.newrelic.com logrocket.io "
    "luckyorange.com matomo.cloud mc.yandex.com mc.yandex.ru mixpanel.com "
    "monorail-edge.shopifysvc.com "
    "mouseflow.com munchkin.marketo.net mxpnl.com nr-data.net omtrdc.net outbrain.com parsely.com "
    "piwik.pro pixel.wp.com plausible.io px.ads.linkedin.com quantserve.com rudderlabs.com "
    "sc-static.net scorecardresearch.com segment.com segment.io simpleanalyticscdn.com "
    "siteimproveanalytics.com smartlook.com snap.licdn.com statcounter.com stats.wp.com "
    "taboola.com "
    "tiqcdn.com umami.is usefathom.com vercel-insights.com";

/* Such programs also run on the site's own host. */
static const char file_names[] =
    "analytics.js fbevents.js ga.js gtag.js gtm.js matomo.js matomo.php "
    "piwik.js piwik.php plausible.js umami.js";
static const char *const path_parts[] = {
    "/g/collect",
    "/j/collect",
    "/gtag/js",
    "/_vercel/insights/",
    "/_vercel/speed-insights/",
    "/cdn-cgi/rum",
    "/cdn-cgi/zaraz/",
    "/web-pixels",
    "/wp-statistics/",
    "/koko-analytics",
};

static char *path_of(const char *url) {
    SgUrlParts parts = sg_url_split(url);
    return g_strndup(parts.path, (size_t)(parts.query - parts.path));
}

bool sg_is_analytics_url(const char *url) {
    g_autofree char *host = sg_url_host(url);
    for (const char *domain = host; domain; domain = strchr(domain, '.')) {
        domain += *domain == '.';
        if (*domain && sg_list_has_word(services, domain))
            return true;
    }
    g_autofree char *path = path_of(url);
    for (size_t i = 0; i < G_N_ELEMENTS(path_parts); i++)
        if (strstr(path, path_parts[i]))
            return true;
    const char *name = strrchr(path, '/') + 1;
    return *name && sg_list_has_word(file_names, name);
}

bool sg_is_media_url(const char *url) {
    g_autofree char *path = path_of(url);
    const char *extension = strrchr(path, '.');
    return extension &&
           sg_list_has_word(".avif .gif .ico .jpeg .jpg .png .webp .eot .otf .ttf .woff "
                            ".woff2 .m3u8 .m4a .m4s .mp3 .mp4 .mpd .ogg .wav .webm",
                            extension);
}
