#include "src/backends/uia/node.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "src/driver/names.h"

namespace panecheck::internal::win32::uia {
namespace {

Role RoleFor(CONTROLTYPEID type) {
  static const auto* const kRoles =
      new std::map<CONTROLTYPEID, Role>{{UIA_AppBarControlTypeId, Role::kToolBar},
                                        {UIA_ButtonControlTypeId, Role::kButton},
                                        {UIA_CalendarControlTypeId, Role::kCalendar},
                                        {UIA_CheckBoxControlTypeId, Role::kCheckBox},
                                        {UIA_ComboBoxControlTypeId, Role::kComboBox},
                                        {UIA_CustomControlTypeId, Role::kCustom},
                                        {UIA_DataGridControlTypeId, Role::kDataGrid},
                                        {UIA_DataItemControlTypeId, Role::kDataItem},
                                        {UIA_DocumentControlTypeId, Role::kDocument},
                                        {UIA_EditControlTypeId, Role::kEdit},
                                        {UIA_GroupControlTypeId, Role::kGroup},
                                        {UIA_HeaderItemControlTypeId, Role::kHeaderItem},
                                        {UIA_HyperlinkControlTypeId, Role::kHyperlink},
                                        {UIA_ImageControlTypeId, Role::kImage},
                                        {UIA_ListControlTypeId, Role::kList},
                                        {UIA_ListItemControlTypeId, Role::kListItem},
                                        {UIA_MenuBarControlTypeId, Role::kMenuBar},
                                        {UIA_MenuControlTypeId, Role::kMenu},
                                        {UIA_MenuItemControlTypeId, Role::kMenuItem},
                                        {UIA_ProgressBarControlTypeId, Role::kProgressBar},
                                        {UIA_RadioButtonControlTypeId, Role::kRadioButton},
                                        {UIA_ScrollBarControlTypeId, Role::kScrollBar},
                                        {UIA_SeparatorControlTypeId, Role::kSeparator},
                                        {UIA_SliderControlTypeId, Role::kSlider},
                                        {UIA_SpinnerControlTypeId, Role::kSpinner},
                                        {UIA_SplitButtonControlTypeId, Role::kButton},
                                        {UIA_StatusBarControlTypeId, Role::kStatusBar},
                                        {UIA_TabControlTypeId, Role::kTab},
                                        {UIA_TabItemControlTypeId, Role::kTabItem},
                                        {UIA_TableControlTypeId, Role::kDataGrid},
                                        {UIA_TextControlTypeId, Role::kText},
                                        {UIA_TitleBarControlTypeId, Role::kTitleBar},
                                        {UIA_ToolBarControlTypeId, Role::kToolBar},
                                        {UIA_ToolTipControlTypeId, Role::kToolTip},
                                        {UIA_TreeControlTypeId, Role::kTree},
                                        {UIA_TreeItemControlTypeId, Role::kTreeItem},
                                        {UIA_WindowControlTypeId, Role::kWindow}};
  const auto found = kRoles->find(type);
  return found == kRoles->end() ? Role::kPane : found->second;
}

// A missing property has a default value that looks real, such as "mixed" for the toggle state. So
// read a pattern's properties only if the pattern is available.
class Cache {
 public:
  explicit Cache(IUIAutomationElement& element) : element_(element) {}

  bool Flag(PROPERTYID id) const {
    Variant value;
    return Get(id, VT_BOOL, value) && value.boolVal != VARIANT_FALSE;
  }
  // For a property whose default is true.
  bool IsFalse(PROPERTYID id) const {
    Variant value;
    return Get(id, VT_BOOL, value) && value.boolVal == VARIANT_FALSE;
  }
  int Integer(PROPERTYID id) const {
    Variant value;
    return Get(id, VT_I4, value) ? value.lVal : 0;
  }
  double Number(PROPERTYID id) const {
    Variant value;
    return Get(id, VT_R8, value) && std::isfinite(value.dblVal) ? value.dblVal : 0;
  }
  std::string Text(PROPERTYID id) const {
    Variant value;
    return Get(id, VT_BSTR, value) ? FromBstr(value.bstrVal) : "";
  }
  template <typename T>
  std::vector<T> Array(PROPERTYID id, VARTYPE type) const {
    Variant value;
    if (!Get(id, VT_ARRAY | type, value) || value.parray == nullptr) return {};
    const auto* items = static_cast<const T*>(value.parray->pvData);
    return {items, items + value.parray->rgsabound[0].cElements};
  }

