#include "platform/bus/pool.h"

#include <algorithm>
#include <tuple>

#include "platform/rpc/effort.h"
#include "platform/store/editions.h"

namespace diorama::bus {
namespace {

constexpr int kMaxSlots = 1024;
constexpr int kMaxHeld = 1'000'000;
constexpr int kMaxVersions = 256;
constexpr size_t kMaxNameBytes = 256;

// However much on-demand work waits, a worker with no batch task gets one after this many others.
constexpr int kMaxPassedOver = 4;

// Batch work and large requests run at a lower priority, so they hardly slow the others.
auto Busyness(const WorkerRecord& worker, Lane lane, Size size) {
  const double slots = worker.state().slots();
  return std::tuple(lane == kOnDemand ? worker.Load(kOnDemand, size) : 0, worker.Load() / slots);
}

Size SizeOf(const Effort* effort) { return effort->cost() >= kLargeAfter ? kLarge : kOrdinary; }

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

void Pool::Enqueue(TaskId id, const Task& task, bool alone, Clock::time_point now) {
  Line& line = lines_.try_emplace(task.version, Line{.last_served = {now, now}}).first->second;
  line.last_used = now;
  line.tasks[task.lane][SizeOf(task.effort.get())][id] = {alone, task.effort};
  ++waiting_[task.lane];
}

void Pool::Dequeue(TaskId id, const Task& task) {
  const auto line = lines_.find(task.version);
  if (line == lines_.end()) return;
  for (auto& tasks : line->second.tasks[task.lane]) {
    if (tasks.erase(id) > 0) --waiting_[task.lane];
  }
}

std::optional<Pool::Match> Pool::MatchNext() {
  const std::optional<Candidate> on_demand = Oldest(kOnDemand);
  const std::optional<Candidate> batch = Oldest(kBatch);
  if (!on_demand && !batch) return std::nullopt;
  const bool starving = batch && batch->match.worker->Load(kBatch, batch->match.size) == 0;
  const Lane lane =
      !on_demand || (starving && batch_passed_over_ >= kMaxPassedOver) ? kBatch : kOnDemand;
  batch_passed_over_ = lane == kBatch ? 0 : batch_passed_over_ + (starving ? 1 : 0);

  const auto& [match, line] = lane == kBatch ? *batch : *on_demand;
  match.worker->Give(match.task, lane, match.size,
                     line->tasks[lane][match.size].extract(match.task).mapped().alone);
  --waiting_[lane];
  return match;
}

std::optional<Pool::Candidate> Pool::Oldest(Lane lane) {
  std::optional<Candidate> oldest;
  for (auto& [version, line] : lines_) {
    auto& [ordinary, large] = line.tasks[lane];
    // A request may have turned large while its task waited.
    while (!ordinary.empty() && SizeOf(ordinary.begin()->second.effort.get()) == kLarge) {
      large.insert(ordinary.extract(ordinary.begin()));
    }
    for (const Size size : kSizes) {
      if (line.tasks[lane][size].empty()) continue;
      const auto& [id, task] = *line.tasks[lane][size].begin();
      if (oldest && oldest->match.task < id) continue;
      WorkerRecord* best = nullptr;
      for (WorkerRecord* worker : workers_) {
        if (!worker->HasRoom(lane, size, task.alone) || !worker->Serves(version)) continue;
        if (best == nullptr || Busyness(*worker, lane, size) < Busyness(*best, lane, size)) {
          best = worker;
        }
      }
      if (best != nullptr) oldest = {{id, best, size}, &line};
    }
  }
  return oldest;
}

std::vector<TaskId> Pool::Stranded(const PerLane<Clock::duration>& patience,
                                   Clock::time_point now) {
  std::vector<TaskId> stranded;
  for (auto& entry : lines_) {
    Line& line = entry.second;
    const auto serves = [&](const WorkerRecord* worker) { return worker->Serves(entry.first); };
    if (std::ranges::any_of(workers_, serves)) line.last_served = {now, now};
    if (IsDeserted()) line.last_served[kBatch] = now;
    for (const Lane lane : kLanes) {
      for (const auto& tasks : line.tasks[lane]) {
        if (!tasks.empty()) line.last_used = now;
        if (now - line.last_served[lane] <= patience[lane]) continue;
        for (const auto& [id, task] : tasks) stranded.push_back(id);
      }
    }
  }
  // An empty line stays a while, so that the rest of a stranded batch need not wait again.
  std::erase_if(lines_,
                [&](const auto& entry) { return now - entry.second.last_used > patience[kBatch]; });
  return stranded;
}

bool Pool::IsDeserted() const {
  return std::ranges::all_of(workers_,
                             [](const auto* worker) { return worker->state().draining(); });
}

PoolStatus Pool::Status() const {
  PoolStatus status{.waiting = waiting_};
  std::vector<WorkerRecord*> youngest_first = workers_;
  std::ranges::sort(youngest_first, std::greater(),
                    [](const WorkerRecord* worker) { return worker->state().started_ms(); });
  for (const WorkerRecord* worker : youngest_first) {
    for (const auto& [id, lane] : worker->tasks()) ++status.running[lane];
    if (worker->state().draining()) continue;
    ++status.workers;
    status.slots += worker->state().slots();
    for (const std::string& version : worker->state().versions()) {
      if (std::ranges::count(status.versions, version) == 0) status.versions.push_back(version);
    }
  }
  return status;
}

}  // namespace diorama::bus
