/* A static host's redirects and rewrites. The first rule that matches a URL decides. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SG_PLACEHOLDER_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

typedef struct {
    const char *origin;  /* That it is confined to, or NULL. */
    const char *prefix;  /* Of every path that it matches, which spares most runs of the pattern. */
    const char *pattern; /* A regular expression for the whole decoded path. */
    char **query; /* NULL, or the parameters that it needs: "name=value", "name=:placeholder". */
    const char *target; /* With ":name" and "$1" for groups of the pattern, and placeholders. */
    unsigned status;    /* 3xx redirects. Any other serves the target under that status. */
    bool is_forced;     /* It applies even where there is a file. */
} SgHostRule;

typedef struct SgHostRules SgHostRules;

SgHostRules *sg_host_rules_new(void);
void sg_host_rules_free(SgHostRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgHostRules, sg_host_rules_free)

/* Copies the rule. False if its pattern or its status is not valid. */
bool sg_host_rules_add(SgHostRules *rules, const SgHostRule *rule);

unsigned sg_host_rules_count(const SgHostRules *rules);

/* Whether some rule answers a whole family of paths with one target, and with no error status. */
bool sg_host_rules_have_catch_all(const SgHostRules *rules);

/* The target of the rule for `url` as a new resolved URL, or NULL if there is none. */
char *sg_host_rules_apply(const SgHostRules *rules, const char *url, bool has_file,
                          unsigned *status);

/* For writing a rule: adds a byte to a pattern, as one that matches only itself. */
void sg_pattern_append_literal(GString *pattern, char byte);

/* The `prefix` of a rule, as a new string: its source up to any of the `special` characters. */
char *sg_pattern_prefix(const char *source, const char *special);
