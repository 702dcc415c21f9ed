#include "services/mediator/sessions/foresight.h"

#include <algorithm>
#include <chrono>

namespace diorama::mediator {
namespace {

constexpr size_t kMaxWaiting = 32;

// A gap between two calls that is shorter than this is not idleness.
constexpr std::chrono::milliseconds kQuiet{5};

}  // namespace

void Foresight::Consider(const std::string& session, mediation::Moment moment) {
  const std::lock_guard lock(mutex_);
  std::erase_if(waiting_, [&](const auto& entry) { return entry.first == session; });
  if (waiting_.size() == kMaxWaiting) waiting_.pop_front();
  waiting_.emplace_back(session, std::move(moment));
  if (!thread_.joinable()) {
    thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
  }
}

void Foresight::Resume() {
  const std::lock_guard lock(mutex_);
  if (--calls_ == 0) idle_.notify_one();
}

void Foresight::Run(const std::stop_token& stop) {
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

}  // namespace diorama::mediator
