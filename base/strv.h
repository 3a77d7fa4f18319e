/* Growing a NULL-ended list of strings, which may begin as NULL. */
#pragma once

/* Appends `text`, which the list then owns. */
void sg_strv_take(char ***list, char *text);

/* Appends copies of `texts`, which may be NULL. Taking each would walk the list each time. */
void sg_strv_extend(char ***list, char *const *texts);
