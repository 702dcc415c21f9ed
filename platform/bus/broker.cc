#include "platform/bus/broker.h"

#include <memory>
#include <random>
#include <utility>

#include "common/status.h"
#include "platform/bus/dispatcher.h"
#include "platform/bus/endpoints.h"
#include "platform/telemetry/metrics.h"

namespace diorama::bus {
namespace {

// How late a deadline or a dead worker may be noticed.
constexpr auto kTick = std::chrono::milliseconds(20);
// Between two rounds of sending, so that a flood from one peer cannot hold up the others' tasks.
constexpr int kMessagesARound = 64;

constexpr Counter kGarbage{"diorama_bus_garbage_total", "Messages on the bus that made no sense."};

// A worker may still answer tasks of the broker that had this address before.
TaskId UnusedFirstId() { return (TaskId{std::random_device()()} << 31) + 1; }

}  // namespace

absl::StatusOr<std::unique_ptr<Broker>> Broker::Start(const std::string& endpoint,
                                                      const BrokerOptions& options) {
  ASSIGN_OR_RETURN(const std::vector<std::string> numbers, ResolveEndpoint(endpoint));
  ASSIGN_OR_RETURN(std::unique_ptr<Socket> socket, Socket::Listen(numbers.front(), options.key));
  return std::unique_ptr<Broker>(new Broker(std::move(socket), options));
}

Broker::Broker(std::unique_ptr<Socket> socket, const BrokerOptions& options)
    : socket_(std::move(socket)),
      endpoint_(socket_->endpoint()),
      dispatcher_(std::make_unique<Dispatcher>(options, UnusedFirstId())),
      thread_([this](const std::stop_token& stop) { Serve(stop); }) {}

Broker::~Broker() {
  thread_.request_stop();
  waker_.Wake();
  thread_.join();
  dispatcher_->AbandonAll(absl::UnavailableError("the gateway is stopping"));
  SendLetters();
  socket_->FlushOnClose();
}

TaskId Broker::Submit(Task task) {
  std::unique_lock lock(mutex_);
  const bool was_woken = dispatcher_->has_letters();
  const TaskId id = dispatcher_->Submit(std::move(task), Clock::now());
  const bool wake = !was_woken && dispatcher_->has_letters();
  lock.unlock();
  if (wake) waker_.Wake();
  return id;
}

void Broker::Cancel(TaskId id) {
  const std::lock_guard lock(mutex_);
  dispatcher_->Abandon(id, absl::CancelledError("the call was cancelled"));
  if (dispatcher_->has_letters()) waker_.Wake();
}

ClusterStatus Broker::Status() const {
  const std::lock_guard lock(mutex_);
  return dispatcher_->Status();
}

std::vector<v1::WorkerReport> Broker::Workers() const {
  const std::lock_guard lock(mutex_);
  return dispatcher_->Workers();
}

void Broker::Serve(const std::stop_token& stop) {
  Clock::time_point next_tick;
  while (!stop.stop_requested()) {
    const bool caught_up = ReceiveSome();
    if (const auto now = Clock::now(); now >= next_tick) {
      next_tick = now + kTick;
      const std::lock_guard lock(mutex_);
      dispatcher_->Tick(now);
    }
    SendLetters();
    if (caught_up) Socket::Wait({socket_.get()}, waker_, next_tick);
  }
}

bool Broker::ReceiveSome() {
  for (int count = 0; count < kMessagesARound; ++count) {
    v1::ToBroker message;
    const std::optional<Socket::Arrival> arrival = socket_->Receive(message);
    if (!arrival) return true;
    const std::lock_guard lock(mutex_);
    if (!arrival->understood ||
        !dispatcher_->Receive(arrival->peer, std::move(message), Clock::now())) {
      kGarbage.Add();
    }
  }
  return false;
}

void Broker::SendLetters() {
  std::vector<Dispatcher::Letter> letters;
  do {
    std::unique_lock lock(mutex_);
    if (!letters.empty()) dispatcher_->Bounce(letters, Clock::now());
    letters = dispatcher_->TakeLetters();
    lock.unlock();
    std::erase_if(letters,
                  [&](const auto& letter) { return socket_->Send(letter.message, letter.peer); });
  } while (!letters.empty());
}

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
