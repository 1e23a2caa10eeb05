// The system's own core files are often switched off or sent elsewhere. So this writes a small core
// file with only the registers and the stack, and tells gdb where each library was loaded.

#include "src/base/linux/crash_stack.h"

#include <link.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "src/base/filter_program.h"
#include "src/base/linux/proc_files.h"
#include "src/base/scratch_folder.h"
#include "src/base/system_files.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

using ElfHeader = ElfW(Ehdr);
using ElfSegment = ElfW(Phdr);
using ElfNote = ElfW(Nhdr);

template <typename T>
std::string BytesOf(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::optional<ElfHeader> ElfHeaderOf(const Path& file) {
  ElfHeader header = {};
  const bool read = ReadSome(OpenFile(file, OpenMode::kRead), &header, sizeof header) > 0;
  if (!read || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return std::nullopt;
  return header;
}

// `like` is the header of a program for this machine.
std::string CoreFileOf(const CrashSnapshot& crash, const ElfHeader& like) {
  elf_prstatus thread = {};
  thread.pr_pid = crash.process;
  std::memcpy(&thread.pr_reg, &crash.registers, sizeof thread.pr_reg);
  const std::string note = BytesOf(ElfNote{sizeof "CORE", sizeof thread, NT_PRSTATUS}) +
                           std::string("CORE\0\0\0\0", 8) + BytesOf(thread);
  ElfHeader header = like;
  header.e_type = ET_CORE;
  header.e_entry = header.e_shoff = header.e_shnum = header.e_shstrndx = 0;
  header.e_phoff = sizeof header;
  header.e_phnum = 2;
  ElfSegment notes = {};
  notes.p_type = PT_NOTE;
  notes.p_offset = sizeof header + 2 * sizeof notes;
  notes.p_filesz = note.size();
  ElfSegment stack = {};
  stack.p_type = PT_LOAD;
  stack.p_flags = PF_R | PF_W;
  stack.p_offset = notes.p_offset + note.size();
  stack.p_vaddr = crash.stack_address;
  stack.p_filesz = stack.p_memsz = crash.stack_size;
  return BytesOf(header) + BytesOf(notes) + BytesOf(stack) + note +
         std::string(crash.stack.data(), crash.stack_size);
}

// A range of addresses that holds code from a file.
struct Code {
  uint64_t start;
  uint64_t end;
  std::string file;
  uint64_t load_address;
};

// The code that the registers or the stack point into. Reading the symbols of all other libraries
// would take most of gdb's time.
std::vector<Code> CodeOnStack(const CrashSnapshot& crash) {
  std::vector<uintptr_t> words((sizeof crash.registers + crash.stack_size) / sizeof(uintptr_t));
  const std::string bytes =
      BytesOf(crash.registers) + std::string(crash.stack.data(), crash.stack_size);
  std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uintptr_t));
  std::sort(words.begin(), words.end());
  std::map<std::string, uint64_t> load_addresses;
  std::vector<Code> used;
  // "START-END PERMISSIONS OFFSET DEVICE INODE PATH"
  for (const std::string& line : Split({crash.maps.data(), crash.maps_size}, '\n')) {
    const std::vector<std::string> fields = Split(line, ' ');
    if (fields.size() < 6 || line.find('/') == std::string::npos) continue;
    const std::string file = line.substr(line.find('/'));
    const uint64_t start = ParseNumber(line, 16);
    const uint64_t end = ParseNumber(line.substr(line.find('-') + 1), 16);
    if (ParseNumber(fields[2], 16) == 0) load_addresses[file] = start;
    const auto word = std::lower_bound(words.begin(), words.end(), start);
    if (fields[1].find('x') != std::string::npos && word != words.end() && *word < end)
      used.push_back({start, end, file, load_addresses[file]});
  }
  return used;
}

// Turns "#1  0x7f3a in Run ()" into "#1  Run () from libapp.so". A frame with a line keeps that.
std::string WithoutAddress(std::string frame, const std::vector<Code>& code) {
  const size_t start = frame.find_first_not_of("#0123456789");
  const size_t number = frame.find_first_not_of(' ', start);
  const size_t end = frame.find(" in ");
  if (end == std::string::npos || frame.compare(number, 2, "0x") != 0) return frame;
  const uint64_t address = ParseNumber(frame.substr(number + 2), 16);
  frame.erase(number, end + 4 - number);
  for (const Code& range : code) {
    if (address >= range.start && address < range.end && frame.find(") at ") == std::string::npos)
      frame += " from " + Path(range.file).filename().string();
  }
  return frame;
}

}  // namespace

std::vector<std::string> StackTraceOf(const CrashSnapshot& crash) {
  constexpr Millis kGdbTimeout{30'000};
  const std::optional<Path> gdb = FindProgram("gdb", GetVariable("PATH"));
  const std::optional<ElfHeader> own = ElfHeaderOf("/proc/self/exe");
  if (!gdb || !own) return {};
  const auto folder = ScratchFolder::Create();
  if (!folder.ok()) return {};
  const Path core = (*folder)->path() / "core";
  if (!WriteFile(core, CoreFileOf(crash, *own)).ok()) return {};

  FilterCall call = {
      {*gdb, "-nx", "-batch", "-core", core}, {{"LC_ALL", "C"}}, "", size_t{1} << 20};
  // The values of arguments may be secrets. Scripts that come with a library are not run.
  for (const char* setting :
       {"set auto-load off", "set print frame-arguments none", "set osabi GNU/Linux"})
    call.command.insert(call.command.end(), {"-iex", setting});
  const std::vector<Code> code = CodeOnStack(crash);
  for (const auto& [start, end, file, address] : code) {
    const std::optional<ElfHeader> header = ElfHeaderOf(file);
    if (!header) continue;
    const std::string quoted = ReplaceAll(ReplaceAll(file, "\\", "\\\\"), "\"", "\\\"");
    call.command.insert(call.command.end(), {"-ex", Cat("add-symbol-file \"", quoted, "\" -o ",
                                                        header->e_type == ET_DYN ? address : 0)});
  }
  call.command.insert(call.command.end(), {"-ex", "echo STACK\\n", "-ex", "backtrace 30"});
  const absl::StatusOr<FilterResult> result = RunFilter(call, Deadline(kGdbTimeout));
  std::vector<std::string> frames;
  for (std::string& line : Split(result.ok() ? result->output : "", '\n')) {
    if (line == "STACK") frames.clear();
    if (StartsWith(line, "#")) frames.push_back(WithoutAddress(std::move(line), code));
  }
  return frames;
}

}  // namespace panecheck::internal
