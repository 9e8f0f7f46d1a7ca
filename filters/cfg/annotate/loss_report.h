/* Tells the user how much of a profile's weight was placed, and where the rest was lost. */
#ifndef CFG_ANNOTATE_LOSS_REPORT_H
#define CFG_ANNOTATE_LOSS_REPORT_H

#include "filters/cfg/annotate/annotation_writer.h"

/* Ends the run, with the likely cause, if no sample is in code that a dump could hold. */
void loss_report_refuse_useless(const struct profile *profile, struct dump *dump);

/*
 * Accounts for the primary event after the dump. Ends the run if no sample is on an instruction, or
 * if so many are off one that the profile must be of other code.
 */
void loss_report_print(const struct matcher *matcher, const struct annotation_writer *writer);

#endif
