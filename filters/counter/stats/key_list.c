#include "filters/counter/stats/key_list.h"

#include "common/io/diag.h"
#include "filters/counter/keys/key.h"

void key_list_add(struct key_list *list, struct text key)
{
    if (list->count == (list->is_brief ? 5 : 50))
        list->unnamed_count++;
    else
        buffer_printf(&list->names, "%s%s", list->count++ ? ", " : "",
                      key_describe(&list->scratch, key));
}

static const char *all_names(struct key_list *list)
{
    if (list->unnamed_count)
        buffer_printf(&list->names, " and %" PRIu64 " more", list->unnamed_count);
    return buffer_string(&list->names);
}

void key_list_warn(struct key_list *list, const char *what)
{
    if (list->count)
        diag_warn("%s: %s", what, all_names(list));
    key_list_release(list);
}

void key_list_die(struct key_list *list, const char *what)
{
    if (list->count)
        diag_die("%s: %s", what, all_names(list));
}

void key_list_release(struct key_list *list)
{
    buffer_release(&list->names);
    buffer_release(&list->scratch);
}
