// A window without controls that describes its content to UI Automation, as WPF and Qt do.
//
//   provider_win32 ROWS

#include "tests/apps/win32.h"
// These need windows.h first.
#include <objbase.h>
#include <uiautomation.h>

#include <memory>
#include <vector>

namespace {

HWND window = nullptr;

// Debian's MinGW-w64 has no import library for it.
template <typename Function>
Function* FromSystem(const char* name) {
  const FARPROC found = GetProcAddress(LoadLibraryW(L"uiautomationcore.dll"), name);
  return reinterpret_cast<Function*>(reinterpret_cast<void (*)()>(found));
}

// Elements live as long as the program, so references are not counted.
struct Element final : IRawElementProviderSimple,
                       IRawElementProviderFragment,
                       IRawElementProviderFragmentRoot {
  Element& Add(LONG its_type, std::wstring its_name) {
    static LONG count = 0;
    Element& child = *children.emplace_back(std::make_unique<Element>());
    child.type = its_type;
    child.name = std::move(its_name);
    child.parent = this;
    child.index = children.size() - 1;
    child.number = ++count;
    return child;
  }

  // Each element takes one line of the window, in the order in which they were added.
  RECT Box() const { return {10, 20 * number - 10, 110, 20 * number + 10}; }
  Element* Child(size_t at) const { return at < children.size() ? children[at].get() : nullptr; }
  Element* Root() { return parent == nullptr ? this : parent->Root(); }

  ULONG WINAPI AddRef() override { return 2; }
  ULONG WINAPI Release() override { return 1; }
  HRESULT WINAPI QueryInterface(const IID& wanted, void** out) override {
    *out = nullptr;
    if (wanted == __uuidof(IUnknown) || wanted == __uuidof(IRawElementProviderSimple))
      *out = static_cast<IRawElementProviderSimple*>(this);
    if (wanted == __uuidof(IRawElementProviderFragment))
      *out = static_cast<IRawElementProviderFragment*>(this);
    if (wanted == __uuidof(IRawElementProviderFragmentRoot) && parent == nullptr)
      *out = static_cast<IRawElementProviderFragmentRoot*>(this);
    return *out == nullptr ? E_NOINTERFACE : S_OK;
  }

  HRESULT WINAPI get_ProviderOptions(ProviderOptions* out) override {
    return *out = ProviderOptions_ServerSideProvider, S_OK;
  }
  HRESULT WINAPI GetPatternProvider(PATTERNID /*id*/, IUnknown** out) override {
    return *out = nullptr, S_OK;
  }
  HRESULT WINAPI GetPropertyValue(PROPERTYID property, VARIANT* out) override {
    const auto flag = [&](bool on) { out->vt = VT_BOOL, out->boolVal = on ? -1 : 0; };
    const auto text = [&](const std::wstring& it) {
      out->vt = VT_BSTR, out->bstrVal = SysAllocString(it.c_str());
    };
    out->vt = VT_EMPTY;
    if (property == UIA_ControlTypePropertyId) out->vt = VT_I4, out->lVal = type;
    if (property == UIA_NamePropertyId) text(name);
    if (property == UIA_AutomationIdPropertyId) text(id);
    if (property == UIA_IsEnabledPropertyId) flag(name != L"Locked");
    if (property == UIA_IsOffscreenPropertyId) flag(name == L"Offscreen");
    if (property == UIA_IsControlElementPropertyId) flag(name != L"Decoration");
    if (property == UIA_HasKeyboardFocusPropertyId) flag(name == L"Clicked");
    return S_OK;
  }
  HRESULT WINAPI get_HostRawElementProvider(IRawElementProviderSimple** out) override {
    using Function = HRESULT WINAPI(HWND, IRawElementProviderSimple**);
    *out = nullptr;
    return parent != nullptr ? S_OK : FromSystem<Function>("UiaHostProviderFromHwnd")(window, out);
  }

  HRESULT WINAPI Navigate(NavigateDirection way, IRawElementProviderFragment** out) override {
    *out = nullptr;
    if (way == NavigateDirection_FirstChild) *out = Child(0);
    if (way == NavigateDirection_LastChild) *out = Child(children.size() - 1);
    if (parent == nullptr) return S_OK;
    if (way == NavigateDirection_Parent) *out = parent;
    if (way == NavigateDirection_NextSibling) *out = parent->Child(index + 1);
    if (way == NavigateDirection_PreviousSibling) *out = parent->Child(index - 1);
    return S_OK;
  }
  HRESULT WINAPI GetRuntimeId(SAFEARRAY** out) override {
    constexpr LONG kAppendToWindow = 3;
    *out = parent == nullptr ? nullptr : SafeArrayCreateVector(VT_I4, 0, 2);
    if (*out == nullptr) return S_OK;
    static_cast<LONG*>((*out)->pvData)[0] = kAppendToWindow;
    static_cast<LONG*>((*out)->pvData)[1] = number;
    return S_OK;
  }
  HRESULT WINAPI get_BoundingRectangle(UiaRect* out) override {
    POINT corner = {Box().left, Box().top};
    ClientToScreen(window, &corner);
    *out = parent == nullptr ? UiaRect{} : UiaRect{1.0 * corner.x, 1.0 * corner.y, 100, 20};
    return S_OK;
  }
  HRESULT WINAPI GetEmbeddedFragmentRoots(SAFEARRAY** out) override { return *out = nullptr, S_OK; }
  HRESULT WINAPI SetFocus() override { return S_OK; }
  HRESULT WINAPI get_FragmentRoot(IRawElementProviderFragmentRoot** out) override {
    return *out = Root(), S_OK;
  }
  HRESULT WINAPI ElementProviderFromPoint(double /*x*/, double /*y*/,
                                          IRawElementProviderFragment** out) override {
    return *out = nullptr, S_OK;
  }
  HRESULT WINAPI GetFocus(IRawElementProviderFragment** out) override {
    return *out = nullptr, S_OK;
  }

  LONG type = UIA_WindowControlTypeId;
  std::wstring name;
  std::wstring id;
  Element* parent = nullptr;
  size_t index = 0;
  LONG number = 0;
  std::vector<std::unique_ptr<Element>> children;
};

Element* root = nullptr;
Element* go = nullptr;

LRESULT CALLBACK OnWindow(HWND self, UINT message, WPARAM first, LPARAM second) {
  constexpr LONG kRootObject = -25;
  using Function = LRESULT WINAPI(HWND, WPARAM, LPARAM, IRawElementProviderSimple*);
  if (message == WM_GETOBJECT && static_cast<LONG>(second) == kRootObject)
    return FromSystem<Function>("UiaReturnRawElementProvider")(self, first, second, root);
  const RECT box = go->Box();
  if (message == WM_LBUTTONUP && PtInRect(&box, {LOWORD(second), HIWORD(second)}) != 0)
    go->name = L"Clicked";
  if (message == WM_DESTROY) PostQuitMessage(0);
  return DefWindowProcW(self, message, first, second);
}

}  // namespace

int main(int /*argc*/, char** argv) {
  CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
  root = new Element;
  Element& tools = root->Add(UIA_GroupControlTypeId, L"Tools");
  go = &tools.Add(UIA_ButtonControlTypeId, L"Grüße");
  go->id = L"go";
  tools.Add(UIA_ButtonControlTypeId, L"Locked");
  tools.Add(UIA_ButtonControlTypeId, L"Offscreen");
  tools.Add(UIA_PaneControlTypeId, L"Decoration")
      .Add(UIA_MenuItemControlTypeId, L"Save As...\tCtrl+Shift+S");
  Element& list = root->Add(UIA_ListControlTypeId, L"Rows");
  for (int row = 0; row < std::stoi(argv[1]); ++row)
    list.Add(UIA_ListItemControlTypeId, L"Row " + std::to_wstring(row));
  app::Register(L"Provider", OnWindow);
  window = app::MainWindow(L"Provider", L"Provider", WS_OVERLAPPEDWINDOW, {400, 300});
  ShowWindow(window, SW_SHOW);
  for (MSG message = {}; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
}
