#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "diorama/v1/bus.pb.h"
#include "diorama/v1/operations.pb.h"
#include "platform/bus/pool.h"
#include "platform/bus/task.h"

namespace diorama::bus {

// A task that was on this many workers as they died is ABORTED. Its last try is alone, so that it
// is not blamed for a neighbour.
inline constexpr int kMaxLostWorkers = 3;

// The life of every task in a broker, with no socket, thread or clock: events come in as calls, and
// messages for workers collect in an outbox. Not thread-safe.
class Dispatcher {
 public:
  struct Letter {
    std::string peer;
    v1::ToWorker message;
  };

  // Ids count up from `first_id`.
  Dispatcher(const BrokerOptions& options, TaskId first_id)
      : options_(options), next_id_(first_id) {}

  TaskId Submit(Task task, Clock::time_point now);
  // Ends a task with `status`, if it has not ended, and stops it on its worker.
  void Abandon(TaskId id, const absl::Status& status);
  void AbandonAll(const absl::Status& status);

  // False if the message makes no sense, in which case nothing has changed.
  bool Receive(const std::string& peer, v1::ToBroker message, Clock::time_point now);
  // Letters from the outbox that could not be sent, so their workers are gone.
  void Bounce(const std::vector<Letter>& letters, Clock::time_point now);
  // Sends heartbeats, and notices silent workers and passed deadlines.
  void Tick(Clock::time_point now);

  bool has_letters() const { return !outbox_.empty(); }
  std::vector<Letter> TakeLetters() { return std::exchange(outbox_, {}); }

  ClusterStatus Status() const;
  std::vector<v1::WorkerReport> Workers() const;

 private:
  struct Entry {
    Task task;
    WorkerRecord* worker = nullptr;  // While it runs.
    int lost_workers = 0;
    Clock::time_point since;  // When it was queued, or given to its worker.
  };

  void Match(Pool& pool, Clock::time_point now);
  void Finish(TaskId id, absl::StatusOr<std::string> result);
  void Requeue(TaskId id, Clock::time_point now);
  // With a `cause`, the worker failed, and its tasks may be why.
  void Dismiss(const std::string& peer, const char* cause, Clock::time_point now);
  // Tells the workers that hold large tasks of a request that they may have to give way to.
  void Announce(std::chrono::microseconds cost, Clock::time_point now);
  void SendHeartbeat(const std::string& peer);

  BrokerOptions options_;
  TaskId next_id_;
  std::unordered_map<TaskId, Entry> tasks_;
  std::map<std::string, WorkerRecord> workers_;
  std::map<std::string, Pool> pools_;
  std::vector<Letter> outbox_;
  Clock::time_point next_heartbeat_;
  Clock::time_point next_announcement_;
  std::chrono::microseconds announced_{0};
};

}  // namespace diorama::bus
