#include "tests/backends/win32/com_object.h"
// That comes first, since it asks for the C form of interfaces.
#include <initguid.h>
#include <uiautomation.h>

#include <array>
#include <map>
#include <memory>

#include "tests/backends/win32/automation.h"

namespace panecheck::test {
namespace {

StandInAutomation* world = nullptr;
constexpr auto kGone = static_cast<HRESULT>(UIA_E_ELEMENTNOTAVAILABLE);

// A client that has windows of its own must call from the multithreaded apartment.
HRESULT RoundTrip(const Widget& widget) {
  APTTYPE apartment = APTTYPE_CURRENT;
  APTTYPEQUALIFIER qualifier = APTTYPEQUALIFIER_NONE;
  CoGetApartmentType(&apartment, &qualifier);
  if (apartment != APTTYPE_MTA || qualifier != APTTYPEQUALIFIER_NONE)
    world->Complain("called from outside the multithreaded apartment");
  ++world->round_trips;
  return widget.gone ? kGone : world->result;
}

template <typename T>
HRESULT Give(T* out, T value) {
  *out = std::move(value);
  return S_OK;
}

template <typename Number>
void SetArray(VARIANT& out, VARTYPE type, const std::vector<Number>& numbers) {
  out.vt = VT_ARRAY | type;
  out.parray = SafeArrayCreateVector(type, 0, static_cast<ULONG>(numbers.size()));
  std::copy(numbers.begin(), numbers.end(), static_cast<Number*>(out.parray->pvData));
}

// A property of a pattern that the element lacks has its documented default.
HRESULT PropertyOf(const Widget& it, const Widget* live, PROPERTYID id, VARIANT& out) {
  const auto has = [&](int pattern) { return it.patterns.contains(pattern); };
  const std::map<PROPERTYID, bool> flags = {
      {UIA_IsEnabledPropertyId, it.enabled},
      {UIA_HasKeyboardFocusPropertyId, it.focused},
      {UIA_IsOffscreenPropertyId, it.offscreen},
      {UIA_IsPasswordPropertyId, it.password},
      {UIA_SelectionItemIsSelectedPropertyId, has(UIA_SelectionItemPatternId) && it.on},
      {UIA_ValueIsReadOnlyPropertyId, !has(UIA_ValuePatternId)},
      {UIA_IsTogglePatternAvailablePropertyId, has(UIA_TogglePatternId)},
      {UIA_IsSelectionItemPatternAvailablePropertyId, has(UIA_SelectionItemPatternId)},
      {UIA_IsExpandCollapsePatternAvailablePropertyId, has(UIA_ExpandCollapsePatternId)},
      {UIA_IsRangeValuePatternAvailablePropertyId, has(UIA_RangeValuePatternId)},
      {UIA_IsValuePatternAvailablePropertyId, has(UIA_ValuePatternId)},
      {UIA_IsTextPatternAvailablePropertyId, has(UIA_TextPatternId)},
      {UIA_IsSelectionPatternAvailablePropertyId, has(UIA_SelectionPatternId)},
      {UIA_IsScrollPatternAvailablePropertyId, has(UIA_ScrollPatternId)},
      {UIA_IsItemContainerPatternAvailablePropertyId, has(UIA_ItemContainerPatternId)},
      {UIA_IsGridItemPatternAvailablePropertyId, has(UIA_GridItemPatternId)},
      {UIA_IsGridPatternAvailablePropertyId, has(UIA_GridPatternId)}};
  const std::map<PROPERTYID, LONG> integers = {
      {UIA_ControlTypePropertyId, it.type},
      {UIA_NativeWindowHandlePropertyId, HandleToLong(it.window)},
      {UIA_ToggleToggleStatePropertyId,
       has(UIA_TogglePatternId) ? int{it.on} : int{ToggleState_Indeterminate}},
      {UIA_ExpandCollapseExpandCollapseStatePropertyId,
       has(UIA_ExpandCollapsePatternId) ? int{it.on} : int{ExpandCollapseState_LeafNode}},
      {UIA_GridItemColumnPropertyId, it.column},
      {UIA_GridColumnCountPropertyId, it.columns}};
  const std::map<PROPERTYID, double> numbers = {{UIA_RangeValueValuePropertyId, it.number},
                                                {UIA_RangeValueMinimumPropertyId, 0},
                                                {UIA_RangeValueMaximumPropertyId, 100}};
  const std::map<PROPERTYID, std::wstring> texts = {{UIA_NamePropertyId, it.name},
                                                    {UIA_AutomationIdPropertyId, it.id},
                                                    {UIA_ClassNamePropertyId, L""},
                                                    {UIA_FrameworkIdPropertyId, it.framework},
                                                    {UIA_HelpTextPropertyId, L""}};
  const RECT& box = it.box;
  if (flags.contains(id))
    return out.vt = VT_BOOL, Give(&out.boolVal, flags.at(id) ? VARIANT_TRUE : VARIANT_FALSE);
  if (integers.contains(id)) return out.vt = VT_I4, Give(&out.lVal, integers.at(id));
  if (numbers.contains(id)) return out.vt = VT_R8, Give(&out.dblVal, numbers.at(id));
  if (texts.contains(id))
    return out.vt = VT_BSTR, Give(&out.bstrVal, SysAllocString(texts.at(id).c_str()));
  if (id == UIA_RuntimeIdPropertyId) return SetArray<LONG>(out, VT_I4, {42, PtrToLong(live)}), S_OK;
  if (id != UIA_BoundingRectanglePropertyId) return E_INVALIDARG;
  SetArray<double>(
      out, VT_R8,
      {1.0 * box.left, 1.0 * box.top, 1.0 * box.right - box.left, 1.0 * box.bottom - box.top});
  return S_OK;
}

struct Wishes {
  std::set<PROPERTYID> properties;
  TreeScope scope = TreeScope_Element;
};

struct Request : ComObject<Request, IUIAutomationCacheRequest> {
  static bool Is(const IID& id) { return id == IID_IUIAutomationCacheRequest; }
  static void Bind(IUIAutomationCacheRequestVtbl& table) {
    table.put_TreeFilter = [](auto*, IUIAutomationCondition*) -> HRESULT { return S_OK; };
    table.AddProperty = [](auto* self, PROPERTYID id) -> HRESULT {
      return Of(self).wishes.properties.insert(id), S_OK;
    };
    table.put_TreeScope = [](auto* self, TreeScope scope) {
      return Give(&Of(self).wishes.scope, scope);
    };
  }

