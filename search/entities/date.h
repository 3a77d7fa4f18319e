/* Dates as entities. */
#pragma once

#include "search/entities/scan.h"

void sg_dates_scan(SgEntityFinder *finder);
