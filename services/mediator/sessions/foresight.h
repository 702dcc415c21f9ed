#pragma once

#include <atomic>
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
  void Consider(const std::string& session, mediation::Moment moment);

 private:
  void Resume();
  void Run(const std::stop_token& stop);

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