  Wishes wishes;
};

// An element as it was when the request was made.
struct Snapshot {
  Snapshot(Widget& widget, std::shared_ptr<const Wishes> its, bool top = true)
      : live(&widget), wishes(std::move(its)) {
    std::list<Widget> below;
    below.swap(widget.children);
    copy = widget;
    below.swap(widget.children);
    ++world->fetched;
    has_children = (wishes->scope & (top ? TreeScope_Children : TreeScope_Descendants)) != 0;
    for (Widget& child : widget.children) {
      if (has_children && !child.gone && !child.virtualized)
        children.emplace_back(child, wishes, false);
    }
  }

  bool has_children = false;
  Widget* live;
  Widget copy;
  std::shared_ptr<const Wishes> wishes;
  std::vector<Snapshot> children;
};

IUIAutomationElement* NewElement(const Snapshot& snapshot);

HRESULT BuildCache(Widget& widget, IUIAutomationCacheRequest* request, IUIAutomationElement** out) {
  const HRESULT result = RoundTrip(widget);
  *out = FAILED(result)
             ? nullptr
             : NewElement({widget, std::make_shared<Wishes>(Request::Of(request).wishes)});
  return result;
}

struct Array : ComObject<Array, IUIAutomationElementArray> {
  explicit Array(std::vector<Snapshot> its) : items(std::move(its)) {}
  static bool Is(const IID& id) { return id == IID_IUIAutomationElementArray; }
  static void Bind(IUIAutomationElementArrayVtbl& table) {
    table.get_Length = [](auto* self, int* out) {
      return Give(out, static_cast<int>(Of(self).items.size()));
    };
    table.GetElement = [](auto* self, int index, IUIAutomationElement** out) {
      return Give(out, NewElement(Of(self).items.at(static_cast<size_t>(index))));
    };
  }

  std::vector<Snapshot> items;
};

template <typename Table>
void BindPattern(Table& table);

template <typename Interface>
struct Pattern : ComObject<Pattern<Interface>, Interface> {
  explicit Pattern(Widget& its) : widget(its) {}
  static bool Is(const IID& /*id*/) { return false; }
  static void Bind(auto& table) { BindPattern(table); }