 private:
  bool Get(PROPERTYID id, int type, Variant& value) const {
    return SUCCEEDED(element_.GetCachedPropertyValueEx(id, FALSE, &value)) && value.vt == type;
  }

  IUIAutomationElement& element_;
};

// `box` holds left, top, width and height. An empty rectangle may have infinite values.
Rect BoundsFrom(const std::vector<double>& box) {
  const auto sane = [](double it) { return std::abs(it) < 1e9; };
  if (box.size() != 4 || !std::all_of(box.begin(), box.end(), sane)) return {};
  const auto whole = [&](size_t i) { return static_cast<int>(std::lround(box[i])); };
  return {whole(0), whole(1), whole(2), whole(3)};
}

void ReadPatterns(const Cache& cache, Properties& facts) {
  ElementState& state = facts.state;
  facts.toggles = cache.Flag(UIA_IsTogglePatternAvailablePropertyId);
  if (facts.toggles) {
    const int toggle = cache.Integer(UIA_ToggleToggleStatePropertyId);
    state.checked = toggle == ToggleState_On;
    state.mixed = toggle == ToggleState_Indeterminate;
  }
  if (cache.Flag(UIA_IsSelectionItemPatternAvailablePropertyId)) {
    // Radio buttons and radio menu items report their checked state as "selected".
    const bool has_dot = state.role == Role::kRadioButton || state.role == Role::kMenuItem;
    (has_dot ? state.checked : state.selected) |= cache.Flag(UIA_SelectionItemIsSelectedPropertyId);
  }
  if (cache.Flag(UIA_IsExpandCollapsePatternAvailablePropertyId)) {
    const int expansion = cache.Integer(UIA_ExpandCollapseExpandCollapseStatePropertyId);
    facts.collapsed = expansion == ExpandCollapseState_Collapsed;
    state.expanded = !facts.collapsed && expansion != ExpandCollapseState_LeafNode;
  }
  if (cache.Flag(UIA_IsRangeValuePatternAvailablePropertyId)) {
    state.value = cache.Number(UIA_RangeValueValuePropertyId);
    state.minimum = cache.Number(UIA_RangeValueMinimumPropertyId);
    state.maximum = cache.Number(UIA_RangeValueMaximumPropertyId);
  }
  facts.has_value = cache.Flag(UIA_IsValuePatternAvailablePropertyId);
  facts.read_only = facts.has_value && cache.Flag(UIA_ValueIsReadOnlyPropertyId);
  facts.has_text = cache.Flag(UIA_IsTextPatternAvailablePropertyId);
  facts.has_selection = cache.Flag(UIA_IsSelectionPatternAvailablePropertyId);
  facts.scrolls = cache.Flag(UIA_IsScrollPatternAvailablePropertyId);
  facts.virtualizes = cache.Flag(UIA_IsItemContainerPatternAvailablePropertyId);
  facts.is_cell = cache.Flag(UIA_IsGridItemPatternAvailablePropertyId);
  if (facts.is_cell) facts.column = cache.Integer(UIA_GridItemColumnPropertyId);
  if (cache.Flag(UIA_IsGridPatternAvailablePropertyId))
    facts.columns = cache.Integer(UIA_GridColumnCountPropertyId);
}

}  // namespace

// A field's value is not cached, because it may be long or a password.
const std::vector<PROPERTYID>& CachedProperties() {
  static const auto* const kProperties =
      new std::vector<PROPERTYID>{UIA_RuntimeIdPropertyId,
                                  UIA_ControlTypePropertyId,
                                  UIA_NativeWindowHandlePropertyId,
                                  UIA_ClassNamePropertyId,
                                  UIA_NamePropertyId,
                                  UIA_AutomationIdPropertyId,
                                  UIA_HelpTextPropertyId,
                                  UIA_BoundingRectanglePropertyId,
                                  UIA_IsEnabledPropertyId,
                                  UIA_HasKeyboardFocusPropertyId,
                                  UIA_IsOffscreenPropertyId,
                                  UIA_IsPasswordPropertyId,
                                  UIA_IsTogglePatternAvailablePropertyId,
                                  UIA_ToggleToggleStatePropertyId,
                                  UIA_IsSelectionItemPatternAvailablePropertyId,
                                  UIA_SelectionItemIsSelectedPropertyId,
                                  UIA_IsExpandCollapsePatternAvailablePropertyId,
                                  UIA_ExpandCollapseExpandCollapseStatePropertyId,
                                  UIA_IsRangeValuePatternAvailablePropertyId,
                                  UIA_RangeValueValuePropertyId,
                                  UIA_RangeValueMinimumPropertyId,
                                  UIA_RangeValueMaximumPropertyId,
                                  UIA_IsValuePatternAvailablePropertyId,
                                  UIA_ValueIsReadOnlyPropertyId,
                                  UIA_IsTextPatternAvailablePropertyId,
                                  UIA_IsSelectionPatternAvailablePropertyId,
                                  UIA_IsScrollPatternAvailablePropertyId,
                                  UIA_IsGridItemPatternAvailablePropertyId,
                                  UIA_IsGridPatternAvailablePropertyId,
                                  UIA_IsItemContainerPatternAvailablePropertyId,
                                  UIA_GridColumnCountPropertyId,
                                  UIA_GridItemColumnPropertyId,
                                  UIA_FrameworkIdPropertyId};
  return *kProperties;
}

std::string CachedRuntimeId(IUIAutomationElement& element) {
  std::string id;
  for (const LONG part : Cache(element).Array<LONG>(UIA_RuntimeIdPropertyId, VT_I4))
    id += Cat(part, ".");
  return id;
}

bool IsCachedControl(IUIAutomationElement& element) {
  return !Cache(element).IsFalse(UIA_IsControlElementPropertyId);
}

std::vector<Com<IUIAutomationElement>> CachedChildren(IUIAutomationElement& element) {
  // Without children there may be no array at all.
  const auto array = ComResult<IUIAutomationElementArray>(
      [&](auto** out) { return element.GetCachedChildren(out); });
  int count = 0;
  if (array != nullptr) array->get_Length(&count);
  std::vector<Com<IUIAutomationElement>> children;
  for (int i = 0; i < count; ++i) {
    if (auto child =
            ComResult<IUIAutomationElement>([&](auto** out) { return array->GetElement(i, out); }))
      children.push_back(std::move(child));
  }
  return children;
}

Properties ReadCache(IUIAutomationElement& element) {
  const Cache cache(element);
  Properties facts;
  facts.runtime_id = CachedRuntimeId(element);
  facts.type = cache.Integer(UIA_ControlTypePropertyId);
  facts.window = static_cast<HWND>(HandleOf(cache.Integer(UIA_NativeWindowHandlePropertyId)));
  facts.class_name = cache.Text(UIA_ClassNamePropertyId);
  facts.offscreen = cache.Flag(UIA_IsOffscreenPropertyId);
  facts.password = cache.Flag(UIA_IsPasswordPropertyId);
  facts.framework = cache.Text(UIA_FrameworkIdPropertyId);
  ElementState& state = facts.state;
  state.role = RoleFor(facts.type);
  state.name = WithoutShortcut(cache.Text(UIA_NamePropertyId), state.role);
  state.id = cache.Text(UIA_AutomationIdPropertyId);
  state.description = cache.Text(UIA_HelpTextPropertyId);
  state.bounds = BoundsFrom(cache.Array<double>(UIA_BoundingRectanglePropertyId, VT_R8));
  state.enabled = cache.Flag(UIA_IsEnabledPropertyId);
  state.focused = cache.Flag(UIA_HasKeyboardFocusPropertyId);
  ReadPatterns(cache, facts);
  // A multi-line text field reports the Document control type.
  if (state.role == Role::kDocument &&
      ((facts.has_value && !facts.read_only) ||
       AsciiLower(facts.class_name).find("edit") != std::string::npos)) {
    state.role = Role::kEdit;
  }
  return facts;
}

}  // namespace panecheck::internal::win32::uia
