#include "search/entities/cards.h"

/* The bytes of other text allowed between two details of a card. Above an address, only a label's
 * worth: the last paragraph of a page does not belong to its footer. */
enum { MAX_GAP_BELOW = 100, MAX_GAP_ABOVE = 16, MAX_PER_TYPE = 3 };

static bool follows(const SgEntity *entities, size_t index, uint32_t gap) {
    uint32_t end = entities[index - 1].end;
    if (index > 1) /* An address may reach past its postcode. */
        end = MAX(end, entities[index - 2].end);
    return entities[index].start <= end + gap;
}

/* The index of the address that directly follows the first few entities, or `count`. */
static size_t leading_address(const SgEntity *entities, size_t count) {
    for (size_t i = 0; i < count && i < SG_ENTITY_DATE; i++) {
        if (i > 0 && !follows(entities, i, MAX_GAP_ABOVE))
            break;
        if (entities[i].type == SG_ENTITY_ADDRESS)
            return i;
    }
    return count;
}

size_t sg_card_length(const SgEntity *entities, size_t count) {
    size_t address = leading_address(entities, count);
    unsigned quota[SG_ENTITY_TYPE_COUNT];
    for (size_t type = 0; type < SG_ENTITY_TYPE_COUNT; type++)
        quota[type] = address < count && type != SG_ENTITY_ZIP ? MAX_PER_TYPE : 1;
    quota[SG_ENTITY_ADDRESS] = quota[SG_ENTITY_DATE] = 0;

    size_t length = 0;
    if (address < count) {
        /* If a type came before the address, its next entity begins the next card. */
        for (; length <= address; length++)
            quota[entities[length].type] = 0;
    }
    for (; length < count && (length == 0 || follows(entities, length, MAX_GAP_BELOW)); length++) {
        if (quota[entities[length].type] == 0)
            break;
        quota[entities[length].type]--;
    }
    return length;
}
