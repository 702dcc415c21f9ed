#pragma once

#include <functional>
#include <future>
#include <optional>
#include <string>

#include "platform/bus/broker.h"

namespace diorama::bus {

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
