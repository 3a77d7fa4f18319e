/* The one way in: turns the bodies of responses into pages and compressed sources, on all cores. */
#pragma once

#include "crawl/focus/page_assessment.h"
#include "crawl/record/converter.h"
#include "crawl/response.h"
#include "graph/page_listener.h"

typedef struct SgIntake SgIntake;

typedef struct {
    const SgUrlRules *url_rules;
    size_t max_body_size;
    unsigned threads;
    SgConverterOptions documents;
    bool renders;              /* A browser is at hand. */
    const SgFocusQuery *query; /* Unless NULL, each page gets its reading. */
    SgPageListener listener;   /* May be zero. */
    /* Unless NULL, is called on another thread when a response has become ready to take. */
    void (*wake)(void *data);
    void *wake_data;
} SgIntakeOptions;

SgIntake *sg_intake_new(const SgIntakeOptions *options);
void sg_intake_free(SgIntake *intake);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgIntake, sg_intake_free)

/* Takes over `response`. */
void sg_intake_put(SgIntake *intake, SgResponse *response);

/* Hands responses back in the order in which they were put. NULL if there is none, or if the next
 * is not ready and the caller would not `wait`. */
SgResponse *sg_intake_take(SgIntake *intake, bool wait);

bool sg_intake_is_ready(SgIntake *intake);
unsigned sg_intake_length(const SgIntake *intake);

/* Whether it holds enough to keep all threads busy. Putting more only costs memory. */
bool sg_intake_is_full(const SgIntake *intake);

/* For a source that is faster than it: how many responses may stay in it before the next is put. */
unsigned sg_intake_allowance(const SgIntake *intake);
