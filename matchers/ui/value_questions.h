#ifndef PANECHECK_MATCHERS_UI_VALUE_QUESTIONS_H_
#define PANECHECK_MATCHERS_UI_VALUE_QUESTIONS_H_

#include <cstdint>

namespace panecheck::internal {

// How often this thread has run a HasValue matcher. gMock gives no other way to tell that a
// composed matcher, such as Not(HasValue(3)), asks about the value.
uint64_t& ValueQuestions();

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_UI_VALUE_QUESTIONS_H_
