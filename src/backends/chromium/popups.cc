#include "src/backends/chromium/popups.h"

#include "src/base/text.h"
#include "src/base/wait.h"

namespace panecheck::internal {

absl::StatusOr<std::shared_ptr<Tab>> AwaitPopup(Tab& opener, const Deadline& deadline) {
  // A popup is blank until its server answers, but its opener may also write into the blank page.
  const Deadline for_blank = deadline.AtMost(Millis(1000));
  PC_ASSIGN_OR_RETURN(
      const std::string target, Retry(opener, deadline, [&](bool) -> absl::StatusOr<std::string> {
        PC_ASSIGN_OR_RETURN(const Json all,
                            opener.CallBrowser("Target.getTargets", Json::object()));
        for (const Json& info : ItemsOf(At(all, "targetInfos"))) {
          const std::string& id = StringOf(At(info, "targetId"));
          const std::string& url = StringOf(At(info, "url"));
          if (At(info, "type") == "page" && At(info, "openerId") == opener.target() &&
              !url.empty() && (url != "about:blank" || for_blank.expired()) &&
              opener.adopted_popups().insert(id).second)
            return id;
        }
        return Error(ErrorCode::kWindowNotFound,
                     Cat("The ", opener.Describe(), " has opened no ",
                         opener.adopted_popups().empty() ? "" : "further ", "popup (",
                         deadline.Waited(), ")."));
      }));
  const auto popup =
      std::make_shared<Tab>(opener.shared_chromium(), opener.options(), Tab::Storage::kShared);
  PC_RETURN_IF_ERROR(popup->Adopt(opener, target));
  PC_RETURN_IF_ERROR(
      popup->AwaitEvents([&] { return popup->log().document().parsed; }, deadline).status());
  return popup;
}

}  // namespace panecheck::internal
