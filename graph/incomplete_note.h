/* How the description of an exported graph says that its crawl was cut short. An import reads it.
 */
#pragma once

#define SG_INCOMPLETE_NOTE ". The crawl is incomplete: "
