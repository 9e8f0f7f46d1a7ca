/* One table of options drives getopt_long and --help, and through that the shell completions. */
#ifndef COMMON_CLI_CLI_H
#define COMMON_CLI_CLI_H

#include "common/base/memory.h"
#include "common/base/text.h"

/* The arguments of a repeatable option, in order. The caller frees `items`. */
typedef ARRAY(const char *) cli_list;

/* Exactly one of `flag`, `string`, `list` and `choice` says where the option goes. */
struct cli_option {
    char letter; /* or 0 */
    const char *name;
    const char *help;     /* lower case, no full stop */
    const char *argument; /* its name in --help; FILE completes as a path */
    bool *flag;
    const char **string;
    cli_list *list;
    int *choice;                /* gets an index into `choices`, and is left alone if not given */
    const char *const *choices; /* ends in null */
};

struct cli_program {
    const char *name;
    const char *summary; /* a sentence */
    const char *example; /* a command line */
    bool takes_one_file;
    const struct cli_option *options; /* ends in {} */
};

/* What every filter is given. */
struct cli_arguments {
    const char *const *files; /* "-" if none was named */
    size_t file_count;
    bool skip_bad;
};

/*
 * Parses the command line, with --skip-bad, --quiet, --help and --version added to the table.
 * It does not return from bad usage or from the last two.
 */
struct cli_arguments cli_parse(const struct cli_program *program, int argc, char **argv);

/* Bad usage if an option's `file` is stdin and an operand is too. */
void cli_refuse_second_stdin(const struct cli_arguments *arguments, const char *option,
                             const char *file);

#endif
