#include "platform/bus/dispatcher.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "platform/rpc/effort.h"
#include "platform/telemetry/log.h"
#include "platform/telemetry/metrics.h"

namespace diorama::bus {
namespace {

// At a few milliseconds a task, a full queue has moved on by then.
constexpr auto kRetryAfter = std::chrono::milliseconds(500);
constexpr auto kAnnounceEvery = std::chrono::milliseconds(100);

constexpr Counter kLostWorkers{"diorama_workers_lost_total", "Workers that died or fell silent."};
constexpr Counter kRetries{"diorama_task_retries_total", "Tasks given again after a worker left."};
constexpr Histogram kWait{"diorama_task_wait_seconds", "How long tasks waited for a worker."};

absl::StatusOr<std::string> Outcome(v1::TaskResult& result) {
  if (result.code() != 0) return StatusFromWire(result.code(), result.body());
  return std::move(*result.mutable_body());
}

}  // namespace

TaskId Dispatcher::Submit(Task task, Clock::time_point now) {
  const TaskId id = next_id_++;
  Pool& pool = pools_[task.service];
  if (task.request.size() > kMaxMessageBytes) {
    task.done(Invalid("the request for ", task.service, " is over the limit of ", kMaxMessageBytes,
                      " bytes"));
  } else if (pool.waiting(task.lane) >= options_.max_waiting) {
    task.done(BusyError(absl::StrCat("the queue for ", task.service, " is full; try again soon"),
                        kRetryAfter));
  } else {
    if (!task.effort) task.effort = std::make_shared<Effort>();
    Announce(task.effort->cost(), now);
    pool.Enqueue(id, task, /*alone=*/false, now);
    tasks_[id] = {.task = std::move(task), .since = now};
    Match(pool, now);
  }
  return id;
}

void Dispatcher::Abandon(TaskId id, const absl::Status& status) {
  const auto found = tasks_.find(id);
  if (found == tasks_.end()) return;
  const Entry& entry = found->second;
  if (entry.worker != nullptr) {
    outbox_.emplace_back(Letter{entry.worker->peer()}).message.set_cancel(id);
  } else {
    pools_[entry.task.service].Dequeue(id, entry.task);
  }
  Finish(id, status);
}

void Dispatcher::AbandonAll(const absl::Status& status) {
  while (!tasks_.empty()) Abandon(tasks_.begin()->first, status);
}

bool Dispatcher::Receive(const std::string& peer, v1::ToBroker message, Clock::time_point now) {
  if (!IsPlausible(message.state())) return false;
  const auto [found, is_new] = workers_.try_emplace(peer, peer);
  WorkerRecord& worker = found->second;
  if (!is_new && worker.state().service() != message.state().service()) return false;
  Pool& pool = pools_[message.state().service()];
  if (is_new) {
    pool.Add(worker);
    // Prometheus misses a counter's first rise unless it has seen the zero.
    for (const Counter& counter : {kLostWorkers, kRetries}) {
      counter.Add({{"service", message.state().service()}}, 0);
    }
    SendHeartbeat(peer);
  }
  worker.Hear(message.state(), now);
  for (v1::TaskResult& result : *message.mutable_results()) {
    if (!worker.Release(result.id()) || !tasks_.contains(result.id())) continue;
    tasks_[result.id()].task.effort->spent += std::chrono::microseconds(result.spent_us());
    Finish(result.id(), Outcome(result));
  }
  if (message.goodbye()) Dismiss(peer, /*cause=*/nullptr, now);
  Match(pool, now);
  return true;
}

void Dispatcher::Bounce(const std::vector<Letter>& letters, Clock::time_point now) {
  // A task that never reached its worker cannot have killed it.
  for (const auto& [peer, message] : letters) {
    const auto worker = workers_.find(peer);
    const TaskId id = message.task().id();
    if (worker != workers_.end() && worker->second.Release(id)) Requeue(id, now);
  }
  for (const Letter& letter : letters) Dismiss(letter.peer, "has gone", now);
  for (auto& [service, pool] : pools_) Match(pool, now);
}

void Dispatcher::Tick(Clock::time_point now) {
  std::vector<std::string> silent;
  for (const auto& [peer, worker] : workers_) {
    if (now - worker.last_heard() > options_.failure_timeout) silent.push_back(peer);
  }
  for (const std::string& peer : silent) Dismiss(peer, "has fallen silent", now);
  if (now >= next_heartbeat_) {
    next_heartbeat_ = now + options_.failure_timeout / 5;
    for (const auto& [peer, worker] : workers_) SendHeartbeat(peer);
  }

  std::vector<std::pair<TaskId, absl::Status>> ended;
  std::chrono::microseconds least_cost = kHugeAfter;
  for (const auto& [id, entry] : tasks_) {
    if (Effort& effort = *entry.task.effort; entry.worker != nullptr) {
      effort.longest_task = std::max(
          effort.longest_task, std::chrono::ceil<std::chrono::microseconds>(now - entry.since));
      least_cost = std::min(least_cost, effort.cost());
    }
    if (now < entry.task.deadline) continue;
    ended.emplace_back(id, absl::DeadlineExceededError(
                               absl::StrCat("the deadline passed while waiting for ",
                                            entry.worker != nullptr ? "the " : "a free ",
                                            absl::AsciiStrToLower(entry.task.service), " worker")));
  }
  for (auto& [service, pool] : pools_) {
    for (const TaskId id : pool.Stranded({options_.failure_timeout, options_.version_wait}, now)) {
      const std::string none = absl::StrCat("no ", absl::AsciiStrToLower(service), " worker ");
      ended.emplace_back(id, pool.IsDeserted()
                                 ? absl::UnavailableError(none + "is running")
                                 : absl::FailedPreconditionError(none + "serves version " +
                                                                 tasks_[id].task.version));
    }
  }
  Announce(least_cost, now);
  for (const auto& [id, status] : ended) Abandon(id, status);
  for (auto& [service, pool] : pools_) Match(pool, now);
}

ClusterStatus Dispatcher::Status() const {
  ClusterStatus status;
  for (const auto& [service, pool] : pools_) status[service] = pool.Status();
  return status;
}

std::vector<v1::WorkerReport> Dispatcher::Workers() const {
  std::vector<v1::WorkerReport> workers;
  for (const auto& [peer, worker] : workers_) {
    const v1::WorkerState& state = worker.state();
    v1::WorkerReport& report = workers.emplace_back();
    report.set_service(state.service());
    report.set_name(state.name());
    report.set_version(state.versions(0));
    report.set_slots(state.slots());
    report.set_tasks(worker.Load());
    report.set_draining(state.draining());
    report.set_started_ms(state.started_ms());
  }
  std::ranges::sort(workers, {},
                    [](const auto& each) { return std::tie(each.service(), each.name()); });
  return workers;
}

void Dispatcher::Match(Pool& pool, Clock::time_point now) {
  while (const std::optional<Pool::Match> match = pool.MatchNext()) {
    Entry& entry = tasks_[match->task];
    entry.worker = match->worker;
    kWait.Observe({{"service", entry.task.service}, {"lane", LaneName(entry.task.lane)}},
                  now - std::exchange(entry.since, now));
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(entry.task.deadline - now);
    v1::Task& sent = *outbox_.emplace_back(Letter{entry.worker->peer()}).message.mutable_task();
    sent.set_id(match->task);
    sent.set_method(entry.task.method);
    sent.set_request(entry.task.request);
    sent.set_version(entry.task.version);
    sent.set_request_id(entry.task.trace.request_id);
    sent.set_traceparent(entry.task.trace.traceparent);
    sent.set_batch(entry.task.lane == kBatch);
    sent.set_large(match->size == kLarge);
    sent.set_spent_us(entry.task.effort->spent.count());
    sent.set_timeout_ms(std::min(left, options_.task_timeout).count());
  }
}

void Dispatcher::Finish(TaskId id, absl::StatusOr<std::string> result) {
  if (auto entry = tasks_.extract(id); !entry.empty()) entry.mapped().task.done(std::move(result));
}

void Dispatcher::Requeue(TaskId id, Clock::time_point now) {
  const auto found = tasks_.find(id);
  if (found == tasks_.end()) return;
  Entry& entry = found->second;
  entry.worker = nullptr;
  entry.since = now;
  const bool last_try = entry.lost_workers == kMaxLostWorkers - 1;
  pools_[entry.task.service].Enqueue(id, entry.task, /*alone=*/last_try, now);
  kRetries.Add({{"service", entry.task.service}});
}

void Dispatcher::Dismiss(const std::string& peer, const char* cause, Clock::time_point now) {
  auto dismissed = workers_.extract(peer);
  if (dismissed.empty()) return;
  WorkerRecord& worker = dismissed.mapped();
  const std::string name = absl::AsciiStrToLower(worker.state().service());
  pools_[worker.state().service()].Remove(worker);
  if (cause != nullptr) {
    LogWarning(absl::StrCat("the ", name, " worker ", worker.state().name(), " ", cause, ", with ",
                            worker.tasks().size(), " tasks"));
    kLostWorkers.Add({{"service", worker.state().service()}});
  }
  for (const auto& [id, lane] : worker.tasks()) {
    const auto entry = tasks_.find(id);
    if (entry != tasks_.end() && cause != nullptr &&
        ++entry->second.lost_workers >= kMaxLostWorkers) {
      Finish(id, absl::AbortedError(absl::StrCat(kMaxLostWorkers, " ", name,
                                                 " workers died or hung while running its ",
                                                 entry->second.task.method, " task")));
    }
    Requeue(id, now);
  }
}

void Dispatcher::Announce(std::chrono::microseconds cost, Clock::time_point now) {
  if (cost >= kHugeAfter || (now < next_announcement_ && 2 * cost >= announced_)) return;
  next_announcement_ = now + kAnnounceEvery;
  announced_ = cost;
  for (const auto& [peer, worker] : workers_) {
    if (worker.Load(kLarge) == 0) continue;
    outbox_.emplace_back(Letter{peer}).message.set_give_way_to_us(cost.count());
  }
}

void Dispatcher::SendHeartbeat(const std::string& peer) {
  outbox_.emplace_back(Letter{peer})
      .message.mutable_heartbeat()
      ->set_failure_timeout_ms(static_cast<int>(options_.failure_timeout.count()));
}

}  // namespace diorama::bus
