/* Every state that each variable passes through, so that any command's environment can be looked up
 * without a copy of it. Time is counted in moments, one for each change. Only body/ needs this. */
#pragma once

#include "body/variable.h"

typedef struct {
    size_t moment;
    const Assignment *assignment; /* NULL: as the job found it */
    size_t written;               /* the moment of the assignment, which a restored state keeps */
} VariableState;

typedef struct {
    const char *name;
    ARRAY(VariableState) history;
    const Assignment *first_assignment;
    const VariableRead *first_read, *first_test;
    struct Function *function; /* of the same name, or NULL */
    size_t visit;              /* the last store_undo that came across it */
} Variable;

typedef struct {
    Variable *variable;
    VariableState state;
} Change;

typedef ARRAY(Change) Changes;

typedef struct Store {
    Arena *arena;
    Variable **slots;
    size_t count, capacity;
    size_t moment, visits;
    Changes journal;       /* each with the state that it replaced */
    ARRAY(size_t) clouded; /* the moments at which foreign code may have changed any variable */
} Store;

/* NULL if the name has not come up. */
Variable *store_find(const Store *store, const char *name);
Variable *store_enter(Store *store, const char *name);

void store_set(Store *store, Variable *variable, const Assignment *assignment);
/* Gives a variable back a state that it had. */
void store_restore(Store *store, Variable *variable, VariableState state);
VariableState store_state(const Variable *variable, size_t moment);
/* As command_variable. `variable` may be NULL. */
const Assignment *store_get(const Store *store, const Variable *variable, size_t moment);
/* Makes every variable assigned so far unknown. */
void store_cloud(Store *store);
/* Takes back what was done since the journal had `mark` entries. Returns each changed variable once, with
 * the state that it had reached. */
Changes store_undo(Store *store, size_t mark);

/* The same assignment with a value and length that are not known, and with `flow` in its history. */
Assignment *assignment_blurred(Arena *arena, const Assignment *assignment, const Flow *flow);
