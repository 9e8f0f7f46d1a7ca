/* A timeline as Trace Event JSON, streamed to stdout. */
#ifndef REC_CHART_PERFETTO_H
#define REC_CHART_PERFETTO_H

#include "filters/rec/trace/timeline.h"

/* It starts zeroed. */
struct perfetto {
    bool has_events;
    int64_t ranks_named;
    struct arena kept_texts;
    struct buffer scratch;
};

struct timeline_writer perfetto_writer(struct perfetto *perfetto);

/* Ends the document, and frees the writer. */
void perfetto_finish(struct perfetto *perfetto);

#endif
