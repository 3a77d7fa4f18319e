#include "page/words/language_guess.h"

#include <glib.h>

#define POLISH "Oferty na dostawę żeliwa szarego przyjmujemy do końca maja."
#define ENGLISH "The council invites tenders for the supply of road salt in the coming winter."

static void test_guesses(void) {
    static const struct {
        const char *tag;
        const char *sample;
        const char *expected;
    } cases[] = {
        {"en-US", POLISH, "pl"},
        {"", POLISH, "pl"},
        {"und", POLISH, "pl"},
        {"de", POLISH, "pl"},
        {"", "żeliwa żeliwem odlewów złomu piaskiem nawęglacza włazów formierskich", "pl"},
        {"pl", ENGLISH, "en"},
        {"en", "Die Gemeinde schreibt die Lieferung von Streusalz für den Winter aus.", "de"},
        {"en", "La commune lance un appel d'offres pour la fourniture de sel de déneigement.",
         "fr"},
        {"en", "Město vyhlašuje veřejnou zakázku na dodávku posypové soli pro zimní údržbu.", "cs"},
        {"", "Администрация объявляет конкурс на поставку соли для зимнего содержания дорог.",
         "ru"},
        /* The page is right, or the text does not plainly say otherwise. */
        {"pl-PL", POLISH, NULL},
        {"", ENGLISH, NULL},
        {"en", "Żeliwo szare", NULL},
        {"en", "Mr Wałęsa will open the new foundry in Łódź, and the mayor of Gdańsk is to speak.",
         NULL},
        {"en", "AbstractQueuedSynchronizer ConcurrentHashMap ReentrantLock java.util.zip", NULL},
        {"en", "Café menu: crème brûlée, apple pie, roast beef, fresh bread, strawberry jam", NULL},
        {"ja", ENGLISH, NULL},
        {"en", "", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].sample);
        g_assert_cmpstr(sg_guess_other_language(cases[i].sample, cases[i].tag), ==,
                        cases[i].expected);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/language/guesses", test_guesses);
    return g_test_run();
}
