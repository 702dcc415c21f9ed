#include "platform/bus/worker_record.h"

#include <algorithm>

#include "platform/store/editions.h"

namespace diorama::bus {
namespace {

constexpr int kMaxSlots = 1024;
constexpr int kMaxHeld = 1'000'000;
constexpr int kMaxVersions = 256;
constexpr size_t kMaxNameBytes = 256;

}  // namespace

void WorkerRecord::Hear(const v1::WorkerState& state, Clock::time_point now) {
  state_ = state;
  last_heard_ = now;
  const auto last =
      std::ranges::find(on_the_way_, state.last_received(), &std::pair<TaskId, Lane>::first);
  if (last == on_the_way_.end()) return;
  for (auto count = last - on_the_way_.begin() + 1; count > 0; --count) {
    --on_the_way_count_[on_the_way_.front().second];
    on_the_way_.pop_front();
  }
}

bool WorkerRecord::HasRoom(Lane lane, bool alone) const {
  if (state_.draining() || alone_[lane] || (alone && given_[lane] > 0)) return false;
  // The slot beyond `slots` is the one that is kept for on-demand work.
  return Load(kOnDemand) + Load(kBatch) <= state_.slots() &&
         (lane == kOnDemand || Load(kBatch) < state_.slots());
}

void WorkerRecord::Give(TaskId id, Lane lane, bool alone) {
  tasks_[id] = lane;
  ++given_[lane];
  if (alone) alone_[lane] = id;
  on_the_way_.emplace_back(id, lane);
  ++on_the_way_count_[lane];
}

bool WorkerRecord::Release(TaskId id) {
  const auto task = tasks_.extract(id);
  if (task.empty()) return false;
  --given_[task.mapped()];
  if (alone_[task.mapped()] == id) alone_[task.mapped()].reset();
  return true;
}

bool WorkerRecord::Serves(const std::string& version) const {
  const auto can_open = [&](const std::string& own) { return SameInstalledData(own, version); };
  return !state_.draining() &&
         (version.empty() || std::ranges::any_of(state_.versions(), can_open));
}

int WorkerRecord::Load(Lane lane) const {
  // Two brokers can fill the same slot at once. The extra task then waits in the worker, and must
  // not count against the on-demand slot.
  const int held =
      lane == kBatch ? std::min(state_.held_batch(), state_.slots()) : state_.held_on_demand();
  return held + on_the_way_count_[lane];
}

bool IsPlausible(const v1::WorkerState& state) {
  const auto is_name = [](const std::string& text) {
    return !text.empty() && text.size() <= kMaxNameBytes;
  };
  const auto within = [](int number, int low, int high) { return number >= low && number <= high; };
  return is_name(state.service()) && state.name().size() <= kMaxNameBytes &&
         within(state.versions_size(), 1, kMaxVersions) &&
         std::ranges::all_of(state.versions(), is_name) && within(state.slots(), 1, kMaxSlots) &&
         within(state.held_on_demand(), 0, kMaxHeld) && within(state.held_batch(), 0, kMaxHeld);
}

}  // namespace diorama::bus
