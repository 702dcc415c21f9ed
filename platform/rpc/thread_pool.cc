#include "platform/rpc/thread_pool.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <utility>

namespace diorama {
namespace {

constexpr size_t kEndedKept = 8;

}  // namespace

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
  for (std::thread& thread : ended_) thread.join();
}

void ThreadPool::Run(std::function<void()> work) {
  {
    const std::lock_guard lock(mutex_);
    // Waiting for a thread of low priority to leave would hold up this one.
    if (ended_.size() > kEndedKept) {
      ended_.front().join();
      ended_.pop_front();
    }
    waiting_.push_back(std::move(work));
    if (waiting_.size() > idle_ && threads_.size() < max_threads_) {
      const auto thread = threads_.emplace(threads_.end());
      *thread = std::thread(&ThreadPool::Serve, this, thread);
      ++idle_;
    }
  }
  changed_.notify_one();
}

void ThreadPool::Serve(std::list<std::thread>::iterator self) {
  // Linux keeps a priority for each thread.
  setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + nice_);
  const int usual_policy = sched_getscheduler(0);
  for (std::unique_lock lock(mutex_);; ++idle_) {
    changed_.wait(lock, [&] { return closing_ || !waiting_.empty(); });
    --idle_;
    if (waiting_.empty()) return;
    std::function<void()> work = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    work();
    work = nullptr;
    const bool was_lowered = sched_getscheduler(0) != usual_policy;
    lock.lock();
    if (was_lowered && !closing_ && waiting_.size() <= idle_) {
      ended_.splice(ended_.end(), threads_, self);
      return;
    }
  }
}

}  // namespace diorama
