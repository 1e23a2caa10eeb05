// COM calls into other programs. They run on worker threads, so a hung program or a dialog that the
// call opens cannot block the test. The COM apartment of the test's thread is also left unchanged.

#ifndef PANECHECK_SRC_BACKENDS_UIA_COM_H_
#define PANECHECK_SRC_BACKENDS_UIA_COM_H_

#include "src/base/win32/api.h"
// These need windows.h first.
#include <objbase.h>
#include <oleauto.h>

#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>

namespace panecheck::internal::win32 {

void StartOnComThread(std::function<void()> work);

// Runs `work` on a COM thread, and returns nullopt if the deadline expires first. The work then
// keeps running, so it must own everything that it uses.
template <typename Work>
std::optional<std::invoke_result_t<Work>> OnComThread(Work work, const Deadline& deadline) {
  auto task = std::make_shared<std::packaged_task<std::invoke_result_t<Work>()>>(std::move(work));
  auto result = task->get_future();
  StartOnComThread([task = std::move(task)] { (*task)(); });
  if (result.wait_for(deadline.remaining()) != std::future_status::ready) return std::nullopt;
  return result.get();
}

// Runs an action, and returns whether it could be done. An action that opens a dialog may block
// until the dialog closes, so a pending call counts as done if the program still answers messages.
absl::StatusOr<bool> ActOnComThread(HWND window, std::function<bool()> action,
                                    const Deadline& deadline);

// Releases the object on a COM thread, because Release may also call into the other program.
void ReleaseOnComThread(IUnknown* object);

template <typename Interface>
using Com = std::shared_ptr<Interface>;

// Takes ownership of the object that `call` outputs. Returns null if it fails or outputs nothing.
template <typename Interface, typename Call>
Com<Interface> ComResult(Call call, HRESULT* result = nullptr) {
  Interface* object = nullptr;
  const HRESULT outcome = call(&object);
  if (result != nullptr) *result = outcome;
  if (FAILED(outcome) || object == nullptr) return nullptr;
  return Com<Interface>(object, ReleaseOnComThread);
}

template <typename Interface>
Com<Interface> Query(IUnknown* object) {
  return ComResult<Interface>([&](Interface** out) {
    return object == nullptr ? E_POINTER : object->QueryInterface(IID_PPV_ARGS(out));
  });
}

// Owns a VARIANT.
struct Variant : VARIANT {
  Variant() : VARIANT() { VariantInit(this); }
  explicit Variant(LONG number) : Variant() {
    vt = VT_I4;
    lVal = number;
  }
  Variant(const Variant&) = delete;
  Variant& operator=(const Variant&) = delete;
  ~Variant() { VariantClear(this); }
};

// Converts to UTF-8 with "\n" line endings.
std::string FromBstr(BSTR text);

// Returns the text that `call` outputs, or an empty string if the call fails.
template <typename Call>
std::string ObtainText(Call call) {
  BSTR text = nullptr;
  if (FAILED(call(&text))) return "";
  std::string utf8 = FromBstr(text);
  SysFreeString(text);
  return utf8;
}

// Converts to a BSTR with "\r\n" line endings.
std::shared_ptr<OLECHAR> ToBstr(const std::string& text);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_UIA_COM_H_
