#include "common/base/memory.h"

#include <errno.h>
#include <malloc.h>
#include <stdckdint.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/base/console.h"

enum { HUGE_PAGE = 2 * 1024 * 1024, HEAP_SIZE = 16 * HUGE_PAGE };

void memory_die(void)
{
    console_die("out of memory");
}

/* Whether there is memory, but none at the end of the heap, as under an emulator. */
static bool is_heap_walled_in(void)
{
    char *end = sbrk(0);

    if (brk(end + HEAP_SIZE) == 0 && brk(end) == 0)
        return false;
    void *block = mmap(nullptr, HEAP_SIZE, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block != MAP_FAILED && munmap(block, HEAP_SIZE) == 0;
}

/* With such a heap, malloc takes memory elsewhere and leaves ENOMEM behind although it succeeds. */
void memory_check_errno(void)
{
    if (errno != ENOMEM)
        return;
    if (!is_heap_walled_in())
        memory_die();
    errno = 0;
}

static void *checked(void *block)
{
    if (!block)
        memory_die();
    return block;
}

/* Large tables are read at random, which small pages make slow. A refusal costs only speed. */
static void prefer_huge_pages(char *block, size_t size)
{
    size_t lead = -(uintptr_t)block % HUGE_PAGE;

    if (size >= lead + HUGE_PAGE)
        madvise(block + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

/*
 * Taking and freeing one block makes the heap that large, and malloc then serves from its huge
 * pages. A large block that no longer fits is mapped on its own, so that it leaves no hole.
 */
void memory_prepare_heap(void)
{
    mallopt(M_MMAP_THRESHOLD, HEAP_SIZE);
    mallopt(M_TRIM_THRESHOLD, 2 * HEAP_SIZE);
    char *block = malloc(HEAP_SIZE - HUGE_PAGE);
    if (block)
        prefer_huge_pages(block, HEAP_SIZE - HUGE_PAGE);
    free(block);
    mallopt(M_MMAP_THRESHOLD, HUGE_PAGE);
}

void *memory_new(size_t count, size_t size)
{
    void *block = checked(calloc(MAX(count, 1), MAX(size, 1)));

    prefer_huge_pages(block, count * size);
    return block;
}

void *memory_resize(void *items, size_t count, size_t size)
{
    size_t bytes;
    if (ckd_mul(&bytes, count, size))
        memory_die();
    return checked(realloc(items, MAX(bytes, 1)));
}
