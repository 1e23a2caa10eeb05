#ifndef PANECHECK_MATCHERS_WEB_WITNESSED_PAGE_H_
#define PANECHECK_MATCHERS_WEB_WITNESSED_PAGE_H_

#include "matchers/core/test_context.h"
#include "src/web/page_surface.h"

namespace panecheck::internal {

// A page of a test, which leaves evidence if that fails.
class WitnessedPage : public PageSurface, public Witness {
 public:
  explicit WitnessedPage(std::shared_ptr<Tab> tab);
  ~WitnessedPage() override { TestContext::Current().evidence().Dismiss(*this); }

  std::optional<Snapshot> Look() override;
  std::string TreeText() override;
  std::string Output() override;
  std::string Remarks() override;
  Clock::time_point LastUse() const override { return tab().last_use(); }
};

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_WEB_WITNESSED_PAGE_H_