  Widget& widget;
};

template <typename Interface>
Widget& Behind(Interface* pattern) {
  Widget& widget = Pattern<Interface>::Of(pattern).widget;
  RoundTrip(widget);
  return widget;
}

HRESULT GiveValue(const Widget& widget, BSTR* out) {
  if (widget.password) world->Complain("a password was read");
  if (widget.window == nullptr || !widget.value.empty())
    return Give(out, SysAllocString(widget.value.c_str()));
  std::array<wchar_t, 1000> text = {};
  SendMessageW(widget.window, WM_GETTEXT, text.size(), reinterpret_cast<LPARAM>(text.data()));
  return Give(out, SysAllocString(text.data()));
}

template <>
void BindPattern(IUIAutomationInvokePatternVtbl& table) {
  table.Invoke = [](auto* self) { return Behind(self).act(); };
}

template <>
void BindPattern(IUIAutomationScrollItemPatternVtbl& table) {
  table.ScrollIntoView = [](auto* self) { return Behind(self).act(); };
}

template <>
void BindPattern(IUIAutomationScrollPatternVtbl& table) {
  table.Scroll = [](auto* self, ScrollAmount across, ScrollAmount down) -> HRESULT {
    if (across != ScrollAmount_NoAmount) return static_cast<HRESULT>(UIA_E_INVALIDOPERATION);
    return Behind(self).scroll(down), S_OK;
  };
}

// Without a match it succeeds with null.
template <>
void BindPattern(IUIAutomationItemContainerPatternVtbl& table) {
  table.FindItemByProperty = [](auto* self, IUIAutomationElement* after, PROPERTYID id,
                                VARIANT wanted, IUIAutomationElement** out) -> HRESULT {
    if (after != nullptr || id != UIA_NamePropertyId || wanted.vt != VT_BSTR) return E_INVALIDARG;
    for (Widget& child : Behind(self).children) {
      if (child.name == wanted.bstrVal)
        return Give(out, NewElement({child, std::make_shared<Wishes>()}));
    }
    return Give<IUIAutomationElement*>(out, nullptr);
  };
}

template <>
void BindPattern(IUIAutomationVirtualizedItemPatternVtbl& table) {
  table.Realize = [](auto* self) { return Give(&Behind(self).virtualized, false); };
}

template <>
void BindPattern(IUIAutomationTogglePatternVtbl& table) {
  table.Toggle = [](auto* self) { return Give(&Behind(self).on, !Behind(self).on); };
}

template <>
void BindPattern(IUIAutomationSelectionItemPatternVtbl& table) {
  table.Select = [](auto* self) { return Give(&Behind(self).on, true); };
}

template <>
void BindPattern(IUIAutomationSelectionPatternVtbl& table) {
  table.GetCurrentSelection = [](auto* self, IUIAutomationElementArray** out) {
    std::vector<Snapshot> selected;
    for (Widget& child : Behind(self).children) {
      if (child.on) selected.emplace_back(child, std::make_shared<Wishes>());
    }
    return Give(out, (new Array(selected))->get());
  };
}

template <>
void BindPattern(IUIAutomationExpandCollapsePatternVtbl& table) {
  table.Expand = [](auto* self) { return Give(&Behind(self).on, true); };
  table.Collapse = [](auto* self) { return Give(&Behind(self).on, false); };
  table.get_CurrentExpandCollapseState = [](auto* self, ExpandCollapseState* out) {
    return Give(out,
                Behind(self).on ? ExpandCollapseState_Expanded : ExpandCollapseState_Collapsed);
  };
}

template <>
void BindPattern(IUIAutomationValuePatternVtbl& table) {
  table.get_CurrentValue = [](auto* self, BSTR* out) { return GiveValue(Behind(self), out); };
  table.SetValue = [](auto* self, BSTR text) {
    return Give(&Behind(self).value, std::wstring(text, SysStringLen(text)));
  };
}

template <>
void BindPattern(IUIAutomationRangeValuePatternVtbl& table) {
  table.SetValue = [](auto* self, double value) { return Give(&Behind(self).number, value); };
}

template <>
void BindPattern(IUIAutomationTextRangeVtbl& table) {
  table.GetText = [](auto* self, int /*most*/, BSTR* out) { return GiveValue(Behind(self), out); };
}

template <>
void BindPattern(IUIAutomationTextPatternVtbl& table) {
  table.get_DocumentRange = [](auto* self, IUIAutomationTextRange** out) {
    return Give(out, (new Pattern<IUIAutomationTextRange>(Behind(self)))->get());
  };
}

template <typename Interface>
void* NewPattern(Widget& widget) {
  return (new Pattern<Interface>(widget))->get();
}

// A pattern that the element lacks is no error, but null.
HRESULT PatternOf(Widget& widget, PATTERNID pattern, const IID& id, void** out) {
#define ROW(name)                                                                \
  {                                                                              \
    UIA_##name##PatternId, {                                                     \
      IID_IUIAutomation##name##Pattern, NewPattern<IUIAutomation##name##Pattern> \
    }                                                                            \
  }
  const std::map<PATTERNID, std::pair<IID, void* (*)(Widget&)>> makers = {
      ROW(Invoke),        ROW(ScrollItem), ROW(Scroll),         ROW(Toggle),
      ROW(SelectionItem), ROW(Selection),  ROW(ExpandCollapse), ROW(Value),
      ROW(RangeValue),    ROW(Text),       ROW(ItemContainer),  ROW(VirtualizedItem)};
#undef ROW
  *out = nullptr;
  const HRESULT result = RoundTrip(widget);
  // A placeholder has this one pattern, and no other.
  const bool realizes = pattern == UIA_VirtualizedItemPatternId;
  if (widget.virtualized && !realizes) return kGone;
  if (FAILED(result) || !(realizes ? widget.virtualized : widget.patterns.contains(pattern)))
    return result;
  if (makers.at(pattern).first != id)
    return world->Complain("a pattern was asked for as another"), E_NOINTERFACE;
  return Give(out, makers.at(pattern).second(widget));
}

struct Element : ComObject<Element, IUIAutomationElement> {
  explicit Element(Snapshot its) : snapshot(std::move(its)) {}
  static bool Is(const IID& id) { return id == IID_IUIAutomationElement; }
  static Widget& Live(IUIAutomationElement* self) { return *Of(self).snapshot.live; }

