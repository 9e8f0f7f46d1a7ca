#include "common/cli/cli.h"

#include <getopt.h>

#include "common/io/diag.h"
#include "common/io/output.h"

enum { MAX_OPTIONS = 32, FIRST_LONG_ONLY = 256, HELP_COLUMN = 28, HELP_WIDTH = 80 };

/* A program's options and the shared ones, in our form and in getopt_long's. */
struct option_set {
    struct cli_option ours[MAX_OPTIONS];
    struct option long_options[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 2];
    size_t count;
};

static void add_options(struct option_set *set, const struct cli_option *option)
{
    for (; option->name && set->count < MAX_OPTIONS; option++, set->count++) {
        int code = option->letter ? option->letter : FIRST_LONG_ONLY + (int)set->count;
        char *letters = strchr(set->letters, '\0');

        set->ours[set->count] = *option;
        set->long_options[set->count] = (struct option){
            option->name, option->flag ? no_argument : required_argument, nullptr, code};
        if (option->letter) {
            letters[0] = option->letter;
            letters[1] = option->flag ? '\0' : ':';
        }
    }
}

static const struct cli_option *find_option(const struct option_set *set, int code)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->long_options[i].val == code)
            return &set->ours[i];
    return nullptr;
}

static void add_choices(struct buffer *out, const struct cli_option *option)
{
    for (size_t i = 0; option->choices[i]; i++)
        buffer_printf(out, "%s%s", i ? "|" : "", option->choices[i]);
}

/* Appends words from HELP_COLUMN on, to a line that is filled up to `column`. */
static void add_wrapped(struct buffer *out, struct text words, size_t column)
{
    bool first = true;
    for (struct text word; (word = text_take_word(&words)).length; first = false) {
        if (first ? column + 2 > HELP_COLUMN : column + 1 + word.length > HELP_WIDTH) {
            buffer_add_byte(out, '\n');
            column = 0;
        }
        size_t gap = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        buffer_add_repeated(out, ' ', gap);
        buffer_add(out, word);
        column += gap + word.length;
    }
    buffer_add_byte(out, '\n');
}

static void add_option_help(struct buffer *out, const struct cli_option *option)
{
    size_t start = out->length;

    if (option->letter)
        buffer_printf(out, "  -%c, --%s", option->letter, option->name);
    else
        buffer_printf(out, "      --%s", option->name);
    if (!option->flag)
        buffer_add_byte(out, ' ');
    if (option->choice)
        add_choices(out, option);
    else if (!option->flag)
        buffer_add_string(out, option->argument);
    add_wrapped(out, text_from(option->help), out->length - start);
}

static void add_help(struct buffer *out, const struct cli_program *program,
                     const struct option_set *set)
{
    buffer_printf(out, "usage: %s [OPTION]... [FILE]%s\n%s\n", program->name,
                  program->takes_one_file ? "" : "...", program->summary);
    buffer_add_string(out, "No FILE, or -, is standard input. A FILE named *.gz is unpacked.\n\n");
    for (size_t i = 0; i < set->count; i++)
        add_option_help(out, &set->ours[i]);
    buffer_printf(out, "\nexample: %s\n\nSee %s(1) and profpipe(7).\n", program->example,
                  program->name);
}

static int find_choice(const struct cli_option *option, const char *argument)
{
    struct buffer choices = {};

    for (int i = 0; option->choices[i]; i++)
        if (strcmp(option->choices[i], argument) == 0)
            return i;
    add_choices(&choices, option);
    diag_die_usage("--%s takes %s, not '%s'", option->name, buffer_string(&choices), argument);
}

/* `word` is the last word of the command line that the option took. */
static void store(const struct cli_option *option, const char *argument, const char *word)
{
    /* getopt hands over "-s=5" as "=5". */
    if (argument != word && word[1] != '-' && *argument == '=')
        argument++;
    if (option->string)
        *option->string = argument;
    else if (option->list)
        *ARRAY_PUSH(option->list) = argument;
    else
        *option->choice = find_choice(option, argument);
}

[[noreturn]] static void refuse_option(const struct option_set *set, int code, const char *word)
{
    const struct cli_option *option = find_option(set, optopt);

    if (option)
        diag_die_usage("--%s %s argument", option->name, code == ':' ? "needs an" : "takes no");
    if (optopt)
        diag_die_usage("unknown option '-%c'", optopt);
    diag_die_usage("unknown or ambiguous option '%s'", word);
}

static void read_options(const struct option_set *set, int argc, char **argv)
{
    optind = 0;
    for (int code;
         (code = getopt_long(argc, argv, set->letters, set->long_options, nullptr)) != -1;) {
        const struct cli_option *option = find_option(set, code);
        const char *word = argv[optind - 1];
        if (!option)
            refuse_option(set, code, word);
        if (option->flag)
            *option->flag = true;
        else
            store(option, optarg, word);
    }
}

struct cli_arguments cli_parse(const struct cli_program *program, int argc, char **argv)
{
    static const char *const only_stdin[] = {"-"};
    struct cli_arguments arguments = {.files = only_stdin, .file_count = 1};
    bool quiet = false, help = false, version = false;
    const struct cli_option shared[] = {
        {0, "skip-bad", "skip malformed records, and say how many", .flag = &arguments.skip_bad},
        {'q', "quiet", "print no warnings and no progress", .flag = &quiet},
        {'h', "help", "print this help", .flag = &help},
        {0, "version", "print the version", .flag = &version},
        {},
    };
    struct option_set set = {.letters = ":"};

    console_set_program(program->name);
    add_options(&set, program->options);
    add_options(&set, shared);
    read_options(&set, argc, argv);
    diag_set_quiet(quiet);

    if (help || version) {
        if (help)
            add_help(output_buffer(), program, &set);
        else
            buffer_printf(output_buffer(), "%s (profpipe) %s\n", program->name, PROFPIPE_VERSION);
        output_close();
        exit(EXIT_SUCCESS);
    }
    if (optind < argc) {
        arguments.files = (const char *const *)argv + optind;
        arguments.file_count = (size_t)(argc - optind);
    }
    if (program->takes_one_file && arguments.file_count > 1)
        diag_die_usage("only one FILE is read, and '%s' is a second", arguments.files[1]);
    return arguments;
}

void cli_refuse_second_stdin(const struct cli_arguments *arguments, const char *option,
                             const char *file)
{
    for (size_t i = 0; i < arguments->file_count; i++)
        if (strcmp(file, "-") == 0 && strcmp(arguments->files[i], "-") == 0)
            diag_die_usage("%s and the input cannot both be standard input", option);
}
