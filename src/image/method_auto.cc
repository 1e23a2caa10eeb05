#include "src/image/methods.h"

namespace panecheck::internal {

Marks MarkAuto(const ImagePair& pair, double /*unused*/) { return MarkChannels(pair, 2); }

}  // namespace panecheck::internal
