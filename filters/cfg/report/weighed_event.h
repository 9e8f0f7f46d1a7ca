/* The event that a report weighs by, and how people read its weights. */
#ifndef CFG_REPORT_WEIGHED_EVENT_H
#define CFG_REPORT_WEIGHED_EVENT_H

#include "filters/cfg/dump/listing.h"

struct weighed_event {
    struct buffer name;
    bool is_time;  /* its weights are nanoseconds */
    uint128 total; /* on the instructions of all methods */
};

struct weighed_event weighed_event_new(struct text name);

/* Adds a method to the total. */
void weighed_event_count(struct weighed_event *event, const struct listing *listing);

/* Appends a weight, as "155 ms" or "2.96 M". */
void weighed_event_add_weight(struct buffer *out, const struct weighed_event *event,
                              uint128 weight);

/* Appends it with the event's name, as "155 ms of task-clock" or "2.96 M cycles". */
void weighed_event_describe(struct buffer *out, const struct weighed_event *event, uint128 weight);

/* Appends a share, as "16.9%". */
void add_share_of(struct buffer *out, uint128 part, uint128 whole);

#endif
