/* The blocks of statistics that MMTk prints amid a program's other output. Each is one run. */
#ifndef COUNTER_FORMATS_MMTK_FORM_H
#define COUNTER_FORMATS_MMTK_FORM_H

#include "filters/counter/formats/form.h"

extern const struct form MMTK_FORM;

#endif
