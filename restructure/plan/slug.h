/* Turns a name into a part of an address. */
#pragma once

/* A new string: "food-drink" for "Food & Drink". Letters without a Latin spelling stay, escaped. */
char *sg_slug_of(const char *name);
