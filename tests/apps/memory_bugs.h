// The part of faulty_qt that is built with each sanitizer, and with coverage.
#ifndef PANECHECK_TESTS_APPS_MEMORY_BUGS_H_
#define PANECHECK_TESTS_APPS_MEMORY_BUGS_H_

#include <string>

// Runs the bug of this name, if there is one.
void RunMemoryBug(const std::string& name);

#endif  // PANECHECK_TESTS_APPS_MEMORY_BUGS_H_
