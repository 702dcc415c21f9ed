#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>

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

}  // namespace diorama::bus
