/* The force-directed simulation, at one level of the multilevel layout. */
#pragma once

#include "viz/layout/network.h"
#include "viz/layout/vec.h"

/* At a distance d, two charges repel each other with a force of q * q' / d. */
typedef struct {
    bool linear;   /* A spring pulls with strength * d, not with Hu's strength * d^2. */
    float gravity; /* With linear springs only: the origin pulls with gravity * q * d. */
    unsigned threads;
} SgForceModel;

/* The potential energy of the layout. It takes quadratic time, so use it on small networks only. */
double sg_energy(const SgNetwork *network, const SgForceModel *model, const SgVec *points);

/* Centres the points on the origin, and scales them to the size at which the forces balance. */
void sg_scale_to_equilibrium(const SgNetwork *network, const SgForceModel *model, SgVec *points);

/* Moves the points towards minimum energy, with a step limit that shrinks in each iteration. */
void sg_relax(const SgNetwork *network, const SgForceModel *model, unsigned iterations,
              SgVec *points);

/* The side of the square that each point would have if all were spread evenly around the origin. */
float sg_mean_spacing(const SgVec *points, uint32_t count);
