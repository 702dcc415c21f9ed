// A service's workers and waiting tasks, as a broker knows them.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "diorama/v1/bus.pb.h"
#include "platform/bus/task.h"

namespace diorama::bus {

// What a broker knows of one worker: its last report, and the tasks that were given to it.
class WorkerRecord {
 public:
  explicit WorkerRecord(std::string peer) : peer_(std::move(peer)) {}

  void Hear(const v1::WorkerState& state, Clock::time_point now);

  // A task that is given `alone` shares its lane on this worker with no other task of this broker.
  bool HasRoom(Lane lane, Size size, bool alone) const;
  void Give(TaskId id, Lane lane, Size size, bool alone);
  // False if it did not hold the task.
  bool Release(TaskId id);

  bool Serves(const std::string& version) const;

  // Tasks that it holds from all brokers, with those that are still on their way to it.
  int Load(Lane lane, Size size) const;
  int Load(Size size) const { return Load(kOnDemand, size) + Load(kBatch, size); }
  int Load() const { return Load(kOrdinary) + Load(kLarge); }

  const std::string& peer() const { return peer_; }
  const v1::WorkerState& state() const { return state_; }
  Clock::time_point last_heard() const { return last_heard_; }
  const std::map<TaskId, Lane>& tasks() const { return tasks_; }

 private:
  struct Sent {
    TaskId id;
    Lane lane;
    Size size;
  };

  std::string peer_;
  v1::WorkerState state_;
  Clock::time_point last_heard_;
  std::map<TaskId, Lane> tasks_;
  PerLane<int> given_{};
  PerLane<std::optional<TaskId>> alone_;
  std::deque<Sent> on_the_way_;
  PerLane<PerSize<int>> on_the_way_count_{};
};

// Whether a worker could have sent this. Anything else is garbage.
bool IsPlausible(const v1::WorkerState& state);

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
