/* `qstat -Qf`, `-Bf`, `-Q`, `-q` and `--version`, `pbsnodes -a`, as text or JSON, and `qmgr`'s resources. */
#include "site/import/records.h"

#include "sched/token.h"

#include <jansson.h>
#include <string.h>

static Strings words_of(Arena *arena, const char *line)
{
    Strings words = {0};
    for (line += strspn(line, BLANKS); *line; line += strspn(line, BLANKS)) {
        size_t length = strcspn(line, BLANKS);
        ARRAY_PUSH(arena, &words, text_copy(arena, line, length));
        line += length;
    }
    return words;
}

/* A row of `qstat -Q` or of `qstat -q`. */
static void add_queue_row(Inventory *inventory, const char *line, bool has_limits)
{
    static const char *const limits[] = {NULL, "resources_max.mem", "resources_max.cput",
                                         "resources_max.walltime", "resources_max.nodect"};
    Arena *arena = inventory->arena;
    Strings cells = words_of(arena, line);
    if (cells.count < 9 || *line == '-' || *line == ' ')
        return;
    Record *queue = inventory_add(inventory, RECORD_QUEUE, cells.items[0]);
    const char *enabled = cells.items[has_limits ? cells.count - 2 : 3],
               *started = cells.items[has_limits ? cells.count - 1 : 4];
    record_add(arena, queue, "enabled", text_in(enabled, "yes E") ? "True" : "False");
    record_add(arena, queue, "started", text_in(started, "yes R") ? "True" : "False");
    for (size_t i = 1; has_limits && i < COUNT_OF(limits); i++)
        if (!text_equal(cells.items[i], "--"))
            record_add(arena, queue, limits[i], cells.items[i]);
}

/* `create resource ngpus` and `set resource ngpus type = long` */
static void add_resource_setting(Inventory *inventory, const char *line)
{
    Strings words = words_of(inventory->arena, line);
    Record *resource = words.count >= 3 ? inventory_add(inventory, RECORD_RESOURCE, words.items[2]) : NULL;
    if (words.count >= 6)
        record_add(inventory->arena, resource, words.items[3], words.items[5]);
}

static Record *start_record(Inventory *inventory, const char *line, const char *next)
{
    Strings words = words_of(inventory->arena, line);
    if (words.count == 2 && text_in(words.items[0], "Queue: Server: Resource"))
        return inventory_add(inventory,
                             *line == 'Q'   ? RECORD_QUEUE
                             : *line == 'S' ? RECORD_SERVER
                                            : RECORD_RESOURCE,
                             words.items[1]);
    bool is_host = words.count == 1 && *next == ' ' &&
                   (strstr(next, "Mom = ") || strstr(next, "state = ") || strstr(next, "ntype = "));
    return is_host ? inventory_add(inventory, RECORD_HOST, words.items[0]) : NULL;
}

bool inventory_read_pbs(Inventory *inventory, const Strings *lines)
{
    Arena *arena = inventory->arena;
    Record *record = NULL;
    const char *table = NULL;
    bool found = false;
    for (size_t i = 0; i < lines->count; i++) {
        Buffer whole = {.arena = arena};
        buffer_add(&whole, lines->items[i]);
        /* qstat wraps a long value in mid-word, onto a line that starts with a tab. */
        while (i + 1 < lines->count && lines->items[i + 1][0] == '\t' && record && whole.length &&
               whole.bytes[0] == ' ')
            buffer_add(&whole, lines->items[++i] + 1);
        const char *line = buffer_text(&whole), *equals = strstr(line, " = ");
        if (text_starts_with(line, "Queue  ")) {
            table = line;
        } else if (text_starts_with(line, "create resource ") || text_starts_with(line, "set resource ")) {
            add_resource_setting(inventory, line);
            record = NULL;
            found = true;
        } else if (text_starts_with(line, "pbs_version = ")) {
            record = inventory_add(inventory, RECORD_SERVER, "");
            record_add(arena, record, "pbs_version", record_trim(arena, equals + 3, strlen(equals + 3)));
        } else if (record && equals && strchr(BLANKS, *line)) {
            record_add(arena, record, record_trim(arena, line, (size_t)(equals - line)),
                       record_trim(arena, equals + 3, strlen(equals + 3)));
        } else if (*line &&
                   !(record =
                         start_record(inventory, line, i + 1 < lines->count ? lines->items[i + 1] : "")) &&
                   table) {
            add_queue_row(inventory, line, strstr(table, "Walltime"));
        }
        found |= record || table;
    }
    return found;
}

static void add_members(Arena *arena, Record *record, const char *prefix, json_t *object)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        const char *name = text_format(arena, "%s%s", prefix, key);
        if (json_is_object(value))
            add_members(arena, record, text_format(arena, "%s.", name), value);
        else if (json_is_integer(value))
            record_add(arena, record, name, text_format(arena, "%lld", (long long)json_integer_value(value)));
        else if (json_is_string(value))
            record_add(arena, record, name, text_format(arena, "%s", json_string_value(value)));
    }
}

bool inventory_read_pbs_json(Inventory *inventory, const char *text)
{
    static const char *const sections[] = {
        [RECORD_SERVER] = "Server", [RECORD_QUEUE] = "Queue", [RECORD_HOST] = "nodes"};
    Arena *arena = inventory->arena;
    json_t *root = json_loads(text, 0, NULL), *value = NULL;
    const char *name = NULL, *version = json_string_value(json_object_get(root, "pbs_version"));
    for (RecordKind kind = RECORD_SERVER; version && kind <= RECORD_HOST; kind++)
        json_object_foreach(json_object_get(root, sections[kind]), name, value)
            add_members(arena, inventory_add(inventory, kind, text_format(arena, "%s", name)), "", value);
    if (version)
        record_add(arena, inventory_add(inventory, RECORD_SERVER, ""), "pbs_version",
                   text_format(arena, "%s", version));
    json_decref(root);
    return version;
}
