#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "platform/bus/task.h"
#include "platform/bus/worker_record.h"

namespace diorama::bus {

// One service's waiting tasks and its workers, and the policy that matches them.
class Pool {
 public:
  struct Match {
    TaskId task;
    WorkerRecord* worker;
    Size size;
  };

  // Tasks leave in the order of their ids, so one that comes back goes to the front.
  void Enqueue(TaskId id, const Task& task, bool alone, Clock::time_point now);
  void Dequeue(TaskId id, const Task& task);
  int waiting(Lane lane) const { return waiting_[lane]; }

  // The record must stay where it is until it is removed.
  void Add(WorkerRecord& worker) { workers_.push_back(&worker); }
  void Remove(WorkerRecord& worker) { std::erase(workers_, &worker); }

  // Gives the task that is next to the least busy worker that has room for it, if there is one.
  std::optional<Match> MatchNext();

  // The waiting tasks whose version has had no worker for `patience`. While the pool is deserted it
  // is being restarted or scaled up, and batch work waits for as long as that takes.
  std::vector<TaskId> Stranded(const PerLane<Clock::duration>& patience, Clock::time_point now);

  bool IsDeserted() const;

  PoolStatus Status() const;

 private:
  struct Waiting {
    bool alone;
    std::shared_ptr<const Effort> effort;
  };
  // The tasks that need one version.
  struct Line {
    PerLane<PerSize<std::map<TaskId, Waiting>>> tasks;
    PerLane<Clock::time_point> last_served;
    Clock::time_point last_used;
  };
  struct Candidate {
    Match match;
    Line* line;
  };

  std::optional<Candidate> Oldest(Lane lane);

  std::map<std::string, Line> lines_;
  std::vector<WorkerRecord*> workers_;
  PerLane<int> waiting_{};
  int batch_passed_over_ = 0;
};

}  // namespace diorama::bus
