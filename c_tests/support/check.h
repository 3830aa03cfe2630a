// Assertions, and memory that lasts until the end of a test case.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Ends the program with the place, the condition and the current context unless the condition holds.
#define CHECK(condition) check_true((condition), #condition, __FILE__, __LINE__)
// As CHECK(value <= limit), and prints both numbers. A NaN fails.
#define CHECK_BELOW(value, limit) check_below((value), (limit), #value, __FILE__, __LINE__)
// A call of dslash_quda.h must succeed.
#define OK(call) check_status((call), NULL, #call, __FILE__, __LINE__)
// A call of dslash_quda.h must fail, with `cause` in its message.
#define REFUSED(call, cause) check_status((call), (cause), #call, __FILE__, __LINE__)

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

void check_true(bool holds, const char *text, const char *file, int line);
void check_below(double value, double limit, const char *text, const char *file, int line);
void check_status(int status, const char *cause, const char *text, const char *file, int line);

// Names the case, or the step within it, for failure messages.
void begin_case(const char *name);
void context(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Frees what `allocate` returned since `begin_case`.
void end_case(void);

// Zeroed memory, for the main thread only.
void *allocate(size_t bytes);
