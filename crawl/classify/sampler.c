#include "crawl/classify/sampler.h"

#include "page/strings.h"

enum { FEWEST_SAMPLES = 3 };

typedef struct {
    bool has_pages;
    GHashTable *groups; /* By label. */
} Shape;

typedef struct {
    Shape *shape;
    GPtrArray *members;
    bool starts_at_once;
    bool is_queued;   /* Among those that may need more samples. */
    unsigned samples; /* Chosen or fetched. */
    unsigned fetched;
    unsigned tools;
    unsigned copies;
} Group;

typedef struct {
    uint32_t url;
    unsigned hash;
    GSList *groups;
    SgSample result;
    bool is_waiting;
    bool is_sample;
} Member;

struct SgSampler {
    const SgSiteBuilder *builder;
    GHashTable *shapes;
    GHashTable *members;   /* By URL number. */
    GQueue sampling_queue; /* Of Group. */
};

static void group_free(void *group) {
    g_ptr_array_unref(((Group *)group)->members);
    g_free(group);
}

static void shape_free(void *shape) {
    g_hash_table_unref(((Shape *)shape)->groups);
    g_free(shape);
}

static void member_free(void *member) {
    g_slist_free(((Member *)member)->groups);
    g_free(member);
}

SgSampler *sg_sampler_new(const SgSiteBuilder *builder) {
    SgSampler *sampler = g_new(SgSampler, 1);
    *sampler = (SgSampler){
        .builder = builder,
        .shapes = g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, shape_free),
        .members = g_hash_table_new_full(NULL, NULL, NULL, member_free),
    };
    return sampler;
}

void sg_sampler_free(SgSampler *sampler) {
    if (!sampler)
        return;
    g_hash_table_unref(sampler->shapes);
    g_hash_table_unref(sampler->members);
    g_queue_clear(&sampler->sampling_queue);
    g_free(sampler);
}

static const char *address_of(const SgSampler *sampler, uint32_t url) {
    return sg_site_builder_record(sampler->builder, url)->url;
}

static Member *member_of(const SgSampler *sampler, uint32_t url) {
    return g_hash_table_lookup(sampler->members, GUINT_TO_POINTER(url));
}

static Group *group_of(SgSampler *sampler, const SgGroupKey *key) {
    Shape *shape = g_hash_table_lookup(sampler->shapes, key->shape);
    if (!shape) {
        shape = g_new(Shape, 1);
        *shape =
            (Shape){false, g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, group_free)};
        g_hash_table_insert(sampler->shapes, g_strdup(key->shape), shape);
    }
    Group *group = g_hash_table_lookup(shape->groups, key->label);
    if (!group) {
        group = g_new(Group, 1);
        *group = (Group){shape, g_ptr_array_new(), key->starts_at_once, .is_queued = false};
        g_hash_table_insert(shape->groups, g_strdup(key->label), group);
    }
    return group;
}

static void queue_for_sampling(SgSampler *sampler, Group *group) {
    if (!group->is_queued)
        g_queue_push_tail(&sampler->sampling_queue, group);
    group->is_queued = true;
}

static void count_result(Group *group, const Member *member, int step) {
    group->samples += (unsigned)(step * member->is_sample);
    group->fetched += (unsigned)(step * (member->result != SG_SAMPLE_UNFETCHED));
    group->tools += (unsigned)(step * (member->result == SG_SAMPLE_TOOL));
    group->copies += (unsigned)(step * (member->result == SG_SAMPLE_COPY));
}

static void make_sample(Member *member, SgSample result) {
    for (const GSList *item = member->groups; item; item = item->next)
        count_result(item->data, member, -1);
    *member = (Member){member->url, member->hash, member->groups, result, .is_sample = true};
    for (const GSList *item = member->groups; item; item = item->next)
        count_result(item->data, member, 1);
}

void sg_sampler_add(SgSampler *sampler, uint32_t url, const SgGroupKey *key) {
    Member *member = member_of(sampler, url);
    if (!member) {
        member = g_new(Member, 1);
        /* Not of the whole URL, so that a site gives the same samples on any host and port. */
        const char *path = strchr(strstr(address_of(sampler, url), "//") + 2, '/');
        *member = (Member){url, .hash = sg_string_hash(path)};
        g_hash_table_insert(sampler->members, GUINT_TO_POINTER(url), member);
    }
    Group *group = group_of(sampler, key);
    if (g_slist_find(member->groups, group))
        return;
    member->groups = g_slist_prepend(member->groups, group);
    g_ptr_array_add(group->members, member);
    count_result(group, member, 1);
}

