/* The lengths in a picture of the site tree, as multiples of its text size. */
#pragma once

#define SG_TREE_TOP 3.6  /* The start page and the line that joins the columns. */
#define SG_TREE_HEAD 2.3 /* A row at level 0, with the gap above it. */
#define SG_TREE_ROW 1.45
#define SG_TREE_INDENT 1.1
#define SG_TREE_MIN_COLUMN 18.5
