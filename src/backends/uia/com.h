// COM calls into other programs. They run on threads of their own, so that a hung program, or a
// dialog that the call opens, cannot hold the test up; and the test's thread keeps its apartment.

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

// Nothing if the deadline comes first. The work then goes on alone, so it must own all that it
// uses.
template <typename Work>
std::optional<std::invoke_result_t<Work>> OnComThread(Work work, const Deadline& deadline) {
  auto task = std::make_shared<std::packaged_task<std::invoke_result_t<Work>()>>(std::move(work));
  auto result = task->get_future();
  StartOnComThread([task = std::move(task)] { (*task)(); });
  if (result.wait_for(deadline.remaining()) != std::future_status::ready) return std::nullopt;
  return result.get();
}

// For an action, which may not return while a dialog that it has opened is up. So a program that
// answers while the call is still out has taken it. Returns whether it could be done.
absl::StatusOr<bool> ActOnComThread(HWND window, std::function<bool()> action,
                                    const Deadline& deadline);

// Letting go may be a call into the other program as well, so it happens on a COM thread too.
void ReleaseOnComThread(IUnknown* object);

template <typename Interface>
using Com = std::shared_ptr<Interface>;

// Takes over the reference that `call` puts into its argument. Null if it fails, or gives none.
template <typename Interface, typename Call>
Com<Interface> Obtain(Call call, HRESULT* result = nullptr) {
  Interface* object = nullptr;
  const HRESULT outcome = call(&object);
  if (result != nullptr) *result = outcome;
  if (FAILED(outcome) || object == nullptr) return nullptr;
  return Com<Interface>(object, ReleaseOnComThread);
}

template <typename Interface>
Com<Interface> Query(IUnknown* object) {
  return Obtain<Interface>([&](Interface** out) {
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

// With "\n" for each line end.
std::string FromBstr(BSTR text);

// The text that `call` puts into its argument; empty if it fails.
template <typename Call>
std::string ObtainText(Call call) {
  BSTR text = nullptr;
  if (FAILED(call(&text))) return "";
  std::string utf8 = FromBstr(text);
  SysFreeString(text);
  return utf8;
}

// With "\r\n" for each line end.
std::shared_ptr<OLECHAR> ToBstr(const std::string& text);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_UIA_COM_H_
