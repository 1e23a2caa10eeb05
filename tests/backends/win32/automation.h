// A stand-in for UI Automation, of which Wine has only a part. While it lives, CoCreateInstance
// gives it out. It keeps to what Microsoft documents, and notes each call that does not.

#ifndef PANECHECK_TESTS_BACKENDS_WIN32_AUTOMATION_H_
#define PANECHECK_TESTS_BACKENDS_WIN32_AUTOMATION_H_

#include <windows.h>

#include <atomic>
#include <functional>
#include <list>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace panecheck::test {

struct Widget {
  int type = 0;  // A UIA_*ControlTypeId.
  std::wstring name = {};
  std::set<int> patterns = {};
  RECT box = {};
  std::wstring id = {};
  std::wstring value = {};  // Also its text.
  double number = 0;
  int columns = 0;
  int column = 0;
  std::wstring framework = L"Win32";
  bool on = false;  // Toggled, selected or expanded.
  bool enabled = true;
  bool focused = false;
  bool offscreen = false;
  bool password = false;
  bool gone = false;
  bool virtualized = false;  // It is in no list of children until it is realized.
  HWND window = nullptr;     // Its text is the value, until one is set through the pattern.
  std::function<HRESULT()> act = nullptr;  // For Invoke and ScrollIntoView.
  std::function<void(int amount)> scroll = nullptr;
  std::list<Widget> children = {};

  Widget& Add(Widget child) { return children.emplace_back(std::move(child)); }
};

class StandInAutomation {
 public:
  StandInAutomation();
  ~StandInAutomation();

  Widget root;                       // Of any window.
  HRESULT result = S_OK;             // Of every call that would go to the program.
  std::atomic<int> fetched = 0;      // Elements that such calls have brought.
  std::atomic<int> round_trips = 0;  // Calls that would go to the program.
  std::atomic<DWORD> connection_timeout = 0;
  std::atomic<DWORD> transaction_timeout = 0;

  void Complain(const std::string& text);
  std::vector<std::string> ErrorList();
  // How many of its objects a client still holds.
  static int Held();

 private:
  DWORD cookie_ = 0;
  std::mutex mutex_;
  std::vector<std::string> complaints_;
};

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_BACKENDS_WIN32_AUTOMATION_H_
