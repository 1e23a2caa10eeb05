#ifndef PANECHECK_MATCHERS_UI_PROPERTY_QUESTIONS_H_
#define PANECHECK_MATCHERS_UI_PROPERTY_QUESTIONS_H_

#include "gmock/gmock.h"
#include "src/driver/surface.h"

namespace panecheck::internal {

// Reads the properties that the matcher asks for into the element's state. It is an error if the
// element lacks one, or if one is of another kind than the matcher needs. So Not(HasProperty(...))
// cannot pass on a typo.
absl::Status ReadPropertiesFor(const testing::Matcher<const ElementState&>& matcher,
                               Surface& surface, Element& element, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_UI_PROPERTY_QUESTIONS_H_
