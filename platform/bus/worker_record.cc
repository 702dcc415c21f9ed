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
  const auto last = std::ranges::find(on_the_way_, state.last_received(), &Sent::id);
  if (last == on_the_way_.end()) return;
  for (auto count = last - on_the_way_.begin() + 1; count > 0; --count) {
    --on_the_way_count_[on_the_way_.front().lane][on_the_way_.front().size];
    on_the_way_.pop_front();
  }
}

bool WorkerRecord::HasRoom(Lane lane, Size size, bool alone) const {
  if (state_.draining() || alone_[lane] || (alone && given_[lane] > 0)) return false;
  // Ordinary tasks turn large as they run, so the whole needs a bound of its own.
  const int held = state_.held_large_on_demand() + state_.held_large_batch() + Load(kOrdinary);
  if (held > 2 * state_.slots() + (lane == kOnDemand ? 1 : 0)) return false;
  // The slot beyond `slots` is the one that is kept for on-demand work.
  return Load(size) <= state_.slots() && (lane == kOnDemand || Load(kBatch, size) < state_.slots());
}

void WorkerRecord::Give(TaskId id, Lane lane, Size size, bool alone) {
  tasks_[id] = lane;
  ++given_[lane];
  if (alone) alone_[lane] = id;
  on_the_way_.push_back({id, lane, size});
  ++on_the_way_count_[lane][size];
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

int WorkerRecord::Load(Lane lane, Size size) const {
  const int on_demand = size == kLarge ? state_.held_large_on_demand() : state_.held_on_demand();
  const int batch = size == kLarge ? state_.held_large_batch() : state_.held_batch();
  // Two brokers can fill the same slot at once. That must not count against the on-demand slot.
  return (lane == kBatch ? std::min(batch, state_.slots()) : on_demand) +
         on_the_way_count_[lane][size];
}

bool IsPlausible(const v1::WorkerState& state) {
  const auto is_name = [](const std::string& text) {
    return !text.empty() && text.size() <= kMaxNameBytes;
  };
  const auto within = [](int number, int low, int high) { return number >= low && number <= high; };
  return is_name(state.service()) && state.name().size() <= kMaxNameBytes &&
         within(state.versions_size(), 1, kMaxVersions) &&
         std::ranges::all_of(state.versions(), is_name) && within(state.slots(), 1, kMaxSlots) &&
         within(state.held_on_demand(), 0, kMaxHeld) && within(state.held_batch(), 0, kMaxHeld) &&
         within(state.held_large_on_demand(), 0, kMaxHeld) &&
         within(state.held_large_batch(), 0, kMaxHeld);
}

}  // namespace diorama::bus
