#include "platform/rpc/effort.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <future>
#include <list>
#include <mutex>

#include "absl/cleanup/cleanup.h"
#include "platform/rpc/thread_pool.h"

namespace diorama {
namespace {

using std::chrono::microseconds;

// An ordinary scene with its picture takes less, and so never gives way.
constexpr auto kGiveWayAfter = std::chrono::seconds(2);
// Longer than the gaps between a request's tasks, and between a broker's words of it.
constexpr auto kGiveWayFor = std::chrono::milliseconds(500);
// As many as gRPC lets in.
constexpr int kMaxDirectCalls = 1024;

// A thread at work.
struct Stint {
  explicit Stint(microseconds spent) : before(spent) {
    pthread_getcpuclockid(pthread_self(), &clock);
    start = Taken();
  }

  microseconds Taken() const {
    timespec now{};
    clock_gettime(clock, &now);
    return microseconds(now.tv_sec * 1'000'000 + now.tv_nsec / 1000) - start;
  }

  // A low priority alone is not enough: each of a small request's many wake-ups would wait for the
  // end of this thread's turn.
  void GiveWayTo(microseconds cost) const {
    if (before + Taken() < std::max<microseconds>(kGiveWayAfter, 2 * cost)) return;
    const sched_param none{};
    sched_setscheduler(thread, SCHED_IDLE, &none);
  }

  const microseconds before;
  const pid_t thread = gettid();
  clockid_t clock{};
  microseconds start{0};
};

struct Stints {
  std::mutex mutex;
  std::list<Stint> all;
  microseconds least_cost{0};
  Clock::time_point until;
};

Stints& TheStints() {
  static Stints stints;
  return stints;
}

}  // namespace

void GiveWayTo(microseconds cost) {
  Stints& stints = TheStints();
  const std::lock_guard lock(stints.mutex);
  if (const auto now = Clock::now(); now >= stints.until || cost <= stints.least_cost) {
    stints.least_cost = cost;
    stints.until = now + kGiveWayFor;
  }
  for (const Stint& stint : stints.all) stint.GiveWayTo(cost);
}

microseconds RunGivingWay(microseconds spent, const std::function<void()>& work) {
  Stints& stints = TheStints();
  std::unique_lock lock(stints.mutex);
  const auto stint = stints.all.emplace(stints.all.end(), spent);
  const microseconds rival = Clock::now() < stints.until ? stints.least_cost : spent;
  lock.unlock();
  const absl::Cleanup forget = [&] {
    lock.lock();
    stints.all.erase(stint);
  };
  stint->GiveWayTo(rival);
  work();
  return stint->Taken();
}

Service GivingWay(Service service) {
  const auto threads = std::make_shared<ThreadPool>(kMaxDirectCalls);
  for (Method& method : service.methods) {
    if (method.streams) continue;
    method.run = [threads, run = method.run](std::string_view request, const Call& call,
                                             const Method::Send& send) {
      const auto task = std::make_shared<std::packaged_task<absl::Status()>>([&] {
        const TraceScope traced(call.trace);
        return run(request, call, send);
      });
      std::future<absl::Status> status = task->get_future();
      GiveWayTo({});
      threads->Run([task] { RunGivingWay({}, std::ref(*task)); });
      return status.get();
    };
  }
  return service;
}

}  // namespace diorama
