// A console program for the tests of processes on Windows.
//
//   actor_win32 arguments ...      Prints each in brackets.
//   actor_win32 variable NAME
//   actor_win32 flood              Prints 20 MB.
//   actor_win32 cat                Copies its input.
//   actor_win32 orphan             Starts a copy of itself that waits, prints its id, and leaves.
//   actor_win32 breakaway          The same, but it asks for the copy to be outside its job.
//   actor_win32 launcher EVENT     Sets that event, and exits with 0.
//   actor_win32 content WINDOW     Puts a window into that frame, as a packaged app does.
//   actor_win32 hold               Starts such a copy under panecheck, prints its id, and waits.
//   actor_win32 desktop            Takes the desktop's turn, says so, and waits.
//   actor_win32 wait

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
  const std::string& command = words.at(1);
  if (command == "arguments") {
    for (size_t i = 2; i < words.size(); ++i) std::cout << '[' << words[i] << ']';
  } else if (command == "variable") {
    std::cout << internal::GetVariable(words.at(2));
  } else if (command == "flood") {
    for (int megabyte = 0; megabyte < 20; ++megabyte) std::cout << std::string(1'000'000, 'x');
    std::cout << "the end";
  } else if (command == "cat") {
    std::cout << std::cin.rdbuf();
  } else if (command == "orphan" || command == "breakaway") {
    STARTUPINFOW startup = {};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION made = {};
    std::wstring line = L"actor_win32 wait";
    const DWORD away = command == "breakaway" ? CREATE_BREAKAWAY_FROM_JOB : 0;
    if (CreateProcessW(internal::OwnProgram().c_str(), line.data(), nullptr, nullptr, FALSE,
                       DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP | away, nullptr, nullptr,
                       &startup, &made) == 0)
      return 1;
    std::cout << made.dwProcessId << '\n';
  } else if (command == "launcher") {
    SetEvent(OpenEventA(EVENT_MODIFY_STATE, FALSE, words.at(2).c_str()));
  } else if (command == "content") {
    app::Register(L"Windows.UI.Core.CoreWindow", DefWindowProcW);
    app::Child(static_cast<HWND>(internal::win32::HandleOf(std::stoi(words.at(2)))),
               L"Windows.UI.Core.CoreWindow", L"", 0, {300, 200, 50, 50});
    for (MSG message = {}; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
  } else if (command == "hold") {
    internal::ProcessSpec spec;
    spec.command = {internal::OwnProgram().string(), "wait"};
    const auto folder = internal::ScratchFolder::Create();
    const auto child = internal::Process::Start(spec);
    std::cout << GetCurrentProcessId() << '\n'
              << (*child)->pid() << '\n'
              << (*folder)->path().string() << '\n'
              << std::flush;
    Sleep(INFINITE);
  } else if (command == "desktop") {
    const auto turn = internal::win32::LockDesktop();
    std::cout << (turn.ok() ? "my turn" : "failed") << '\n' << std::flush;
    Sleep(INFINITE);
  } else {
    Sleep(INFINITE);
  }
}
