/* The rules that the readers in sched/ and lint/ report, where the text is in hand. */
#include "checks/rule.h"

const Rule rule_byte_order_mark = {"byte-order-mark", SEVERITY_ERROR};
const Rule rule_crlf_line_endings = {"crlf-line-endings", SEVERITY_ERROR};
const Rule rule_directive_stray_word = {"directive-stray-word", SEVERITY_ERROR};
const Rule rule_directive_unclosed_quote = {"directive-unclosed-quote", SEVERITY_ERROR};
const Rule rule_invalid_value = {"invalid-value", SEVERITY_ERROR};
const Rule rule_mem_options_conflict = {"mem-options-conflict", SEVERITY_ERROR};
const Rule rule_nul_byte = {"nul-byte", SEVERITY_ERROR};
const Rule rule_option_conflict = {"option-conflict", SEVERITY_ERROR};
const Rule rule_option_without_value = {"option-without-value", SEVERITY_ERROR};
const Rule rule_pbs_array_invalid = {"pbs-array-invalid", SEVERITY_ERROR};
const Rule rule_pbs_job_name = {"pbs-job-name", SEVERITY_ERROR};
const Rule rule_pbs_resource_syntax = {"pbs-resource-syntax", SEVERITY_ERROR};
const Rule rule_pbs_select_mixed = {"pbs-select-mixed", SEVERITY_ERROR};
const Rule rule_shebang_missing = {"shebang-missing", SEVERITY_ERROR};
const Rule rule_unknown_option = {"unknown-option", SEVERITY_ERROR};
const Rule rule_unknown_resource = {"unknown-resource", SEVERITY_ERROR};
const Rule rule_unknown_suppression = {"unknown-suppression", SEVERITY_WARNING};
const Rule rule_unused_suppression = {"unused-suppression", SEVERITY_NOTE};
