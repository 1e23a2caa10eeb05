// One thread at a time reads the input. The thread that reads a call also runs it, so a quick call
// needs no thread switch. Another thread takes over the reading only if a call is slow, because
// waking a thread takes longer than a quick call.

#include <condition_variable>
#include <mutex>
#include <thread>

#include "src/base/json.h"
#include "src/base/system.h"
#include "src/mcp/server.h"

namespace panecheck::internal {
namespace {

class StdioServing {
 public:
  explicit StdioServing(Server& server) : server_(server) {}

  void Run() {
    Work();
    // The input has ended, so no thread is added any more.
    for (std::thread& thread : threads_) thread.join();
  }

 private:
  // Returns nullopt at the end of the input. A line that is too long is truncated.
  std::optional<std::string> ReadLine() {
    size_t end = 0;
    for (size_t searched = 0; (end = input_.find('\n', searched)) == std::string::npos;) {
      if (ended_) return input_.empty() ? std::nullopt : std::optional(std::exchange(input_, {}));
      searched = std::min(input_.size(), kLargestRequest + 1);
      input_.resize(searched);
      ended_ = !streams_.Read(input_);
    }
    std::string line = input_.substr(0, end);
    input_.erase(0, end + 1);
    return line;
  }

  void Write(const Json& message) {
    if (message.is_null()) return;
    const std::string line = DumpLine(message) + "\n";
    const std::lock_guard lock(writing_);
    if (!streams_.Write(line)) server_.Cancel("", nullptr);
  }

  // Releases the reading lock and notifies the standby threads.
  void Leave(std::unique_lock<std::mutex>& reading) {
    reading.unlock();
    const std::lock_guard lock(standby_);
    ++departures_;
    departed_.notify_all();
  }

  void StandBy(std::unique_lock<std::mutex>& reading) {
    constexpr Millis kSlow{2};
    for (std::unique_lock lock(standby_);;) {
      const uint64_t seen = departures_;
      lock.unlock();
      std::this_thread::sleep_for(kSlow);
      lock.lock();
      if (departures_ != seen) continue;
      if (reading.try_lock()) return;
      departed_.wait(lock, [&] { return departures_ != seen; });
    }
  }

  void Work() {
    const Server::Notify write = [this](const Json& message) { Write(message); };
    std::unique_lock reading(reading_, std::try_to_lock);
    if (!reading) StandBy(reading);
    while (const std::optional<std::string> line = ReadLine()) {
      if (line->find_first_not_of(" \t\r") == std::string::npos) continue;
      const bool too_long = line->size() > kLargestRequest;
      const std::optional<Json> message = too_long ? std::nullopt : ParseJson(*line);
      if (!message) {
        Write(too_long
                  ? RpcError(nullptr, kInvalidRequest,
                             Cat("A request may have at most ", kLargestRequest >> 20, " MiB."))
                  : RpcError(nullptr, kParseError,
                             Cat("The line is not JSON of at most ", kDeepestJson, " levels.")));
        continue;
      }
      const bool batch = !ItemsOf(*message).empty();
      Server::Accepted accepted = batch ? Server::Accepted() : server_.Accept(*message, "");
      if (!batch && accepted.call == nullptr) {
        Write(accepted.response);
        continue;
      }
      if (++busy_ > threads_.size() && threads_.size() < kMostThreads)
        threads_.emplace_back([this] { Work(); });
      Leave(reading);
      const Json response =
          batch ? server_.Handle(*message, "", write) : server_.Finish(std::move(accepted), write);
      --busy_;
      Write(response);
      if (!reading.try_lock()) StandBy(reading);
    }
    Leave(reading);
  }

  static constexpr size_t kMostThreads = 64;

  Server& server_;
  StandardStreams streams_;
  std::mutex writing_;
  std::atomic<size_t> busy_{0};
  std::mutex standby_;
  std::condition_variable departed_;
  uint64_t departures_ = 0;
  std::mutex reading_;  // Guards all below.
  std::string input_;
  bool ended_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace

void ServeStdio(Server& server) { StdioServing(server).Run(); }

}  // namespace panecheck::internal
