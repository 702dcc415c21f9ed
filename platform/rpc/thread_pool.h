#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace diorama {

// Threads that are started as work needs them, up to a limit. Thread-safe.
class ThreadPool {
 public:
  // The threads, and those that they start, are `nice` steps (0 to 19) below the process in the
  // kernel's scheduling. One that is made SCHED_IDLE cannot rise again, so it ends after its work.
  explicit ThreadPool(int max_threads, int nice = 0) : max_threads_(max_threads), nice_(nice) {}

  // Finishes all work that was given.
  ~ThreadPool();

  // With every thread busy, `work` waits its turn.
  void Run(std::function<void()> work);

 private:
  void Serve(std::list<std::thread>::iterator self);

  const size_t max_threads_;
  const int nice_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> waiting_;
  std::list<std::thread> threads_;
  std::list<std::thread> ended_;
  size_t idle_ = 0;  // With those that are starting.
  bool closing_ = false;
};

}  // namespace diorama
