// EXPECT_EQ prints a string literal as an address, unless it knows that the other operand is a
// string. This header tells it so for the result of a read.
#ifndef PANECHECK_INTERNAL_LITERAL_PRINTING_H_
#define PANECHECK_INTERNAL_LITERAL_PRINTING_H_

#include <string>

#include "gtest/gtest.h"

namespace panecheck {

template <typename T>
class Reading;

}  // namespace panecheck

template <>
class testing::internal::FormatForComparison<const char*, panecheck::Reading<std::string>>
    : public FormatForComparison<const char*, std::string> {};

#endif  // PANECHECK_INTERNAL_LITERAL_PRINTING_H_
