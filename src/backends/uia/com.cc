#include "src/backends/uia/com.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "src/backends/win32/messages.h"
#include "src/backends/win32/pixels.h"

namespace panecheck::internal::win32 {
namespace {

// A thread pool in the COM multithreaded apartment. It grows when all threads are busy or blocked.
// The threads never exit, which keeps the apartment and its objects alive.
class Apartment {
 public:
  static Apartment& Get() {
    static auto* const kApartment = new Apartment;
    return *kApartment;
  }

  void Start(std::function<void()> work) {
    const std::lock_guard lock(mutex_);
    due_.push_back(std::move(work));
    if (due_.size() > idle_ && threads_ < kMostThreads) {
      ++threads_;
      ++idle_;
      std::thread([this] { Work(); }).detach();
    }
    work_queued_.notify_one();
  }

  void Release(IUnknown* object) {
    std::unique_lock lock(mutex_);
    unwanted_.push_back(object);
    if (std::exchange(sweeping_, true)) return;
    lock.unlock();
    Start([this] { ReleasePending(); });
  }

 private:
  static constexpr size_t kMostThreads = 64;

  [[noreturn]] void Work() {
    CoInitializeEx(nullptr, COINIT_MULTITHREADED);
    const ScopedDpiAwareness real;
    for (std::unique_lock lock(mutex_);; ++idle_) {
      work_queued_.wait(lock, [this] { return !due_.empty(); });
      std::function<void()> work = std::move(due_.front());
      due_.pop_front();
      --idle_;
      lock.unlock();
      std::exchange(work, nullptr)();
      lock.lock();
    }
  }

  void ReleasePending() {
    std::unique_lock lock(mutex_);
    while (!unwanted_.empty()) {
      const std::vector<IUnknown*> objects = std::exchange(unwanted_, {});
      lock.unlock();
      for (IUnknown* object : objects) object->Release();
      lock.lock();
    }
    sweeping_ = false;
  }

  std::mutex mutex_;
  std::condition_variable work_queued_;
  std::deque<std::function<void()>> due_;
  std::vector<IUnknown*> unwanted_;
  bool sweeping_ = false;
  size_t threads_ = 0;
  size_t idle_ = 0;
};

}  // namespace

void StartOnComThread(std::function<void()> work) { Apartment::Get().Start(std::move(work)); }
void ReleaseOnComThread(IUnknown* object) { Apartment::Get().Release(object); }

absl::StatusOr<bool> ActOnComThread(HWND window, std::function<bool()> action,
                                    const Deadline& deadline) {
  auto task = std::make_shared<std::packaged_task<bool()>>(std::move(action));
  std::future<bool> able = task->get_future();
  const bool was_enabled = IsWindowEnabled(window) != 0;
  StartOnComThread([task = std::move(task)] { (*task)(); });
  for (const Deadline wait_limit = deadline.AtLeast(kMinimumTimeout); !wait_limit.expired();) {
    if (able.wait_for(Millis(10)) == std::future_status::ready) return able.get();
    if (was_enabled && IsWindowEnabled(window) == 0) return true;  // A modal dialog has opened.
  }
  MessageSender sender(deadline);
  sender.Send(window, WM_NULL);
  PC_RETURN_IF_ERROR(sender.status());
  return true;
}

std::string FromBstr(BSTR text) {
  if (text == nullptr) return "";
  // Rich edit controls end a line with a lone carriage return.
  return ReplaceAll(ReplaceAll(Narrow({text, SysStringLen(text)}), "\r\n", "\n"), "\r", "\n");
}

std::shared_ptr<OLECHAR> ToBstr(const std::string& text) {
  const std::wstring wide = Widen(ReplaceAll(ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n"));
  return {SysAllocStringLen(wide.data(), static_cast<UINT>(wide.size())), SysFreeString};
}

}  // namespace panecheck::internal::win32
