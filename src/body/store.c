#include "body/store.h"

#include "body/body.h"
#include "body/fragments.h"

static Variable **find_slot(Variable **slots, size_t capacity, const char *name)
{
    uint64_t hash = UINT64_C(14695981039346656037); /* FNV-1a */
    for (const char *c = name; *c; c++)
        hash = (hash ^ (unsigned char)*c) * UINT64_C(1099511628211);
    size_t index = (size_t)(hash ^ (hash >> 32)) % capacity;
    while (slots[index] && !text_equal(slots[index]->name, name))
        index = (index + 1) % capacity;
    return &slots[index];
}

Variable *store_find(const Store *store, const char *name)
{
    return store && store->capacity ? *find_slot(store->slots, store->capacity, name) : NULL;
}

Variable *store_enter(Store *store, const char *name)
{
    if (store->count * 2 >= store->capacity) {
        size_t capacity = store->capacity ? store->capacity * 2 : 64;
        Variable **slots = arena_alloc(store->arena, capacity * sizeof *slots);
        for (size_t i = 0; i < store->capacity; i++)
            if (store->slots[i])
                *find_slot(slots, capacity, store->slots[i]->name) = store->slots[i];
        store->slots = slots;
        store->capacity = capacity;
    }
    Variable **slot = find_slot(store->slots, store->capacity, name);
    if (!*slot) {
        *slot = ARENA_NEW(store->arena, Variable);
        (*slot)->name = name;
        store->count++;
    }
    return *slot;
}

VariableState store_state(const Variable *variable, size_t moment)
{
    size_t low = 0, high = variable->history.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (variable->history.items[middle].moment <= moment)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? variable->history.items[low - 1] : (VariableState){0};
}

static void append_state(Store *store, Variable *variable, VariableState state)
{
    state.moment = ++store->moment;
    ARRAY_PUSH(store->arena, &variable->history, state);
}

void store_restore(Store *store, Variable *variable, VariableState state)
{
    ARRAY_PUSH(store->arena, &store->journal, (Change){variable, store_state(variable, store->moment)});
    append_state(store, variable, state);
}

void store_set(Store *store, Variable *variable, const Assignment *assignment)
{
    store_restore(store, variable, (VariableState){.assignment = assignment, .written = store->moment + 1});
}

void store_cloud(Store *store)
{
    ARRAY_PUSH(store->arena, &store->clouded, ++store->moment);
}

static bool clouded_between(const Store *store, size_t written, size_t moment)
{
    size_t low = 0, high = store->clouded.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (store->clouded.items[middle] <= written)
            low = middle + 1;
        else
            high = middle;
    }
    return low < store->clouded.count && store->clouded.items[low] <= moment;
}

Assignment *assignment_blurred(Arena *arena, const Assignment *assignment, const Flow *flow)
{
    Assignment *blurred = ARENA_NEW(arena, Assignment);
    *blurred = *assignment;
    blurred->value =
        word_unknown(arena, assignment->value->span, flow_merge_word(arena, flow, assignment->value));
    blurred->length.state = assignment->is_array ? VALUE_UNKNOWN : VALUE_ABSENT;
    blurred->elements = (Words){0};
    return blurred;
}

const Assignment *store_get(const Store *store, const Variable *variable, size_t moment)
{
    VariableState state = variable ? store_state(variable, moment) : (VariableState){0};
    if (state.assignment && clouded_between(store, state.written, moment))
        return assignment_blurred(store->arena, state.assignment, NULL);
    return state.assignment;
}

Changes store_undo(Store *store, size_t mark)
{
    Changes reached = {0};
    store->visits++;
    for (size_t i = mark; i < store->journal.count; i++) {
        Change change = store->journal.items[i];
        if (change.variable->visit == store->visits)
            continue;
        change.variable->visit = store->visits;
        VariableState now = store_state(change.variable, store->moment);
        if (now.assignment == change.state.assignment)
            continue;
        ARRAY_PUSH(store->arena, &reached, (Change){change.variable, now});
        append_state(store, change.variable, change.state);
    }
    store->journal.count = mark;
    return reached;
}

const Assignment *command_variable(const Command *command, const char *name)
{
    const Store *store = command->body->store;
    return store_get(store, store_find(store, name), command->moment);
}

const Word *command_environment(const Command *command, const char *name)
{
    const Assignment *assignment = command_variable(command, name);
    return assignment && assignment->exported ? assignment->value : NULL;
}

const Assignment *body_assignment(const Body *body, const char *name)
{
    const Variable *variable = store_find(body->store, name);
    return variable ? variable->first_assignment : NULL;
}

const VariableRead *body_variable_read(const Body *body, const char *name)
{
    const Variable *variable = store_find(body->store, name);
    return variable ? variable->first_read : NULL;
}

const VariableRead *body_variable_test(const Body *body, const char *name)
{
    const Variable *variable = store_find(body->store, name);
    return variable ? variable->first_test : NULL;
}
