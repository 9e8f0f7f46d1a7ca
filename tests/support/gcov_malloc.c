/* gcov crashes if malloc fails, so the fault tests must not reach its calls. Filters make none. */
#include <stddef.h>

void *__libc_malloc(size_t size), *__wrap_malloc(size_t size);

void *__wrap_malloc(size_t size)
{
    return __libc_malloc(size);
}
