#include "filters/counter/stats/roll.h"

#include "common/io/diag.h"
#include "filters/counter/keys/key.h"

static unsigned most_named(const struct roll *roll)
{
    return roll->is_brief ? 5 : 50;
}

void roll_add(struct roll *roll, struct text key)
{
    if (++roll->count <= most_named(roll))
        buffer_printf(&roll->names, "%s%s", roll->count > 1 ? ", " : "",
                      key_describe(&roll->scratch, key));
}

static const char *all_names(struct roll *roll)
{
    if (roll->count > most_named(roll))
        buffer_printf(&roll->names, " and %" PRIu64 " more", roll->count - most_named(roll));
    return buffer_string(&roll->names);
}

void roll_warn(struct roll *roll, const char *what)
{
    if (roll->count)
        diag_warn("%s: %s", what, all_names(roll));
    buffer_release(&roll->names);
    buffer_release(&roll->scratch);
}

void roll_die(struct roll *roll, const char *what)
{
    if (roll->count)
        diag_die("%s: %s", what, all_names(roll));
}
