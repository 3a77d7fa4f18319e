/* Cuts the lines of a plan into words, addresses and quoted texts. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *text;
    unsigned line;
    bool is_quoted;
} SgPlanToken;

/* A new array of the SgPlanToken of the NULL-ended `lines`, without comments and bullets. */
GArray *sg_plan_tokenize(char *const *lines);

/* Whether it begins like a path or a URL. */
bool sg_plan_is_address(const char *text);
