#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <mutex>
#include <utility>
#include <vector>

#include "diorama/v1/bus.pb.h"
#include "platform/bus/task.h"
#include "platform/rpc/service.h"
#include "platform/rpc/thread_pool.h"

namespace diorama::bus {

// The tasks that a worker holds, and the threads that run them. For one thread.
class Slots {
 public:
  // Names the connection that a task came by.
  using Origin = int64_t;

  // `on_result` is called, on any thread, when TakeResults has something new.
  Slots(Service service, int slots, int batch_nice, std::function<void()> on_result);
  // Stops what still runs, and waits for it.
  ~Slots();

  void Start(Origin origin, v1::Task task);
  void Stop(Origin origin, TaskId id);
  void StopAllFrom(Origin origin);
  // Stops the tasks whose time is up. Returns the longest that any task has run on since its stop.
  Clock::duration StopOverdue(Clock::time_point now);

  // Frees the slots of the tasks that have ended.
  std::vector<std::pair<Origin, v1::TaskResult>> TakeResults();

  // Puts what it holds into `state`, and returns whether the large ones have changed.
  bool Count(Clock::time_point now, v1::WorkerState& state) const;
  bool empty() const { return held_.empty(); }
  const Service& service() const { return service_; }

 private:
  struct Held {
    Origin origin;
    v1::Task task;
    Clock::time_point started;
    Clock::time_point deadline;  // Or when it was stopped.
    std::stop_source stop;
    v1::TaskResult result;
  };
  using Place = std::list<Held>::iterator;

  void Run(Place held, const Call& call);
  void StopIf(const std::function<bool(const Held&)>& chosen);

  const Service service_;
  const std::function<void()> on_result_;
  std::list<Held> held_;
  std::mutex mutex_;
  std::vector<Place> ended_;
  // A thread cannot take back a priority that it gave up, so each lane has its own.
  ThreadPool on_demand_threads_;
  ThreadPool batch_threads_;
};

}  // namespace diorama::bus
