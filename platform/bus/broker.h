#pragma once

#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "absl/status/statusor.h"
#include "diorama/v1/operations.pb.h"
#include "platform/bus/socket.h"
#include "platform/bus/task.h"

namespace diorama::bus {

class Dispatcher;

// Hands tasks to the workers that connect to it, as they have room, and again to others when they
// die. It remembers nothing on disk: whoever needs work to survive it keeps that in a Store.
// Thread-safe.
class Broker {
 public:
  // `endpoint` is tcp://HOST:PORT, or inproc://NAME for workers in this process.
  static absl::StatusOr<std::unique_ptr<Broker>> Start(const std::string& endpoint,
                                                       const BrokerOptions& options);

  // Tasks that have not ended do so with UNAVAILABLE.
  ~Broker();

  // With the port that it got.
  const std::string& endpoint() const { return endpoint_; }

  // `task.done` gets the worker's answer, or RESOURCE_EXHAUSTED (at once, when the queue is full),
  // DEADLINE_EXCEEDED, CANCELLED, ABORTED (it kept killing workers), FAILED_PRECONDITION (its
  // version is no longer served) or, on demand, UNAVAILABLE (the service has no workers).
  TaskId Submit(Task task);

  // Does nothing if the task has ended.
  void Cancel(TaskId id);

  ClusterStatus Status() const;
  std::vector<v1::WorkerReport> Workers() const;

 private:
  Broker(std::unique_ptr<Socket> socket, const BrokerOptions& options);

  void Serve(const std::stop_token& stop);
  // False if there may be more.
  bool ReceiveSome();
  void SendLetters();

  std::unique_ptr<Socket> socket_;  // Only `thread_` uses it.
  const std::string endpoint_;
  Waker waker_;
  mutable std::mutex mutex_;
  std::unique_ptr<Dispatcher> dispatcher_;
  std::jthread thread_;
};

// A task that has been submitted for `call`. It is cancelled when the call ends, or when the ticket
// is dropped.
class Ticket {
 public:
  Ticket(Broker& broker, Task task, const Call& call);
  ~Ticket();

  // The encoded reply. Call it once.
  absl::StatusOr<std::string> Await() { return reply_.get(); }

 private:
  Broker& broker_;
  TaskId id_;
  std::future<absl::StatusOr<std::string>> reply_;
  std::optional<std::stop_callback<std::function<void()>>> on_stop_;
};

}  // namespace diorama::bus
