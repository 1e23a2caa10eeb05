// A console program for the tests of processes on Windows.
//
//   errand arguments ...      Prints each in brackets.
//   errand variable NAME
//   errand flood              Prints 20 MB.
//   errand cat                Copies its input.
//   errand orphan             Starts a copy of itself that waits, prints its id, and leaves.
//   errand breakaway          The same, but it asks for the copy to be outside its job.
//   errand launcher EVENT     Sets that event, and exits with 0.
//   errand content WINDOW     Puts a window into that frame, as a packaged app does.
//   errand hold               Starts such a copy under panecheck, prints its id, and waits.
//   errand desktop            Takes the desktop's turn, says so, and waits.
//   errand wait

#include <fcntl.h>
#include <io.h>

#include <iostream>

#include "src/backends/win32/desktop_lock.h"
#include "src/base/process.h"
#include "src/base/scratch_folder.h"
#include "src/base/system.h"
#include "src/base/win32/api.h"
#include "tests/apps/win32.h"

int main(int argc, char** argv) {
  namespace internal = panecheck::internal;
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  const std::vector<std::string> words = internal::Utf8Arguments(argc, argv);
  const std::string& errand = words.at(1);
  if (errand == "arguments") {
    for (size_t i = 2; i < words.size(); ++i) std::cout << '[' << words[i] << ']';
  } else if (errand == "variable") {
    std::cout << internal::GetVariable(words.at(2));
  } else if (errand == "flood") {
    for (int megabyte = 0; megabyte < 20; ++megabyte) std::cout << std::string(1'000'000, 'x');
    std::cout << "the end";
  } else if (errand == "cat") {
    std::cout << std::cin.rdbuf();
  } else if (errand == "orphan" || errand == "breakaway") {
    STARTUPINFOW startup = {};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION made = {};
    std::wstring line = L"errand wait";
    const DWORD away = errand == "breakaway" ? CREATE_BREAKAWAY_FROM_JOB : 0;
    if (CreateProcessW(internal::OwnProgram().c_str(), line.data(), nullptr, nullptr, FALSE,
                       DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP | away, nullptr, nullptr,
                       &startup, &made) == 0)
      return 1;
    std::cout << made.dwProcessId << '\n';
  } else if (errand == "launcher") {
    SetEvent(OpenEventA(EVENT_MODIFY_STATE, FALSE, words.at(2).c_str()));
  } else if (errand == "content") {
    app::Register(L"Windows.UI.Core.CoreWindow", DefWindowProcW);
    app::Child(static_cast<HWND>(internal::win32::HandleOf(std::stoi(words.at(2)))),
               L"Windows.UI.Core.CoreWindow", L"", 0, {300, 200, 50, 50});
    for (MSG message = {}; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
  } else if (errand == "hold") {
    internal::ProcessSpec spec;
    spec.command = {internal::OwnProgram().string(), "wait"};
    const auto folder = internal::ScratchFolder::Create();
    const auto child = internal::Process::Start(spec);
    std::cout << GetCurrentProcessId() << '\n'
              << (*child)->pid() << '\n'
              << (*folder)->path().string() << std::endl;
    Sleep(INFINITE);
  } else if (errand == "desktop") {
    const auto turn = internal::win32::LockDesktop();
    std::cout << (turn.ok() ? "my turn" : "failed") << std::endl;
    Sleep(INFINITE);
  } else {
    Sleep(INFINITE);
  }
}
