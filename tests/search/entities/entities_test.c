#include "search/entities/entities.h"

#include "search/entities/address.h"
#include "search/entities/cards.h"
#include "search/entities/page_entities.h"

typedef struct {
    const char *country; /* Empty if the page gives no hint. */
    const char *text;
    const char *expected;
} Case;

static char *describe(const GArray *found) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < found->len; i++) {
        const SgEntity *entity = &g_array_index(found, SgEntity, i);
        g_string_append_printf(text, "%s%s %s", i ? "|" : "", sg_entity_type_names[entity->type],
                               entity->value);
    }
    return g_string_free(text, FALSE);
}

static void expect(const char *input, const GArray *found, const char *expected) {
    g_autofree char *actual = describe(found);
    if (strcmp(actual, expected) != 0) {
        g_test_message("%s gave '%s', not '%s'", input, actual, expected);
        g_test_fail();
    }
}

static void check_cases(const Case *cases, size_t count) {
    g_autoptr(SgEntityFinder) finder = sg_entity_finder_new();
    for (const Case *c = cases; c < cases + count; c++)
        expect(c->text,
               sg_entities_find(finder, c->text, strlen(c->text), sg_country_named(c->country),
                                SG_ENTITIES_CONTACTS),
               c->expected);
}

static void test_emails(void) {
    static const Case cases[] = {
        {"", "Write to Jo.O'Neil+news@Mail.Example.org.", "email jo.o'neil+news@mail.example.org"},
        {"", "E-Mail:info@bücher.example", "email info@bücher.example"},
        {"", "desk@example.org.Then wait", "email desk@example.org"},
        {"", "<a@example.org>, b@example.org", "email a@example.org|email b@example.org"},
        {"", "name [at] example [dot] org", "email name@example.org"},
        {"", "jo(dot)lee(at)example.de", "email jo.lee@example.de"},
        {"", "biuro (małpa) example.pl", "email biuro@example.pl"},
        {"", "jo AT example DOT com", "email jo@example.com"},
        {"", "look at example.org or at the dot com boom", ""},
        {"", "icon@3x.webp logo@2x.PNG lodash@4.17.21 @media.print", ""},
        {"", "git@example.org:a/b.git https://me:secret@example.org a@b.transpose()", ""},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_phones(void) {
    static const Case cases[] = {
        {"", "(412) 555-0142, 1-412-555-0142; 412.555.0142",
         "phone +14125550142|phone +14125550142|phone +14125550142"},
        {"", "Suite 200 (412) 555‑0142 x12", "phone +14125550142"},
        {"us", "412 555 0142", "phone +14125550142"},
        {"", "+44 (0)20 7946 0018", "phone +442079460018"},
        {"gb", "020 7946 0018 9am to 5pm", "phone +442079460018"},
        {"gb", "07700 900461 01632 960001", "phone +447700900461|phone +441632960001"},
        {"", "020 7946 0018", "phone 02079460018"},
        {"", "Tel. 8 029 491-19-11", "phone 80294911911"},
        {"de", "Tel.0221/4710-120", "phone +492214710120"},
        {"de", "(0 30) 23 12 50 01", "phone +493023125001"},
        {"de", "Telefon: 0049 30 23125 001 24 Uhr", "phone +493023125001"},
        {"de", "Tel. 030 23125001 / 0171 3920001", "phone +493023125001|phone +491713920001"},
        {"pl", "32 000 01 20 lub 500-000-120", "phone +48320000120|phone +48500000120"},
        {"pl", "tel. (0-32) 000 01 20", "phone +48320000120"},
        {"", "+66 (0)2 555 0120", "phone +6625550120"},
        {"", "Tel. 0049 (0) 22147 / 1012", "phone +49221471012"},
        {"", "(+48) 500000120", "phone +48500000120"},
        {"", "+39 06 5550 0120, +254 20 555 0120", "phone +390655500120|phone +254205550120"},
        {"", "Phone: 555-0142, 555-0144", "phone 5550142|phone 5550144"},
        {"", "1-800-555-IRON", "phone +18005554766"},
        {"gb", "Domstraße 2, 50668 Köln\n0221 4710 120",
         "address Domstraße 2, 50668 Köln|zip 50668|phone +492214710120"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_faxes(void) {
    static const Case cases[] = {
        {"", "Phone 412-555-0142 Fax 412-555-0143", "phone +14125550142|fax +14125550143"},
        {"", "412-555-0143 (fax) 412-555-0142 (phone)", "fax +14125550143|phone +14125550142"},
        {"", "412-555-0142 phone\n412-555-0143 fax", "phone +14125550142|fax +14125550143"},
        {"", "412-555-0142\nFax\n412-555-0143", "phone +14125550142|fax +14125550143"},
        {"gb", "T: 0114 496 0100 F: 0114 496 0101", "phone +441144960100|fax +441144960101"},
        {"gb", "send a fax to 0114 496 0101", "fax +441144960101"},
        {"de", "Telefax:\n0221 4710129", "fax +492214710129"},
        {"pl", "tel./faks 32 000 01 21", "phone +48320000121|fax +48320000121"},
        {"pl", "faks: 32 000 01 21, 32 000 01 22", "fax +48320000121|fax +48320000122"},
        {"", "412-555-0142 (mobile phone)\n412-555-0143 (fax)",
         "phone +14125550142|fax +14125550143"},
        {"", "Halifax 902-555-0142", "phone +19025550142"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_other_numbers(void) {
    static const char *const texts[] = {
        "09.11.2031",
        "Call on 01/02/2031 10:30",
        "2031-11-09",
        "1998 - 2031",
        "08.00 - 16.30 Uhr",
        "version 10.0.19041.1288",
        "192.168.100.200",
        "ISBN 0-306-40615-2",
        "978-3-16-148410-0",
        "650 000 120 zł",
        "$412 555 0142",
        "NIP 525-000-01-20",
        "REGON: 500 000 120",
        "KRS 0000123456",
        "Steuernummer: 013/815/08153",
        "USt-IdNr. DE 123 456 789",
        "VAT No. 512 3456 78",
        "IBAN DE02 1203 0000 0000 2020 51",
        "61 1090 1014 0000 0712 1981 2874",
        "Order no. 412-555-0142",
        "x = y + 4575744000L;",
        "+999999999-12-31",
        "+51.50735091",
        "123e4567-e89b-12d3-a456-426614174000",
        "pp. 550-551",
        "10000 Users",
        "© 2031 Example Ltd",
    };
    static const char *const countries[] = {"", "us", "gb", "de", "pl"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(countries); j++)
            check_cases(&(Case){countries[j], texts[i], ""}, 1);
}

/* Each is the whole address, which is found between other lines. */
static void test_addresses_by_country(void) {
    static const Case cases[] = {
        {"", "12 bis, rue de l'Église, BP 40, 75004 Paris Cedex 04", "75004"},
        {"", "Place du Marché, 67000 Saint-Dié-des-Vosges", "67000"},
        {"", "Via dei Mille, 12/A, 20121 Reggio nell'Emilia (RE)", "20121"},
        {"", "C/ Gran de Gràcia, 15, 2º 1ª, 08012 Barcelona", "08012"},
        {"es", "Avda. de la Constitución s/n, Sevilla 41004", "41004"},
        {"", "Rua 25 de Abril, n.º 7, 3º Esq., 4400-123 Vila Nova de Gaia", "4400-123"},
        {"", "Damrak 1, 1012LG Amsterdam", "1012 LG"},
        {"", "Postbus 20, 2500 EA Den Haag", "2500 EA"},
        {"", "Rue de la Loi 16, 1000 Bruxelles", "1000"},
        {"", "Kerkstraat 5 bus 2, 2000 Antwerpen", "2000"},
        {"", "4, rue du Fort, L-1499 Luxembourg", "1499"},
        {"", "Vesterbrogade 3, 2. sal, 1620 København V", "1620"},
        {"", "Karl Johans gate 22, 0159 Oslo", "0159"},
        {"no", "Postboks 8 Sentrum, 0101 Oslo", "0101"},
        {"", "Storgatan 1 B, SE-111 22 Stockholm", "111 22"},
        {"", "Albertinkatu 36 B 12, 00180 HELSINKI", "00180"},
        {"", "Narva mnt 5, 10117 Tallinn", "10117"},
        {"", "Brīvības iela 1-3, Rīga, LV-1050", "1050"},
        {"", "Gedimino pr. 9, LT-01103 Vilnius", "01103"},
        {"cz", "Karolíny Světlé 301/8, 110 00 Praha 1", "110 00"},
        {"sk", "Hlavná 5, 040 01 Košice", "040 01"},
        {"", "1051 Budapest, Október 6. utca 7.", "1051"},
        {"", "Slovenska cesta 54, 1000 Ljubljana", "1000"},
        {"hr", "Kralja Tomislava 5, 10000 Zagreb", "10000"},
        {"ro", "Str. Ion Creangă nr. 5, Sector 1, București, 010101", "010101"},
        {"bg", "гр. София 1000, ул. „Шипка“ 6", "1000"},
        {"", "Ερμού 10, Τ.Κ. 105 63 Αθήνα", "105 63"},
        {"cy", "12 Makariou Avenue, 1065 Nicosia", "1065"},
        {"at", "Oberdorf 12, 6020 Innsbruck", "6020"},
        {"", "12, Triq il-Merkanti, Valletta VLT 1171", "VLT 1171"},
        {"", "5 Merrion Square, Dublin 2, D02 X285", "D02 X285"},
        {"", "Level 2, 5 King St, Perth WA 6000", "6000"},
        {"", "GPO Box 9, Canberra ACT 2601", "2601"},
        {"", "7 Lambton Quay, Thorndon, Wellington 6011", "6011"},
        {"nz", "3 Beach Road, Kaikōura 7300", "7300"},
        {"", "5 Main Street, Mallow, Co. Cork", NULL},
        {"it", "Via Roma 1, Milano", NULL},
        {"ro", "Cluj-Napoca, Str. Horea nr. 3", NULL},
    };
    g_autoptr(SgEntityFinder) finder = sg_entity_finder_new();
    for (const Case *c = cases; c < cases + G_N_ELEMENTS(cases); c++) {
        g_autofree char *text = g_strconcat("Since 1998\nAcme\n", c->text, "\nOpen 9 to 5", NULL);
        g_autofree char *expected =
            g_strconcat("address ", c->text, c->expected ? "|zip " : NULL, c->expected, NULL);
        expect(text,
               sg_entities_find(finder, text, strlen(text), sg_country_named(c->country),
                                SG_ENTITIES_CONTACTS),
               expected);
    }
    static const Case others[] = {
        {"dk", "Version 2, 2019 Acme\nSide 3\n2500 kroner", ""},
        {"fr", "Chapitre 3\n15000 visiteurs\nRFC 2616", ""},
        {"", "Web Summit 2019, Lisbon, Portugal", ""},
        {"", "Stadiou 5\nLarnaca, Cyprus", "address Stadiou 5, Larnaca"},
        {"", "Aadress: Mardi 3, Tallinn\nIP address: Server 3, Main", "address Mardi 3, Tallinn"},
        {"", "Adresse\nKarvesvingen 1\n0579 Oslo", "address Karvesvingen 1, 0579 Oslo"},
        {"", "Indirizzo: Via Roma 1, 20121 Milano", "address Via Roma 1, 20121 Milano|zip 20121"},
        {"nl", "12 maart 2019 KPN Nieuws", ""},
        {"hu", "Tel.: 06 1 234 5678", "phone +3612345678"},
        {"", "Via Roma 1, 20121 Milano\nTel. 02 1234567",
         "address Via Roma 1, 20121 Milano|zip 20121|phone +39021234567"},
    };
    check_cases(others, G_N_ELEMENTS(others));
}

static void test_addresses(void) {
    static const Case cases[] = {
        {"", "Visit 2150 N. Ladle St., Suite 4\nPittsburgh, PA 15201-1234 today",
         "address 2150 N. Ladle St., Suite 4, Pittsburgh, PA 15201-1234|zip 15201-1234"},
        {"", "P.O. Box 12\nAustin, Texas 78741",
         "address P.O. Box 12, Austin, Texas 78741|zip 78741"},
        {"", "12 Ladle Road, Salem, OR", "address 12 Ladle Road, Salem, OR"},
        {"", "35 Ladle St. W, Toronto, ON M5V2T6",
         "address 35 Ladle St. W, Toronto, ON M5V2T6|zip M5V 2T6"},
        {"", "14 Cupola Lane\nSheffield\nSouth Yorkshire\nS9 9ZZ",
         "address 14 Cupola Lane, Sheffield, South Yorkshire, S9 9ZZ|zip S9 9ZZ"},
        {"", "Guss GmbH · Kölner Str. 2-4 · D-60311 Frankfurt am Main",
         "address Kölner Str. 2-4, D-60311 Frankfurt am Main|zip 60311"},
        {"", "An der Gießerei 7a\n01067 Dresden",
         "address An der Gießerei 7a, 01067 Dresden|zip 01067"},
        {"", "al. Jana Pawła II 8/12, 00-124 Warszawa",
         "address al. Jana Pawła II 8/12, 00-124 Warszawa|zip 00-124"},
        {"", "65-001 Zielona Góra, ul. 3 Maja 9",
         "address 65-001 Zielona Góra, ul. 3 Maja 9|zip 65-001"},
        {"pl", "ul. Długa 5, Kraków", "address ul. Długa 5, Kraków"},
        {"", "12, rue de la Fonte, Laval, QC H7A 0A1",
         "address 12, rue de la Fonte, Laval, QC H7A 0A1|zip H7A 0A1"},
        {"", "Domstraße 2, Köln", "address Domstraße 2, Köln"},
        {"", "Domstraße 2, Haus B, 50668 Köln",
         "address Domstraße 2, Haus B, 50668 Köln|zip 50668"},
        {"", "14 Cupola Lane, Sheffield", "address 14 Cupola Lane, Sheffield"},
        {"", "14 Cupola Lane, Sheffield\nS9 9ZZ",
         "address 14 Cupola Lane, Sheffield, S9 9ZZ|zip S9 9ZZ"},
        {"", "55-093 Raków 90c", "address 55-093 Raków 90c|zip 55-093"},
        {"", "Unit 1, Cupola Lane South\nSheffield S9 9ZZ",
         "address Unit 1, Cupola Lane South, Sheffield S9 9ZZ|zip S9 9ZZ"},
        {"", "Address:137 1/2 Ladle Ave, Erie\nPA 16501",
         "address 137 1/2 Ladle Ave, Erie, PA 16501|zip 16501"},
        {"", "44-100 Gliwice\nŻeliwiakowa 8/2",
         "address 44-100 Gliwice, Żeliwiakowa 8/2|zip 44-100"},
        {"", "ZIP code: 15201", "zip 15201"},
    };
    check_cases(cases, G_N_ELEMENTS(cases));
    g_autofree char *long_form = sg_address_key("Domstraße 2, D-50668 Köln");
    g_autofree char *short_form = sg_address_key("Domstr. 2 50668 KÖLN");
    g_assert_cmpstr(long_form, ==, short_form);
}

static void test_types_and_spans(void) {
    SgEntityTypes types = 0;
    g_autoptr(GError) error = NULL;
    g_assert_true(sg_entity_types_add(&types, "#Fax", NULL));
    g_assert_false(sg_entity_types_add(&types, "phones", &error));
    g_assert_nonnull(strstr(error->message, "email, phone, fax, address, zip, date, all"));

    static const char text[] = "412-555-0142\0Fax\0(412) 555-0143";
    g_autoptr(SgEntityFinder) finder = sg_entity_finder_new();
    const GArray *found = sg_entities_find(finder, text, sizeof text - 1, NULL, types);
    g_assert_cmpuint(found->len, ==, 1);
    g_assert_cmpstr(text + g_array_index(found, SgEntity, 0).start, ==, "(412) 555-0143");
    g_assert_cmpuint(g_array_index(found, SgEntity, 0).end, ==, sizeof text - 1);
}

static void test_country_of_page(void) {
    g_assert_cmpstr(sg_country_of_page("en-US", "https://example.co.uk:8443/a.de")->code, ==, "44");
    g_assert_cmpstr(sg_country_of_page("de-AT", "https://example.org/")->code, ==, "43");
    g_assert_cmpstr(sg_country_of_page("pl", "/index.html")->code, ==, "48");
    g_assert_null(sg_country_of_page("en", "https://example.org/"));
}

static void test_markup(void) {
    static const char *const cases[][2] = {
        {"<td>Room 4</td><td>desk@example.org</td>", "email desk@example.org"},
        {"<a href='MAILTO:a%40example.org,b@example.org?subject=c@example.org'>Write</a>",
         "email a@example.org|email b@example.org"},
        {"<a href='&#109;ailt&#111;&#58;a@example.org'>Write</a>", "email a@example.org"},
        {"<span data-cfemail=10715072753e7f6277>[email protected]</span>", "email a@be.org"},
        {"<a href=/cdn-cgi/l/email-protection#10715072753e7f6277>Write</a>", "email a@be.org"},
        {"<a href=tel:+441144960100>0114 496 0100</a>", "phone +441144960100"},
        {"<a href=tel:+14125550199>412-555-0142</a>", "phone +14125550142|phone +14125550199"},
        {"Fax: <a href=tel:+14125550143>send</a>", "fax +14125550143"},
        {"<i class='fa fa-fax'></i> 412-555-0143", "fax +14125550143"},
        {"<table><tr><th>Fax<th>Phone<tr><td>412-555-0143<td>412-555-0142</table>",
         "fax +14125550143|phone +14125550142"},
        {"<b itemprop=faxNumber>412-555-0143</b>", "fax +14125550143"},
        {"<b itemprop=streetAddress>Via Roma 1</b>, <b itemprop=postalCode>00184</b> <b "
         "itemprop=addressLocality>Roma</b>",
         "address Via Roma 1, 00184 Roma|zip 00184"},
        {"<script type=application/ld+json>{\"@graph\":[{\"telephone\":[\"+1 412 555 "
         "0142\"],\"address\":{\"postalCode\":15201,\"addressRegion\":\"PA\",\"addressLocality\":"
         "\"Pittsburgh\",\"streetAddress\":\"1 Ladle St\"}}]}</script>",
         "address 1 Ladle St, Pittsburgh, PA 15201|zip 15201|phone +14125550142"},
        {"<script type=application/ld+json>{\"email\":</script><script>a='x@example.org'</script>",
         ""},
        {"<html lang=de>Tel. 0221 4710120<p>+44 114 496 0101",
         "phone +492214710120|phone +441144960101"},
        {"<html lang=en-US>0114 496 0100<p>+44 114 496 0101",
         "phone +441144960100|phone +441144960101"},
    };
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    g_autoptr(SgPageEntities) page = sg_page_entities_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SgHtmlSource source = {cases[i][0], strlen(cases[i][0]), ""};
        expect(cases[i][0], sg_page_entities_read(page, parser, &source, "/"), cases[i][1]);
    }
}

static void test_cards(void) {
    static const char *const cases[][2] = {
        {"1 Ladle St, Erie, PA 16501\n412-555-0142\n2 Ladle St, Erie, PA 16501\na@example.org",
         "3 3 "},
        {"412-555-0142\n1 Ladle St, Erie, PA 16501\n412-555-0143\n2 Ladle St, Erie, PA 16501",
         "3 3 "},
        {"412-555-0142 is the old number of the works.\n1 Ladle St, Erie, PA 16501", "1 2 "},
        {"a@example.org 412-555-0142\nb@example.org", "2 1 "},
    };
    g_autoptr(SgEntityFinder) finder = sg_entity_finder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const GArray *found =
            sg_entities_find(finder, cases[i][0], strlen(cases[i][0]), NULL, SG_ENTITIES_CONTACTS);
        g_autoptr(GString) lengths = g_string_new(NULL);
        for (size_t at = 0, length; at < found->len; at += length) {
            length = sg_card_length(&g_array_index(found, SgEntity, at), found->len - at);
            g_string_append_printf(lengths, "%zu ", length);
        }
        g_assert_cmpstr(lengths->str, ==, cases[i][1]);
    }
}

static void test_random_pages(void) {
    static const char *const pieces[] = {
        "0",
        "12",
        "412",
        "4710",
        "50668",
        "00-124",
        "+",
        "+49",
        "(",
        ")",
        " ",
        " ",
        " ",
        "-",
        "–",
        ".",
        "/",
        ",",
        "@",
        "[at]",
        "a.org",
        "Fax",
        "tel",
        "ul. ",
        "Ż",
        "Köln",
        "Domstraße",
        "St",
        ", PA ",
        "S9 9ZZ",
        "<br>",
        "<td>",
        "<th>",
        "<tr>",
        "</a>",
        "<a href=tel:+4930123456>",
        "<a href=mailto:%ff@a.org>",
        "\xff",
        "<b itemprop=postalCode>",
        "<b itemprop=streetAddress>",
        "<b itemprop=telephone>",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    g_autoptr(SgPageEntities) page = sg_page_entities_new();
    unsigned types_seen = 0;
    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) html = g_string_new("<meta charset=utf-8>");
        for (int i = 0; i < 60; i++)
            g_string_append(html, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        const GArray *found =
            sg_page_entities_read(page, parser, &(SgHtmlSource){html->str, html->len, ""},
                                  round % 2 ? "http://example.pl/" : "/");
        for (guint i = 0; i < found->len; i++) {
            const SgEntity *entity = &g_array_index(found, SgEntity, i);
            g_assert_true(*entity->value && g_utf8_validate(entity->value, -1, NULL));
            g_assert_cmpuint(entity->start, <=, entity->end);
            types_seen |= 1U << entity->type;
        }
    }
    g_assert_cmpuint(types_seen, ==, SG_ENTITIES_CONTACTS);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/entities/emails", test_emails);
    g_test_add_func("/entities/phones", test_phones);
    g_test_add_func("/entities/faxes", test_faxes);
    g_test_add_func("/entities/other-numbers", test_other_numbers);
    g_test_add_func("/entities/addresses", test_addresses);
    g_test_add_func("/entities/addresses-by-country", test_addresses_by_country);
    g_test_add_func("/entities/types-and-spans", test_types_and_spans);
    g_test_add_func("/entities/country-of-page", test_country_of_page);
    g_test_add_func("/entities/markup", test_markup);
    g_test_add_func("/entities/cards", test_cards);
    g_test_add_func("/entities/random-pages", test_random_pages);
    return g_test_run();
}
