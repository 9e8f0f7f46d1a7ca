#include "common/io/progress.h"

#include <fcntl.h>
#include <time.h>

#include "common/base/console.h"
#include "tests/support/child.h"

enum { MIB = 1024 * 1024 };

#define DRAWN(line) "\r" line "\033[K"
#define WIPED DRAWN("")

static long milliseconds;

/* Takes the place of the C library's, so that no test waits. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int clock_gettime(clockid_t, struct timespec *now)
{
    *now = (struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000};
    return 0;
}

static void read_a_mib_at(struct progress *progress, long time)
{
    milliseconds = time;
    progress_advance(progress, MIB);
}

static void read_a_file(void)
{
    struct progress progress = {.total = UINT64_C(200) * MIB};

    read_a_mib_at(&progress, 0);
    read_a_mib_at(&progress, 999);
    read_a_mib_at(&progress, 1500);
    read_a_mib_at(&progress, 1600);
    console_make_way(STDERR_FILENO);
}

TEST(the_line_waits_a_second_and_is_not_redrawn_at_once)
{
    assert_child(read_a_file, 80, 0,
                 DRAWN("profpipe: 3.00 MiB at 2.00 MiB/s, 1%, 1:39 left") WIPED);
    assert_child(read_a_file, 19, 0, DRAWN("profpipe: 3.00 MiB") WIPED);
    assert_child(read_a_file, ON_PIPE, 0, "");
}

static void read_a_pipe_and_an_empty_file(void)
{
    struct progress stream = {}, empty = {};

    read_a_mib_at(&stream, 0);
    read_a_mib_at(&stream, 1000);
    console_make_way(open("/dev/null", O_WRONLY));
    milliseconds = 2000;
    progress_advance(&empty, 0);
    output_write(TEXT("result"));
}

TEST(a_stream_has_no_percent_and_a_result_wipes_the_line)
{
    assert_child(read_a_pipe_and_an_empty_file, 80, 0,
                 DRAWN("profpipe: 2.00 MiB at 2.00 MiB/s") DRAWN("profpipe: 2.00 MiB at 1.00 MiB/s")
                     WIPED "result");
}

static void read_as_two_jobs_of_a_shell(void)
{
    setsid();
    ioctl(STDERR_FILENO, TIOCSCTTY, 0);
    if (fork() == 0) {
        setpgid(0, 0);
        read_a_file();
        exit(EXIT_SUCCESS);
    }
    wait(nullptr);
    read_a_file();
}

TEST(only_the_job_in_the_foreground_draws)
{
    assert_child(read_as_two_jobs_of_a_shell, 19, 0, DRAWN("profpipe: 3.00 MiB") WIPED);
}

RUN_TESTS(cmocka_unit_test(the_line_waits_a_second_and_is_not_redrawn_at_once),
          cmocka_unit_test(a_stream_has_no_percent_and_a_result_wipes_the_line),
          cmocka_unit_test(only_the_job_in_the_foreground_draws))
