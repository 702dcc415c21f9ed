#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "services/mediator/mediation/mediator.h"

namespace diorama::mediator {

// Expands the game tree under the sessions that moved last, on one thread, while this process
// serves no call. Thread-safe.
class Foresight {
 public:
  // `mediator` must outlive it.
  explicit Foresight(mediation::Mediator& mediator) : mediator_(mediator) {}

  // Holds the expansion back for as long as the result lives.
  [[nodiscard]] auto Pause() {
    ++calls_;
    return absl::MakeCleanup([this] { Resume(); });
  }

  // Takes the place of the session's earlier moment.
  void Consider(const std::string& session, mediation::Moment moment) {
    const std::lock_guard lock(mutex_);
    std::erase_if(waiting_, [&](const auto& entry) { return entry.first == session; });
    if (waiting_.size() == kMaxWaiting) waiting_.pop_front();
    waiting_.emplace_back(session, std::move(moment));
    if (!thread_.joinable()) {
      thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
    }
  }

 private:
  static constexpr size_t kMaxWaiting = 32;
  // A gap between two calls that is shorter than this is not idleness.
  static constexpr std::chrono::milliseconds kQuiet{5};

  void Resume() {
    const std::lock_guard lock(mutex_);
    if (--calls_ == 0) idle_.notify_one();
  }

  void Run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (idle_.wait(lock, stop, [&] { return calls_ == 0 && !waiting_.empty(); })) {
      // Each call that ends notifies, and so starts the quiet over.
      if (idle_.wait_for(lock, kQuiet) == std::cv_status::no_timeout || calls_ > 0) continue;
      if (stop.stop_requested()) return;
      const auto entry = waiting_.back();
      bool interrupted = false;
      lock.unlock();
      mediator_.Foresee(entry.second,
                        [&] { return interrupted = calls_ > 0 || stop.stop_requested(); });
      lock.lock();
      if (interrupted) continue;
      std::erase_if(waiting_, [&](const auto& other) {
        return other.first == entry.first && other.second.history == entry.second.history;
      });
    }
  }

  mediation::Mediator& mediator_;
  std::atomic<int> calls_ = 0;
  std::mutex mutex_;
  std::condition_variable_any idle_;
  // The latest last.
  std::deque<std::pair<std::string, mediation::Moment>> waiting_;
  // Started on first use.
  std::jthread thread_;
};

}  // namespace diorama::mediator
