/* Names the events of a recording: as its features do, or else by their type and config. */
#ifndef COMMON_PERF_DATA_EVENT_NAMES_H
#define COMMON_PERF_DATA_EVENT_NAMES_H

#include "common/perf/data/events.h"

/* Names those that have no name yet. */
void event_names_fill(struct events *events, const struct container *container);

#endif
