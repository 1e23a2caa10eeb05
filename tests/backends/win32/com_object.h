// A COM object that implements only the methods that a test cares for. With interfaces in their C
// form, the table of methods is a plain structure.

#ifndef PANECHECK_TESTS_BACKENDS_WIN32_COM_OBJECT_H_
#define PANECHECK_TESTS_BACKENDS_WIN32_COM_OBJECT_H_

#define CINTERFACE
#include <objbase.h>
#include <oleauto.h>

#include <algorithm>
#include <atomic>
#include <type_traits>

namespace panecheck::test {

inline std::atomic<int> living_com_objects = 0;
inline std::atomic<int> unimplemented_com_calls = 0;

// `Self` has `static void Bind(Table&)`, and `static bool Is(const IID&)` for all but IUnknown.
template <typename Self, typename Interface>
class ComObject {
  friend Self;
  ComObject() { ++living_com_objects; }

 public:
  ComObject(const ComObject&) = delete;  // NOLINT(bugprone-crtp-constructor-accessibility)
  ComObject& operator=(const ComObject&) = delete;
  ~ComObject() { --living_com_objects; }

  Interface* get() { return &face_.face; }
  static Self& Of(Interface* face) {
    return static_cast<Self&>(*reinterpret_cast<Face*>(face)->object);
  }

 private:
  using Table = std::remove_const_t<std::remove_pointer_t<decltype(Interface::lpVtbl)>>;
  struct Face {
    Interface face;
    ComObject* object;
  };

  static Table MakeTable() {
    // On 64-bit Windows the caller removes the arguments, so one function fits every method.
    using Method = HRESULT (*)();
    Table table = {};
    std::fill_n(
        reinterpret_cast<Method*>(&table), sizeof table / sizeof(Method),
        +[] { return ++unimplemented_com_calls, E_NOTIMPL; });
    table.AddRef = [](Interface* face) -> ULONG { return ++Of(face).references_; };
    table.Release = [](Interface* face) -> ULONG {
      const ULONG left = --Of(face).references_;
      if (left == 0) delete &Of(face);
      return left;
    };
    table.QueryInterface = [](Interface* face, const IID& id, void** out) -> HRESULT {
      *out = id == IID_IUnknown || Self::Is(id) ? face : nullptr;
      return *out == nullptr ? E_NOINTERFACE : (++Of(face).references_, S_OK);
    };
    Self::Bind(table);
    return table;
  }

  static Table* TheTable() {
    static Table table = MakeTable();
    return &table;
  }

  Face face_ = {{TheTable()}, this};
  std::atomic<ULONG> references_ = 1;
};

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_BACKENDS_WIN32_COM_OBJECT_H_
