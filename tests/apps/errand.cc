// A console program for the tests of processes on Windows.
//
//   errand arguments ...      Prints each in brackets.
//   errand variable NAME
//   errand flood              Prints 20 MB.
//   errand cat                Copies its input.
//   errand orphan             Starts a copy of itself that waits, prints its id, and leaves.
//   errand hold               Starts such a copy under panecheck, prints its id, and waits.
//   errand desktop            Takes the desktop's turn, says so, and waits.
//   errand wait

#include <fcntl.h>
#include <io.h>

#include <iostream>

#include "src/base/process.h"
#include "src/base/scratch_folder.h"
#include "src/base/system.h"
#include "src/base/win32/api.h"
#include "src/desktop/win32/turn.h"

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
  } else if (errand == "orphan") {
    STARTUPINFOW startup = {};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION made = {};
    std::wstring line = L"errand wait";
    CreateProcessW(internal::OwnProgram().c_str(), line.data(), nullptr, nullptr, FALSE,
                   DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP, nullptr, nullptr, &startup, &made);
    std::cout << made.dwProcessId << '\n';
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
    const auto turn = internal::win32::TakeTurn();
    std::cout << (turn.ok() ? "my turn" : "failed") << std::endl;
    Sleep(INFINITE);
  } else {
    Sleep(INFINITE);
  }
}
