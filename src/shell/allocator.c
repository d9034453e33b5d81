#include "shell/allocator.h"

#include <pthread.h>
#include <string.h>
#include <tree_sitter/api.h>

/* tree-sitter hands its allocator no context. */
static _Thread_local Arena *workspace;

/* Nothing of tree-sitter's needs more alignment than a size_t. */
static void *allocate(size_t size)
{
    size_t *block = arena_alloc_raw(workspace, sizeof *block + size);
    *block = size;
    return block + 1;
}

static void *allocate_zeroed(size_t count, size_t size)
{
    return memset(allocate(count * size), 0, count * size);
}

static void *reallocate(void *memory, size_t size)
{
    if (!memory)
        return allocate(size);
    size_t held = ((const size_t *)memory)[-1];
    return size <= held ? memory : memcpy(allocate(size), memory, held);
}

static void keep(void *memory)
{
    (void)memory;
}

static void install(void)
{
    ts_set_allocator(allocate, allocate_zeroed, reallocate, keep);
}

Arena *allocator_open(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
    return workspace = arena_create();
}