bool sg_sampler_shape_has_pages(const SgSampler *sampler, const char *shape) {
    const Shape *known = g_hash_table_lookup(sampler->shapes, shape);
    return known && known->has_pages;
}

static bool is_open(const Group *group) {
    return group->shape->has_pages || (group->starts_at_once && group->fetched < FEWEST_SAMPLES);
}

bool sg_sampler_holds(SgSampler *sampler, uint32_t url) {
    Member *member = member_of(sampler, url);
    if (!member || member->is_sample)
        return false;
    member->is_waiting = true;
    for (const GSList *item = member->groups; item; item = item->next) {
        member->is_waiting &= !is_open(item->data);
        queue_for_sampling(sampler, item->data);
    }
    return member->is_waiting;
}

static void release_shape(Shape *shape, GArray *released) {
    shape->has_pages = true;
    GHashTableIter groups;
    g_hash_table_iter_init(&groups, shape->groups);
    for (void *group; g_hash_table_iter_next(&groups, NULL, &group);) {
        const GPtrArray *members = ((Group *)group)->members;
        for (unsigned i = 0; i < members->len; i++) {
            Member *member = members->pdata[i];
            if (member->is_waiting)
                g_array_append_val(released, member->url);
            member->is_waiting = false;
        }
    }
}

void sg_sampler_note(SgSampler *sampler, uint32_t url, SgSample result, GArray *released) {
    Member *member = member_of(sampler, url);
    if (!member)
        return;
    make_sample(member, result);
    for (const GSList *item = member->groups; item; item = item->next) {
        Shape *shape = ((Group *)item->data)->shape;
        if (result == SG_SAMPLE_OTHER && !shape->has_pages)
            release_shape(shape, released);
    }
}

static int compare_hashes(const void *left, const void *right) {
    const Member *a = *(Member *const *)left, *b = *(Member *const *)right;
    return (a->hash > b->hash) - (a->hash < b->hash);
}

/* A larger group gets more samples, as more would be lost by a wrong guess: 11 of 150, 20 of
 * 100,000. Those fetched in crawl order are too alike, and count only as the first three. */
static void choose_in(Group *group, GArray *released) {
    unsigned wanted = FEWEST_SAMPLES + g_bit_storage(group->members->len);
    unsigned missing = group->samples < wanted ? wanted - group->samples : 0;
    if (group->starts_at_once)
        missing = wanted - FEWEST_SAMPLES;
    group->starts_at_once = false;
    if (missing > 0)
        g_ptr_array_sort(group->members, compare_hashes);
    for (unsigned i = 0; missing > 0 && i < group->members->len; i++) {
        Member *member = group->members->pdata[i];
        if (!member->is_waiting)
            continue;
        make_sample(member, SG_SAMPLE_UNFETCHED);
        g_array_append_val(released, member->url);
        missing--;
    }
}

void sg_sampler_choose(SgSampler *sampler, GArray *released) {
    for (Group *group; (group = g_queue_pop_head(&sampler->sampling_queue));) {
        group->is_queued = false;
        if (!is_open(group))
            choose_in(group, released);
    }
}

bool sg_sampler_has_chosen(const SgSampler *sampler, uint32_t url) {
    const Member *member = member_of(sampler, url);
    return member && member->is_sample;
}

SgSample sg_sampler_infer(const SgSampler *sampler, uint32_t url) {
    const Member *member = member_of(sampler, url);
    if (!member || member->result != SG_SAMPLE_UNFETCHED)
        return SG_SAMPLE_UNFETCHED;
    bool has_tools = false;
    for (const GSList *item = member->groups; item; item = item->next) {
        const Group *group = item->data;
        if (group->shape->has_pages || group->tools + group->copies < FEWEST_SAMPLES)
            return SG_SAMPLE_UNFETCHED;
        has_tools |= group->tools > 0;
    }
    return has_tools ? SG_SAMPLE_TOOL : SG_SAMPLE_COPY;
}
