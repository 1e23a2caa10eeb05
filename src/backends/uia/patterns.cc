#include "src/backends/uia/patterns.h"

#include "src/backends/win32/messages.h"
#include "src/backends/win32/pixels.h"
#include "src/base/rects.h"

namespace panecheck::internal::win32::uia {
namespace {

constexpr int kLongestText = 16 << 20;

// Returns null if the element lacks the pattern. UI Automation reports success in that case.
template <typename Interface>
Com<Interface> PatternOf(IUIAutomationElement& element, PATTERNID id) {
  return ComResult<Interface>(
      [&](Interface** out) { return element.GetCurrentPatternAs(id, IID_PPV_ARGS(out)); });
}

// Whether the action was performed. It also counts as performed if it removed the element, or if
// the call timed out because the action opened a dialog.
bool Taken(HRESULT result) {
  return SUCCEEDED(result) || result == static_cast<HRESULT>(UIA_E_TIMEOUT) ||
         result == static_cast<HRESULT>(UIA_E_ELEMENTNOTAVAILABLE) || result == RPC_E_DISCONNECTED;
}

std::string SelectedName(IUIAutomationElement& element) {
  const auto selection = PatternOf<IUIAutomationSelectionPattern>(element, UIA_SelectionPatternId);
  if (selection == nullptr) return "";
  const auto items = ComResult<IUIAutomationElementArray>(
      [&](auto** out) { return selection->GetCurrentSelection(out); });
  int count = 0;
  if (items == nullptr || FAILED(items->get_Length(&count)) || count == 0) return "";
  const auto item =
      ComResult<IUIAutomationElement>([&](auto** out) { return items->GetElement(0, out); });
  return item == nullptr ? "" : ObtainText([&](BSTR* out) { return item->get_CurrentName(out); });
}

std::string DocumentText(IUIAutomationElement& element) {
  const auto text = PatternOf<IUIAutomationTextPattern>(element, UIA_TextPatternId);
  if (text == nullptr) return "";
  const auto range =
      ComResult<IUIAutomationTextRange>([&](auto** out) { return text->get_DocumentRange(out); });
  if (range == nullptr) return "";
  return ObtainText([&](BSTR* out) { return range->GetText(kLongestText, out); });
}

bool ToggleExpanded(IUIAutomationElement& element) {
  const auto pattern =
      PatternOf<IUIAutomationExpandCollapsePattern>(element, UIA_ExpandCollapsePatternId);
  ExpandCollapseState state = ExpandCollapseState_LeafNode;
  if (pattern != nullptr) pattern->get_CurrentExpandCollapseState(&state);
  if (state == ExpandCollapseState_LeafNode) return false;
  return Taken(state == ExpandCollapseState_Collapsed ? pattern->Expand() : pattern->Collapse());
}

// Only stateless controls have the Invoke pattern. For the others, use the pattern of their state.
bool Invoke(IUIAutomationElement& element) {
  if (const auto it = PatternOf<IUIAutomationInvokePattern>(element, UIA_InvokePatternId))
    return Taken(it->Invoke());
  if (const auto it = PatternOf<IUIAutomationTogglePattern>(element, UIA_TogglePatternId))
    return Taken(it->Toggle());
  if (const auto it =
          PatternOf<IUIAutomationSelectionItemPattern>(element, UIA_SelectionItemPatternId))
    return Taken(it->Select());
  return ToggleExpanded(element);
}

Rect CurrentBounds(IUIAutomationElement& element) {
  RECT box = {};
  element.get_CurrentBoundingRectangle(&box);
  return ToRect(box);
}

// Scrolls by a page while `middle` is more than a page outside the view, and then by a line.
ScrollAmount StepTowards(int middle, int start, int extent) {
  if (middle < start)
    return start - middle > extent ? ScrollAmount_LargeDecrement : ScrollAmount_SmallDecrement;
  if (middle < start + extent) return ScrollAmount_NoAmount;
  return middle - start > 2 * extent ? ScrollAmount_LargeIncrement : ScrollAmount_SmallIncrement;
}

bool ScrollTo(const std::vector<Com<IUIAutomationElement>>& chain) {
  constexpr int kMostSteps = 500;
  // Also try the parent, because a cell is scrolled into view through its row.
  for (size_t i = 0; i < std::min<size_t>(chain.size(), 2); ++i) {
    if (i > 0 && PatternOf<IUIAutomationScrollPattern>(*chain[i], UIA_ScrollPatternId)) break;
    const auto item = PatternOf<IUIAutomationScrollItemPattern>(*chain[i], UIA_ScrollItemPatternId);
    if (item != nullptr && SUCCEEDED(item->ScrollIntoView())) return true;
  }
  bool moved = false;
  for (size_t i = 1; i < chain.size(); ++i) {
    const auto view = PatternOf<IUIAutomationScrollPattern>(*chain[i], UIA_ScrollPatternId);
    if (view == nullptr) continue;
    const Rect opening = CurrentBounds(*chain[i]);
    Rect before;
    for (int step = 0; step < kMostSteps; ++step) {
      const Rect box = CurrentBounds(*chain[0]);
      if (box.empty() || box == std::exchange(before, box) || Encloses(opening, box.center()))
        break;
      if (FAILED(view->Scroll(StepTowards(box.center().x, opening.x, opening.width),
                              StepTowards(box.center().y, opening.y, opening.height)))) {
        break;
      }
      moved = true;
    }
  }
  return moved;
}

// The container gives a placeholder for an item that has no element. Some lists drop a realized
// item again unless it is in view.
bool RealizeItem(IUIAutomationElement& list, const std::string& name) {
  const auto container =
      PatternOf<IUIAutomationItemContainerPattern>(list, UIA_ItemContainerPatternId);
  if (container == nullptr) return false;
  const auto text = ToBstr(name);
  VARIANT wanted = {};
  wanted.vt = VT_BSTR;
  wanted.bstrVal = text.get();
  const auto item = ComResult<IUIAutomationElement>([&](auto** out) {
    return container->FindItemByProperty(nullptr, UIA_NamePropertyId, wanted, out);
  });
  if (item == nullptr) return false;
  const auto placeholder =
      PatternOf<IUIAutomationVirtualizedItemPattern>(*item, UIA_VirtualizedItemPatternId);
  if (placeholder == nullptr || FAILED(placeholder->Realize())) return false;
  ScrollTo({item});
  return true;
}

}  // namespace

std::string ReadContent(IUIAutomationElement& element, const Properties& facts) {
  MessageSender sender{Deadline(kMinimumTimeout)};
  if (facts.password) {
    const LRESULT length =
        facts.window == nullptr ? 0 : sender.Send(facts.window, WM_GETTEXTLENGTH);
    return Dots(static_cast<size_t>(std::clamp<LRESULT>(length, 0, 1000)));
  }
  // For multi-line text, the Value pattern may return only the beginning.
  if (facts.type == UIA_DocumentControlTypeId) {
    const bool native = facts.window != nullptr && facts.state.role == Role::kEdit;
    if (native) return sender.TextOf(facts.window);
    if (facts.has_text) return DocumentText(element);
  }
  // The value of a link or a web page is its address.
  const Role role = facts.state.role;
  if (facts.has_value && role != Role::kHyperlink && role != Role::kDocument) {
    if (const auto value = PatternOf<IUIAutomationValuePattern>(element, UIA_ValuePatternId))
      return ObtainText([&](BSTR* out) { return value->get_CurrentValue(out); });
  }
  if (facts.has_text) return DocumentText(element);
  if (facts.has_selection && role == Role::kComboBox) return SelectedName(element);
  return facts.state.value && role == Role::kSpinner ? Cat(*facts.state.value) : "";
}

bool Perform(const std::vector<Com<IUIAutomationElement>>& chain, const Request& request) {
  IUIAutomationElement& element = *chain[0];
  switch (request.kind) {
    case Request::kFocus:
      return SUCCEEDED(element.SetFocus());
    case Request::kInvoke:
      return Invoke(element);
    case Request::kToggleExpanded:
      return ToggleExpanded(element);
    case Request::kScrollTo:
      return ScrollTo(chain);
    case Request::kSetText: {
      const auto value = PatternOf<IUIAutomationValuePattern>(element, UIA_ValuePatternId);
      return value != nullptr && SUCCEEDED(value->SetValue(ToBstr(request.text).get()));
    }
    case Request::kSetValue: {
      const auto range =
          PatternOf<IUIAutomationRangeValuePattern>(element, UIA_RangeValuePatternId);
      return range != nullptr && SUCCEEDED(range->SetValue(request.value));
    }
    case Request::kSetOffset:
      return false;
    case Request::kRealizeItem:
      return RealizeItem(element, request.text);
  }
  return false;
}

}  // namespace panecheck::internal::win32::uia
