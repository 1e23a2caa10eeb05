#ifndef PANECHECK_SRC_BACKENDS_ATSPI_PROGRAM_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_PROGRAM_H_

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "src/backends/atspi/node.h"

namespace panecheck::internal::atspi {

// One program on the accessibility bus. Where it offers a socket of its own, calls go there, which
// halves their cost.
class Program {
 public:
  // Fails with kNoAccessibility while the process has not registered.
  static absl::StatusOr<std::unique_ptr<Program>> Attach(Bus& bus, int process_id,
                                                         const Deadline& deadline);

  const Object& root() const { return root_; }
  Toolkit toolkit() const { return toolkit_; }
  // The second number of the toolkit's version.
  int minor_version() const { return minor_version_; }
  bool has_cache() const { return direct_ != nullptr; }

  // As on a Bus.
  void Call(const Object& object, const char* interface, const char* method,
            const Bus::Arguments& arguments, Bus::OnReply on_reply);
  void Get(const Object& object, const char* interface, const char* property,
           Bus::OnReply on_reply);
  absl::Status Finish(const Deadline& deadline);

  // Queues the reading of a node's extents.
  void AskExtents(Node& node, std::function<void()> then = nullptr);

  // Queues a hit test below a node. `on_hit` is not called if nothing is there.
  void AskHit(const Node& node, Point point, std::function<void(const Object&)> on_hit);

  // Whether Qt is to tell of the menus that it shows. Meanwhile it also passes each plain key
  // through the registry, so that a shortcut can overtake the text before it.
  absl::Status AskForMenuSignals(bool wanted);

  // The program's windows and popups.
  absl::StatusOr<std::vector<Object>> TopLevels(const Deadline& deadline);

  // A call that changes something, and returns whether it was accepted. A handler that opens a
  // modal dialog does not reply until that closes, so silence counts as yes.
  bool Command(const Object& object, const char* interface, const char* method,
               const Bus::Arguments& arguments);

  // For a program that has ended.
  void Disconnect() {
    direct_.reset();
    blocked_.clear();
  }

 private:
  Program(Bus& bus, std::string name, Object root)
      : bus_(bus), name_(std::move(name)), root_(std::move(root)) {}
  Bus& BusFor(const Object& object);
  void Connect();
  void WatchMenus();

  Bus& bus_;
  std::string name_;
  Object root_;
  Toolkit toolkit_ = Toolkit::kAtk;
  int minor_version_ = 0;
  std::string direct_address_;
  std::unique_ptr<Bus> direct_;
  std::deque<Object> lately_shown_;
  std::vector<std::unique_ptr<Bus>> blocked_;
};

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_PROGRAM_H_
