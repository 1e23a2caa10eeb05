// A UI Automation element, and functions that read its cached properties without calling the app.

#ifndef PANECHECK_SRC_BACKENDS_UIA_NODE_H_
#define PANECHECK_SRC_BACKENDS_UIA_NODE_H_

#include "src/backends/uia/com.h"
// This needs objbase.h first.
#include <uiautomation.h>

#include <vector>

#include "src/driver/tree.h"

namespace panecheck::internal::win32::uia {

// The properties of an element that one cache request returns.
struct Properties {
  std::string runtime_id;
  CONTROLTYPEID type = 0;
  HWND window = nullptr;  // Set if the element has its own window.
  std::string class_name;
  std::string framework;
  ElementState state;  // `visible` is not set here, because it depends on the ancestors.
  bool offscreen = false;
  bool password = false;
  bool read_only = false;
  bool collapsed = false;
  bool toggles = false;
  bool scrolls = false;
  bool virtualizes = false;
  bool has_value = false;
  bool has_text = false;
  bool has_selection = false;
  bool is_cell = false;
  int column = 0;
  int columns = 0;
};

// The properties that a cache request must include for ReadCache.
const std::vector<PROPERTYID>& CachedProperties();
Properties ReadCache(IUIAutomationElement& element);
std::string CachedRuntimeId(IUIAutomationElement& element);
// Whether the element belongs to the control view. The request must include IsControlElement.
bool IsCachedControl(IUIAutomationElement& element);

// Empty if there are none, or they are not cached.
std::vector<Com<IUIAutomationElement>> CachedChildren(IUIAutomationElement& element);

struct Node : Element {
  std::string key() const override { return runtime_id; }

  Com<IUIAutomationElement> object;
  std::string runtime_id;
  CONTROLTYPEID type = 0;
  int column = 0;
  bool invoke_blocks = false;
};

}  // namespace panecheck::internal::win32::uia

#endif  // PANECHECK_SRC_BACKENDS_UIA_NODE_H_
