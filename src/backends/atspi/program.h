#ifndef PANECHECK_SRC_BACKENDS_ATSPI_PROGRAM_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_PROGRAM_H_

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "src/backends/atspi/node.h"

namespace panecheck::internal::atspi {

// Fails with kNoAccessibility while the process has not registered.
absl::StatusOr<Object> FindRoot(Bus& bus, int process_id, const Deadline& deadline);

// One program on the accessibility bus. If the program offers its own socket, calls use that
// socket, which halves their cost.
class Program {
 public:
  // Fails with kNoAccessibility while the process has not registered.
  static absl::StatusOr<std::unique_ptr<Program>> Attach(Bus& bus, int process_id,
                                                         const Deadline& deadline);

  const Object& root() const { return root_; }
  Toolkit toolkit() const { return toolkit_; }
  int major_version() const { return major_version_; }
  int minor_version() const { return minor_version_; }
  bool has_cache() const { return direct_ != nullptr; }

  // These behave like the Bus methods of the same names.
  void Call(const Object& object, const char* interface, const char* method,
            const Bus::Arguments& arguments, Bus::OnReply on_reply);
  void Get(const Object& object, const char* interface, const char* property,
           Bus::OnReply on_reply);
  absl::Status Finish(const Deadline& deadline);

  void AskExtents(Node& node, std::function<void()> then = nullptr);

  // Queues a hit test below a node. `on_hit` is not called if nothing is there.
  void AskHit(const Node& node, Point point, std::function<void(const Object&)> on_hit);

  // Turns Qt's signals about shown menus on or off. While they are on, Qt also routes each plain
  // key through the registry, so a shortcut can overtake the text that was typed before it.
  absl::Status AskForMenuSignals(bool wanted);

  // The program's windows and popups.
  absl::StatusOr<std::vector<Object>> TopLevels(const Deadline& deadline);

  // Makes a call that changes state, and returns whether it was accepted. No reply counts as
  // accepted, because a handler that opens a modal dialog does not reply until the dialog closes.
  bool Command(const Object& object, const char* interface, const char* method,
               const Bus::Arguments& arguments);

  // Closes the direct connections. Call this after the program has exited.
  void Disconnect() {
    direct_.reset();
    blocked_.clear();
  }

 private:
  Program(Bus& bus, int process_id) : bus_(bus), process_id_(process_id) {}
  absl::Status Load(const Deadline& deadline);
  Bus& BusFor(const Object& object);
  void Connect();
  void WatchMenus();

  Bus& bus_;
  int process_id_;
  std::string name_;
  Object root_;
  Toolkit toolkit_ = Toolkit::kAtk;
  int major_version_ = 0;
  int minor_version_ = 0;
  std::string direct_address_;
  std::unique_ptr<Bus> direct_;
  std::deque<Object> lately_shown_;
  std::vector<std::unique_ptr<Bus>> blocked_;
};

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_PROGRAM_H_
