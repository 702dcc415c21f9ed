#include "common/parallel.h"

#if __has_include(<pthread.h>)
#include <pthread.h>
#endif
#ifdef __linux__
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <cfenv>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <new>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace diorama {
namespace {

constexpr std::chrono::seconds kLongestIdle{3};

// A thread inherits its priority and cannot raise it again, so a helper serves only callers of its
// own. A server lets a large request run only on idle cores, and its helpers follow.
#ifdef __linux__
int ThisThread() { return gettid(); }
bool GivesWay(int thread) { return sched_getscheduler(thread) == SCHED_IDLE; }
int Priority() { return GivesWay(0) ? PRIO_MAX : getpriority(PRIO_PROCESS, 0); }
void FollowPriorityOf(int thread) {
  if (const sched_param none{}; GivesWay(thread)) sched_setscheduler(0, SCHED_IDLE, &none);
}
#else
int ThisThread() { return 0; }
int Priority() { return 0; }
void FollowPriorityOf(int /*thread*/) {}
#endif

// How many more helpers the limit on this thread allows. It starts at `no_limit` and not at null so
// that a program has initialised thread data: with none, mold 1.10 can write a file that does not
// load.
std::atomic<int> no_limit = 1 << 30;
thread_local std::atomic<int>* spare_threads = &no_limit;

bool TakeOne(std::atomic<int>& spare) {
  int left = spare;
  while (left > 0 && !spare.compare_exchange_weak(left, left - 1)) {
  }
  return left > 0;
}

// One call of ParallelFor.
struct Loop {
  void Drain(int worker) {
    try {
      for (int index = next++; index < count; index = next++) {
        if (worker > 0) FollowPriorityOf(caller);
        work(index, worker);
      }
    } catch (...) {
      next = count;
      if (!failed.exchange(true)) exception = std::current_exception();
    }
  }

  const int count;
  const std::function<void(int, int)>& work;
  std::atomic<int>* const spare = spare_threads;
  const int caller = ThisThread();
  std::atomic<int> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr exception;
  int helpers = 0;  // Those that have it. Under the pool's lock.
  std::condition_variable left;
};

class Pool {
 public:
  void Run(Loop& loop, int threads) {
    const int priority = Priority();
    std::list<Helper> ended;
    std::unique_lock lock(mutex_);
    ended.swap(ended_);
    for (int worker = 1; worker < threads && TakeOne(*loop.spare); ++worker) {
      Helper* helper = IdleHelper(priority);
      if (helper == nullptr) {
        ++*loop.spare;
        break;
      }
      helper->loop = &loop;
      helper->worker = worker;
      helper->wake.notify_one();
      ++loop.helpers;
    }
    lock.unlock();
    loop.Drain(0);
    lock.lock();
    // One that has not yet woken is not waited for.
    for (Helper& helper : helpers_) {
      if (helper.loop == &loop && !helper.is_working) Release(helper);
    }
    loop.left.wait(lock, [&] { return loop.helpers == 0; });
    lock.unlock();
  }

  void StopIdle() {
    std::list<Helper> ended;
    const std::lock_guard lock(mutex_);
    ended.swap(ended_);
    for (auto it = helpers_.begin(); it != helpers_.end();) {
      const auto helper = it++;
      if (helper->loop != nullptr) continue;
      helper->is_stopped = true;
      helper->wake.notify_one();
      ended.splice(ended.end(), helpers_, helper);
    }
  }

 private:
  struct Helper {
    int priority = 0;
    Loop* loop = nullptr;
    int worker = 0;
    bool is_working = false;
    bool is_stopped = false;
    std::condition_variable wake;
    std::jthread thread;  // Last, so that it is joined before the rest goes.
  };

  // Null if the system has no thread to give.
  Helper* IdleHelper(int priority) {
    for (Helper& helper : helpers_) {
      if (helper.loop == nullptr && helper.priority == priority) return &helper;
    }
    const auto helper = helpers_.emplace(helpers_.end());
    helper->priority = priority;
    try {
      helper->thread = std::jthread([this, helper] { Serve(helper); });
    } catch (const std::system_error&) {
      helpers_.erase(helper);
      return nullptr;
    }
    return &*helper;
  }

  static void Release(Helper& helper) {
    Loop& loop = *std::exchange(helper.loop, nullptr);
    helper.is_working = false;
    ++*loop.spare;
    if (--loop.helpers == 0) loop.left.notify_one();
  }

  void Serve(std::list<Helper>::iterator self) {
    // The thread that started it may round in its own way.
    std::fesetenv(FE_DFL_ENV);
    std::unique_lock lock(mutex_);
    const auto is_called = [&] { return self->loop != nullptr || self->is_stopped; };
    while (self->wake.wait_for(lock, kLongestIdle, is_called)) {
      if (self->is_stopped) return;
      self->is_working = true;
      lock.unlock();
      spare_threads = self->loop->spare;
      self->loop->Drain(self->worker);
      const int priority = Priority();
      lock.lock();
      self->priority = priority;
      Release(*self);
    }
    ended_.splice(ended_.end(), helpers_, self);
  }

  std::mutex mutex_;
  std::list<Helper> helpers_;
  std::list<Helper> ended_;  // The next call joins them.
};

// The pool is never destroyed, since another thread may still use it while the process exits.
class SharedPool {
 public:
  static Pool& Get() {
    static const SharedPool shared;
    return *pool;
  }

 private:
  SharedPool() {
    pool = new Pool;
#if __has_include(<pthread.h>)
    // A forked child has none of the helpers.
    pthread_atfork(nullptr, nullptr, [] { new (pool) Pool; });
#endif
  }
  ~SharedPool() { pool->StopIdle(); }

  static inline Pool* pool = nullptr;
};

}  // namespace

int AvailableCores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void ParallelFor(int count, int threads, const std::function<void(int index, int worker)>& work) {
  if (std::min(count, threads) <= 1 || *spare_threads == 0) {
    for (int index = 0; index < count; ++index) work(index, 0);
    return;
  }
  Loop loop{count, work};
  SharedPool::Get().Run(loop, std::min(count, threads));
  if (loop.exception) std::rethrow_exception(loop.exception);
}

absl::Status TryInParallel(int count, int threads,
                           const std::function<absl::Status(int index)>& work) {
  if (count == 1) return work(0);
  const ThreadLimit limit(threads);
  std::vector<absl::Status> results(count);
  ParallelFor(count, threads, [&](int i, int) { results[i] = work(i); });
  absl::Status first;
  for (const absl::Status& result : results) first.Update(result);
  return first;
}

ThreadLimit::ThreadLimit(int threads) : spare_(std::max(threads - 1, 0)) {
  if (spare_threads == &no_limit) spare_threads = &spare_;
}

ThreadLimit::~ThreadLimit() {
  if (spare_threads == &spare_) spare_threads = &no_limit;
}

}  // namespace diorama
