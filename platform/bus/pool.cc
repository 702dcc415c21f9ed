#include "platform/bus/pool.h"

#include <algorithm>
#include <tuple>

#include "platform/rpc/effort.h"

namespace diorama::bus {
namespace {

// However much on-demand work waits, a worker with no batch task gets one after this many others.
constexpr int kMaxPassedOver = 4;

// Batch work and large requests run at a lower priority, so they hardly slow the others.
auto Busyness(const WorkerRecord& worker, Lane lane, Size size) {
  const double slots = worker.state().slots();
  return std::tuple(lane == kOnDemand ? worker.Load(kOnDemand, size) : 0, worker.Load() / slots);
}

Size SizeOf(const Effort* effort) { return effort->cost() >= kLargeAfter ? kLarge : kOrdinary; }

}  // namespace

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
