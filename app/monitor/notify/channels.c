#include "app/monitor/notify/channels.h"

#include "app/monitor/notify/bodies.h"
#include "base/strv.h"

#define CHANNEL(name, ...)                                                                         \
    { #name, offsetof(SgNotifySettings, name), __VA_ARGS__ }

const SgChannel sg_channels[SG_CHANNEL_COUNT] = {
    CHANNEL(webhook, sg_json_body, sg_post_json, 200, 16000),
    CHANNEL(command, sg_json_body, sg_send_to_command, 200, SIZE_MAX),
    CHANNEL(email, sg_mail_body, sg_send_mail, 200, 256000),
    /* Slack advises at most 4,000 characters. */
    CHANNEL(slack, sg_slack_body, sg_post_json, 50, 4000),
    /* Discord takes 10 embeds, with 6,000 characters in all. */
    CHANNEL(discord, sg_discord_body, sg_post_json, 10, 6000),
    /* Teams takes 28 KB, and counts in UTF-16. */
    CHANNEL(teams, sg_teams_body, sg_post_json, 50, 13000),
    /* ntfy turns a body of 4,096 bytes into an attachment. */
    CHANNEL(ntfy, sg_ntfy_body, sg_post_to_ntfy, 50, 4000),
};

static const void *setting_of(const SgChannel *channel, const SgWatchConfig *config) {
    return *(void *const *)((const char *)&config->notify + channel->setting);
}

bool sg_channel_is_on(const SgChannel *channel, const SgWatchConfig *config) {
    return setting_of(channel, config);
}

char **sg_channel_outboxes(const SgChannel *channel, const SgWatchConfig *config) {
    char **names = g_new0(char *, 1);
    if (channel->send != sg_send_mail && sg_channel_is_on(channel, config))
        sg_strv_take(&names, g_strdup(channel->name));
    for (char **to = config->notify.email; channel->send == sg_send_mail && to && *to; to++)
        sg_strv_take(&names, g_strconcat(channel->name, " to ", *to, NULL));
    return names;
}

const char *sg_channel_address(const SgChannel *channel, const SgWatchConfig *config,
                               size_t index) {
    if (channel->send == sg_send_to_command)
        return NULL;
    return channel->send == sg_send_mail ? config->notify.email[index]
                                         : setting_of(channel, config);
}
