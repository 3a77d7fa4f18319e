#include "api/search/notice_columns.h"

#include "base/strv.h"

SgCell sg_document_page_cell(unsigned page) {
    return (SgCell){.integer = page ? (int64_t)page : SG_NULL_INTEGER};
}

SgCell sg_linked_from_cell(const SgSite *site, const SgDocumentReferrers *referrers, uint32_t url) {
    uint32_t page = referrers ? referrers[url].best : SG_NONE;
    return (SgCell){.text = page == SG_NONE ? NULL : site->urls[page].url};
}

void sg_add_document_warning(const SgSite *site, char ***warnings) {
    char *unread = sg_describe_unread_documents(site);
    if (unread)
        sg_strv_take(warnings, unread);
}

static bool has_value(const SgTable *table, const char *name) {
    const SgColumn *column = sg_table_find(table, name);
    for (size_t row = 0; column && row < table->row_count; row++)
        if (!sg_column_is_null(column, row))
            return true;
    return false;
}

GStrv sg_with_notice_columns(const char *const *columns, const SgTable *table) {
    static const char *const optional[] = {"deadline", "document_page", "linked_from"};
    GStrv all = g_strdupv((char **)columns);
    for (size_t i = 0; i < G_N_ELEMENTS(optional); i++)
        if (!g_strv_contains(columns, optional[i]) && has_value(table, optional[i]))
            sg_strv_take(&all, g_strdup(optional[i]));
    return all;
}
