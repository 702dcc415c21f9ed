#include "platform/bus/ticket.h"

#include <memory>
#include <utility>

namespace diorama::bus {

Ticket::Ticket(Broker& broker, Task task, const Call& call) : broker_(broker) {
  const auto promise = std::make_shared<std::promise<absl::StatusOr<std::string>>>();
  reply_ = promise->get_future();
  task.deadline = call.deadline;
  task.trace = call.trace;
  task.effort = call.effort;
  task.done = [promise](absl::StatusOr<std::string> reply) {
    promise->set_value(std::move(reply));
  };
  id_ = broker.Submit(std::move(task));
  on_stop_.emplace(call.stop, [this] { broker_.Cancel(id_); });
}

Ticket::~Ticket() {
  if (reply_.valid()) broker_.Cancel(id_);
}

}  // namespace diorama::bus
