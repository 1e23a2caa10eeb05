#include "tests/backends/win32/com_object.h"
// That comes first, since it asks for the C form of interfaces.
#include <oleacc.h>

#include "tests/apps/square_accessible.h"

namespace app {
namespace {

// MinGW's import library has no usable IID_IAccessible.
constexpr IID kAccessibleId = {
    0x618736e0, 0x3c3d, 0x11cf, {0x81, 0x0c, 0, 0xaa, 0, 0x38, 0x9b, 0x71}};

struct Square : panecheck::test::ComObject<Square, IAccessible> {
  static void Bind(IAccessibleVtbl& table) {
    table.get_accChildCount = [](auto*, LONG* count) -> HRESULT { return *count = 2, S_OK; };
    table.get_accChild = [](auto*, VARIANT, IDispatch** child) -> HRESULT {
      return *child = nullptr, S_FALSE;
    };
    table.get_accName = [](auto*, VARIANT child, BSTR* name) -> HRESULT {
      *name = SysAllocString(child.lVal == 0 ? L"Drawing" : child.lVal == 1 ? L"Square" : L"Note");
      return S_OK;
    };
    table.get_accRole = [](auto*, VARIANT child, VARIANT* role) -> HRESULT {
      role->vt = VT_I4;
      role->lVal = child.lVal == 0   ? ROLE_SYSTEM_GROUPING
                   : child.lVal == 1 ? ROLE_SYSTEM_PUSHBUTTON
                                     : ROLE_SYSTEM_SLIDER;
      return S_OK;
    };
    table.get_accState = [](auto*, VARIANT, VARIANT* state) -> HRESULT {
      return state->vt = VT_I4, state->lVal = 0, S_OK;
    };
    table.get_accValue = [](auto* self, VARIANT, BSTR* value) -> HRESULT {
      return *value = SysAllocString(Of(self).note.c_str()), S_OK;
    };
    table.put_accValue = [](auto* self, VARIANT, BSTR value) -> HRESULT {
      return Of(self).note = value, S_OK;
    };
    table.accLocation = [](auto* self, LONG* x, LONG* y, LONG* width, LONG* height,
                           VARIANT child) -> HRESULT {
      RECT box = {};
      GetWindowRect(Of(self).canvas, &box);
      *x = box.left + (child.lVal == 0 ? 0 : child.lVal * 40 - 30);
      *y = box.top + (child.lVal == 0 ? 0 : 10);
      *width = child.lVal == 0 ? box.right - box.left : 20;
      *height = child.lVal == 0 ? box.bottom - box.top : 20;
      return S_OK;
    };
    table.accDoDefaultAction = [](auto* self, VARIANT child) -> HRESULT {
      return Of(self).print("invoked " + std::to_string(child.lVal)), S_OK;
    };
  }

  static bool Is(const IID& id) { return id == kAccessibleId || id == IID_IDispatch; }

  HWND canvas = nullptr;
  void (*print)(const std::string&) = nullptr;
  std::wstring note = L"1";
};

}  // namespace

LRESULT DescribeSquare(HWND canvas, WPARAM flags, void (*print)(const std::string&)) {
  static auto* const kSquare = new Square;
  kSquare->canvas = canvas;
  kSquare->print = print;
  return LresultFromObject(kAccessibleId, flags, reinterpret_cast<IUnknown*>(kSquare->get()));
}

}  // namespace app
