#include "check.h"

#include <dslash_quda.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Distinct from the status 1 with which the library ends a process.
enum { FAILED = 3 };

static const char *current_case = "";
static char current_step[200];
static void **blocks;
static size_t block_count;

static _Noreturn void fail(const char *text, const char *detail, const char *file, int line) {
  fprintf(stderr, "FAILED %s (%s)\n  %s:%d: %s\n  %s\n", current_case, current_step, file, line, text, detail);
  exit(FAILED);
}

void check_true(bool holds, const char *text, const char *file, int line) {
  if (!holds) fail(text, "does not hold", file, line);
}

void check_below(double value, double limit, const char *text, const char *file, int line) {
  if (value <= limit) return;
  char detail[80];
  snprintf(detail, sizeof detail, "is %.3e, and the limit is %.3e", value, limit);
  fail(text, detail, file, line);
}

void check_status(int status, const char *cause, const char *text, const char *file, int line) {
  if (status == QUDA_SUCCESS) {
    if (cause) fail(text, "was not refused", file, line);
  } else if (!cause || !strstr(lastErrorCuda(), cause)) {
    fail(text, lastErrorCuda(), file, line);
  }
}

void begin_case(const char *name) {
  current_case = name;
  current_step[0] = '\0';
}

void context(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(current_step, sizeof current_step, format, arguments);
  va_end(arguments);
}

void end_case(void) {
  while (block_count) free(blocks[--block_count]);
}

void *allocate(size_t bytes) {
  blocks = realloc(blocks, (block_count + 1) * sizeof *blocks);
  void *block = calloc(1, bytes);
  CHECK(blocks && block);
  return blocks[block_count++] = block;
}
