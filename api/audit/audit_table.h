/* The table of `sitegraph audit`, and its options. */
#pragma once

#include "api/audit/auditing.h"

/* Without any of the flags, the table has a row for each finding. */
typedef struct {
    SgAuditOptions audit;
    bool summary;
    bool priorities;
    bool expand;
} SgAuditTableOptions;

extern const SgOptionGroup sg_audit_table_group;

/* Fails on options that do not go together. */
bool sg_audit_table_check(const SgAuditTableOptions *options, GError **error);

/* A new table, which borrows from the findings. */
SgTable *sg_audit_table(const SgFindings *findings, const SgAuditTableOptions *options);

/* Appends sentences on what the audit could not check. */
void sg_add_audit_warnings(const SgFindings *findings, char ***warnings);
