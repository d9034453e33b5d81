/* What the schedulers' own commands print, as records of named fields. */
#pragma once

#include "base/error.h"
#include "base/source.h"

typedef enum {
    RECORD_CONFIG, /* Slurm's; the rest down to RECORD_QOS too */
    RECORD_PARTITION,
    RECORD_NODE,
    RECORD_LICENSE,
    RECORD_QOS,
    RECORD_SERVER,
    RECORD_QUEUE,
    RECORD_HOST,
    RECORD_RESOURCE,
    RECORD_KINDS
} RecordKind;

typedef struct {
    const char *key, *value;
} Field;

typedef struct {
    const char *name;
    ARRAY(Field) fields;
} Record;

typedef ARRAY(Record) Records;

typedef struct {
    Arena *arena;
    Records of[RECORD_KINDS];
} Inventory;

/* Recognises the output by its content. One text may hold that of several commands of one scheduler. */
bool inventory_read(Inventory *inventory, const Source *output, Error *error);
/* Sorts each kind but partitions and queues by name, and joins records of the same name. */
void inventory_settle(Inventory *inventory);
/* NULL if it is absent or says "none" in one of the schedulers' ways. */
const char *record_get(const Record *record, const char *key);

/* For the readers of each scheduler's forms. They return whether they found anything. */
Record *inventory_add(Inventory *inventory, RecordKind kind, const char *name);
void record_add(Arena *arena, Record *record, const char *key, const char *value);
const char *record_trim(Arena *arena, const char *text, size_t length);
bool inventory_read_slurm(Inventory *inventory, const Strings *lines);
bool inventory_read_pbs(Inventory *inventory, const Strings *lines);
bool inventory_read_pbs_json(Inventory *inventory, const char *text);
