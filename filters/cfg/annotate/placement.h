/* Tells the user where the weight of a profile went. */
#ifndef CFG_ANNOTATE_PLACEMENT_H
#define CFG_ANNOTATE_PLACEMENT_H

#include "filters/cfg/annotate/marker.h"

/* Ends the run, with the likely cause, if no sample is in code that a dump could hold. */
void placement_refuse_useless(const struct profile *profile);

/* After the dump: sums up the primary event, or ends the run if no sample is on an instruction. */
void placement_report(const struct matcher *matcher, const struct marker *marker);

#endif
