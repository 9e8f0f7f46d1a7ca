/* Works in a thread that renames itself, in a child, in a library, and then becomes its operands. */
#include <dlfcn.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "work.h"

CALLED void before_rename(void) { churn(10); }
CALLED void after_rename(void) { churn(10); }
CALLED void in_child(void) { churn(10); }

CALLED void *in_thread(void *unused)
{
    before_rename();
    prctl(PR_SET_NAME, "re named");
    after_rename();
    return unused;
}

CALLED void use_library(const char *path, const char *function)
{
    void *library = dlopen(path, RTLD_NOW);

    ((void (*)(long))dlsym(library, function))(10);
    dlclose(library);
}

int main(int argc, char **argv)
{
    pthread_t thread;

    pthread_create(&thread, NULL, in_thread, NULL);
    pthread_join(thread, NULL);
    if (!fork()) {
        in_child();
        _exit(0);
    }
    wait(NULL);
    use_library("./one.so", "knead");
    use_library("./two.so", "whisk");
    return argc > 1 ? execv(argv[1], argv + 1) : 0;
}
