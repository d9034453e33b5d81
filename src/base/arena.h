/* All memory for one file comes from one arena and is released at once, so no other code frees.
 * Running out of memory ends the process with status 2. */
#pragma once

#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_create(void);
/* Accepts NULL. */
void arena_destroy(Arena *arena);
/* Zeroed, and aligned for any type. */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull, malloc));
/* The same, not zeroed. */
void *arena_alloc_raw(Arena *arena, size_t size) __attribute__((returns_nonnull, malloc));
/* The bytes asked for so far: a measure of work that is the same on every run. */
size_t arena_used(const Arena *arena);
/* Returns `items`, or a larger copy of them, with room for `count + 1`. */
void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc((arena), sizeof(Type)))

/* A growing list, empty when zeroed. Growing moves the items. */
#define ARRAY(Type)                                                                                          \
    struct {                                                                                                 \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be parenthesised */                \
        size_t count, capacity;                                                                              \
    }

/* The value must not itself push to the same array. */
#define ARRAY_PUSH(arena, array, ...)                                                                        \
    do {                                                                                                     \
        (array)->items =                                                                                     \
            arena_grow((arena), (array)->items, (array)->count, &(array)->capacity, sizeof *(array)->items); \
        (array)->items[(array)->count] = (__VA_ARGS__);                                                      \
        (array)->count++;                                                                                    \
    } while (0)

/* Declares `item` as a pointer to each item in turn. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name being declared */
#define ARRAY_EACH(item, array)                                                                              \
    for (__typeof__(*(array)->items) *item = (array)->items; item && item < (array)->items + (array)->count; \
         item++)
/* NOLINTEND(bugprone-macro-parentheses) */

#define COUNT_OF(table) (sizeof(table) / sizeof *(table))
