#include "platform/bus/slots.h"

#include <algorithm>
#include <optional>

#include "common/parallel.h"
#include "common/status.h"
#include "platform/rpc/effort.h"

namespace diorama::bus {
namespace {

constexpr int64_t kMaxTimeoutMs = int64_t{24} * 3600 * 1000;

Lane LaneOf(const v1::Task& task) { return task.batch() ? kBatch : kOnDemand; }

absl::StatusOr<std::string> Answer(const Service& service, const v1::Task& task, const Call& call) {
  absl::StatusOr<std::string> reply = service.Invoke(task.method(), task.request(), call);
  if (!reply.ok() || reply->size() <= kMaxMessageBytes) return reply;
  return Invalid("the answer of ", service.name, " is over ", kMaxMessageBytes,
                 " bytes; ask for less");
}

}  // namespace

Slots::Slots(Service service, int slots, int batch_nice, std::function<void()> on_result)
    : service_(std::move(service)),
      on_result_(std::move(on_result)),
      on_demand_threads_(2 * (slots + 1)),
      batch_threads_(2 * (slots + 1), batch_nice) {}

Slots::~Slots() {
  StopIf([](const Held&) { return true; });
}

void Slots::Start(Origin origin, v1::Task task) {
  const Lane lane = LaneOf(task);
  const std::chrono::milliseconds timeout(std::clamp<int64_t>(task.timeout_ms(), 0, kMaxTimeoutMs));
  const auto now = Clock::now();
  const auto held = held_.insert(held_.end(), {origin, std::move(task), now, now + timeout});
  Call call{held->stop.get_token(), held->deadline, held->task.version(),
            Trace::Continue(held->task.request_id(), held->task.traceparent())};
  // Whole tasks side by side use the cores best, so those of a batch share them.
  const auto in_batch = [](const Held& other) { return other.task.batch(); };
  const int sharers = lane == kBatch ? std::ranges::count_if(held_, in_batch) : 1;
  (lane == kBatch ? batch_threads_ : on_demand_threads_)
      .Run([this, held, sharers, call = std::move(call)] {
        std::optional<ThreadLimit> limit;
        if (sharers > 1) limit.emplace(std::max(1, AvailableCores() / sharers));
        Run(held, call);
      });
}

bool Slots::Count(Clock::time_point now, v1::WorkerState& state) const {
  PerLane<PerSize<int>> count{};
  for (const Held& held : held_) {
    const bool is_large = held.task.large() || now - held.started >= kLargeAfter;
    ++count[LaneOf(held.task)][is_large ? kLarge : kOrdinary];
  }
  const bool changed = count[kOnDemand][kLarge] != state.held_large_on_demand() ||
                       count[kBatch][kLarge] != state.held_large_batch();
  state.set_held_on_demand(count[kOnDemand][kOrdinary]);
  state.set_held_batch(count[kBatch][kOrdinary]);
  state.set_held_large_on_demand(count[kOnDemand][kLarge]);
  state.set_held_large_batch(count[kBatch][kLarge]);
  return changed;
}

void Slots::Run(Place held, const Call& call) {
  absl::StatusOr<std::string> reply;
  const auto answer = [&] { reply = Answer(service_, held->task, call); };
  held->result.set_spent_us(
      RunGivingWay(std::chrono::microseconds(held->task.spent_us()), answer).count());
  held->result.set_id(held->task.id());
  held->result.set_code(static_cast<int>(reply.status().code()));
  held->result.set_body(reply.ok() ? *std::move(reply) : std::string(reply.status().message()));
  std::unique_lock lock(mutex_);
  ended_.push_back(held);
  const bool is_first = ended_.size() == 1;
  lock.unlock();
  if (is_first) on_result_();
}

void Slots::Stop(Origin origin, TaskId id) {
  StopIf([&](const Held& held) { return held.origin == origin && held.task.id() == id; });
}

void Slots::StopAllFrom(Origin origin) {
  StopIf([&](const Held& held) { return held.origin == origin; });
}

Clock::duration Slots::StopOverdue(Clock::time_point now) {
  Clock::duration longest{0};
  for (Held& held : held_) {
    if (now >= held.deadline) held.stop.request_stop();
    longest = std::max(longest, now - held.deadline);
  }
  return longest;
}

void Slots::StopIf(const std::function<bool(const Held&)>& chosen) {
  for (Held& held : held_) {
    if (chosen(held) && held.stop.request_stop()) held.deadline = Clock::now();
  }
}

std::vector<std::pair<Slots::Origin, v1::TaskResult>> Slots::TakeResults() {
  std::unique_lock lock(mutex_);
  const std::vector<Place> ended = std::exchange(ended_, {});
  lock.unlock();
  std::vector<std::pair<Origin, v1::TaskResult>> results;
  for (const Place held : ended) {
    results.emplace_back(held->origin, std::move(held->result));
    held_.erase(held);
  }
  return results;
}

}  // namespace diorama::bus
