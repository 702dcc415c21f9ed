#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "platform/bus/endpoints.h"
#include "platform/rpc/call.h"
#include "platform/rpc/service.h"

namespace diorama::bus {

struct WorkerOptions {
  // Brokers' endpoints. A name stands for all its numbers, as they change.
  std::vector<std::string> brokers;
  // Tasks at once. One more slot is kept for on-demand work.
  int slots = 1;
  // Where both want a core, ten steps give on-demand work nine tenths of it.
  int batch_nice = 10;
  // A task that runs on for this long after it was stopped will never end.
  std::chrono::milliseconds hung_after = std::chrono::minutes(1);
  // What the brokers have too. Empty for a bus in the clear.
  std::string key;
  Resolver resolve = ResolveEndpoint;
};

// Runs a service's methods for any number of brokers, which may come and go. Thread-safe.
class Worker {
 public:
  Worker(Service service, const WorkerOptions& options);
  // Stops its tasks and hands them back.
  ~Worker();

  // Whether some broker knows of it.
  bool connected() const;

  // A task is stuck. The worker then sends nothing, so that brokers give its tasks to others.
  bool hung() const;

  // Takes no more tasks, and waits until it has finished those it holds, or until `deadline`.
  void Drain(Clock::time_point deadline);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

// "host/process id", which tells an operator where a worker or a gateway is.
std::string ProcessName();

}  // namespace diorama::bus