  static void Bind(IUIAutomationElementVtbl& table) {
    table.GetCachedPropertyValueEx = [](auto* self, PROPERTYID id, BOOL no_default,
                                        VARIANT* out) -> HRESULT {
      if (no_default != 0) return world->Complain("a default was refused"), E_NOTIMPL;
      const Snapshot& it = Of(self).snapshot;
      if (it.wishes->properties.contains(id)) return PropertyOf(it.copy, it.live, id, *out);
      return world->Complain("property " + std::to_string(id) + " is not cached"), E_INVALIDARG;
    };
    table.GetCachedChildren = [](auto* self, IUIAutomationElementArray** out) -> HRESULT {
      const Snapshot& it = Of(self).snapshot;
      if (!it.has_children) return world->Complain("children are not cached"), E_INVALIDARG;
      return Give(out, it.children.empty() ? nullptr : (new Array(it.children))->get());
    };
    table.BuildUpdatedCache = [](auto* self, auto* request, auto** out) {
      return BuildCache(Live(self), request, out);
    };
    table.GetCurrentPatternAs = [](auto* self, PATTERNID pattern, const IID& id, void** out) {
      return PatternOf(Live(self), pattern, id, out);
    };
    table.SetFocus = [](auto* self) {
      return RoundTrip(Live(self)), Give(&Live(self).focused, true);
    };
    table.get_CurrentName = [](auto* self, BSTR* out) {
      return RoundTrip(Live(self)), Give(out, SysAllocString(Live(self).name.c_str()));
    };
    table.get_CurrentBoundingRectangle = [](auto* self, RECT* out) {
      return RoundTrip(Live(self)), Give(out, Live(self).box);
    };
  }

