/* Which instruction sets run on which machines. */
#ifndef CFG_DUMP_MACHINE_H
#define CFG_DUMP_MACHINE_H

#include "filters/cfg/dump/dump.h"
#include "filters/cfg/profile/profile.h"

/* Ends the run if the profile's machine, where it names one, cannot run the ISA of `header`. */
void machine_check_isa(const struct profile *profile, struct text isa,
                       const struct dump_piece *header);

#endif