  Snapshot snapshot;
};

IUIAutomationElement* NewElement(const Snapshot& snapshot) {
  return (new Element(snapshot))->get();
}

Widget& WidgetAt(Widget& widget, POINT point) {
  for (auto child = widget.children.rbegin(); child != widget.children.rend(); ++child) {
    if (!child->gone && !child->offscreen && PtInRect(&child->box, point) != 0)
      return WidgetAt(*child, point);
  }
  return widget;
}

Widget* NextOf(Widget& top, const Widget* wanted) {
  for (auto child = top.children.begin(); child != top.children.end(); ++child) {
    if (&*child == wanted) return ++child == top.children.end() ? nullptr : &*child;
    if (Widget* next = NextOf(*child, wanted)) return next;
  }
  return nullptr;
}

// Where there is no such element, it succeeds with null.
struct Walker : ComObject<Walker, IUIAutomationTreeWalker> {
  static bool Is(const IID& id) { return id == IID_IUIAutomationTreeWalker; }
  static void Bind(IUIAutomationTreeWalkerVtbl& table) {
    table.GetFirstChildElementBuildCache = [](auto*, auto* parent, auto* request, auto** out) {
      std::list<Widget>& children = Element::Live(parent).children;
      return children.empty() ? Give<IUIAutomationElement*>(out, nullptr)
                              : BuildCache(children.front(), request, out);
    };
    table.GetNextSiblingElementBuildCache = [](auto*, auto* before, auto* request, auto** out) {
      Widget* next = NextOf(world->root, &Element::Live(before));
      return next == nullptr ? Give<IUIAutomationElement*>(out, nullptr)
                             : BuildCache(*next, request, out);
    };
  }
};

struct Condition : ComObject<Condition, IUIAutomationCondition> {
  static bool Is(const IID& id) { return id == IID_IUIAutomationCondition; }
  static void Bind(IUIAutomationConditionVtbl& /*table*/) {}
};

struct Automation : ComObject<Automation, IUIAutomation2> {
  static bool Is(const IID& id) { return id == IID_IUIAutomation || id == IID_IUIAutomation2; }
  static void Bind(IUIAutomation2Vtbl& table) {
    table.CreateCacheRequest = [](auto*, IUIAutomationCacheRequest** out) {
      return Give(out, (new Request)->get());
    };
    table.ElementFromHandle = [](auto*, UIA_HWND, IUIAutomationElement** out) {
      const HRESULT result = RoundTrip(world->root);
      *out = FAILED(result) ? nullptr : NewElement({world->root, std::make_shared<Wishes>()});
      return result;
    };
    table.ElementFromPointBuildCache = [](auto*, POINT point, auto* request, auto** out) {
      return BuildCache(WidgetAt(world->root, point), request, out);
    };
    table.CreateTrueCondition = [](auto*, IUIAutomationCondition** out) {
      return Give(out, (new Condition)->get());
    };
    table.CreateTreeWalker = [](auto*, IUIAutomationCondition*, IUIAutomationTreeWalker** out) {
      return Give(out, (new Walker)->get());
    };
    table.put_AutoSetFocus = [](auto*, BOOL) -> HRESULT { return S_OK; };
    table.put_ConnectionTimeout = [](auto*, DWORD time) -> HRESULT {
      return world->connection_timeout = time, S_OK;
    };
    table.put_TransactionTimeout = [](auto*, DWORD time) -> HRESULT {
      return world->transaction_timeout = time, S_OK;
    };
  }
};

struct Factory : ComObject<Factory, IClassFactory> {
  static bool Is(const IID& id) { return id == IID_IClassFactory; }
  static void Bind(IClassFactoryVtbl& table) {
    table.CreateInstance = [](auto*, IUnknown*, const IID& id, void** out) -> HRESULT {
      return Automation::Is(id) ? Give<void*>(out, (new Automation)->get()) : E_NOINTERFACE;
    };
  }
};

}  // namespace

// A class that is registered in an apartment hides the system's from that apartment.
StandInAutomation::StandInAutomation() {
  static auto* const kFactory = reinterpret_cast<IUnknown*>((new Factory)->get());
  world = this;
  CoInitializeEx(nullptr, COINIT_MULTITHREADED);
  CoRegisterClassObject(CLSID_CUIAutomation8, kFactory, CLSCTX_INPROC_SERVER, REGCLS_MULTIPLEUSE,
                        &cookie_);
}

StandInAutomation::~StandInAutomation() {
  CoRevokeClassObject(cookie_);
  CoUninitialize();
}

void StandInAutomation::Complain(const std::string& text) {
  const std::lock_guard lock(mutex_);
  complaints_.push_back(text);
}

std::vector<std::string> StandInAutomation::ErrorList() {
  if (unimplemented_com_calls.exchange(0) > 0)
    Complain("a method was called that the stand-in lacks");
  const std::lock_guard lock(mutex_);
  return complaints_;
}

int StandInAutomation::Held() { return living_com_objects - 1; }  // The factory stays.

}  // namespace panecheck::test
