#include "services/gateway/jobs/job_runner.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "pipeline/versions.h"
#include "platform/rpc/service.h"
#include "platform/telemetry/log.h"
#include "services/gateway/jobs/crowd_wait.h"
#include "services/gateway/jobs/job_list.h"
#include "services/gateway/jobs/job_records.h"

namespace diorama::gateway {
namespace {

using std::chrono::milliseconds;

// Jobs at once, each on a thread. Even with no workers a few start, so that their tasks show as a
// backlog and workers are scaled up.
constexpr int kMinRunning = 4;
constexpr int kMaxRunning = 1024;
// How late a job that another gateway accepted is seen.
constexpr milliseconds kLookAgain(100);
constexpr milliseconds kRetryPause(250);
constexpr milliseconds kSweepEvery(60'000);
// Tries of a job that fails in a way that may pass, such as a worker with no room for it.
constexpr int kMaxTries = 3;
// A job that this many gateways took up and never ended is taken to be what kills them.
constexpr int kMaxAttempts = 10;

// Part of the cluster is away or busy, and an accepted job waits for as long as that takes.
bool IsOutage(const absl::Status& status) {
  return absl::IsUnavailable(status) || RetryAfter(status).count() > 0;
}

bool WouldRecur(const absl::Status& status) {
  return absl::IsInvalidArgument(status) || absl::IsNotFound(status) || absl::IsAborted(status) ||
         absl::IsFailedPrecondition(status);
}

}  // namespace

JobRunner::JobRunner(Backend& backend, JobBook& book, JobNews& news, const Options& options)
    : backend_(backend),
      book_(book),
      news_(news),
      options_(options),
      threads_(kJobQueues.size() * kMaxRunning),
      supervisor_([this](const std::stop_token& stop) { Supervise(stop); }),
      sweeper_([this](const std::stop_token& stop) {
        for (const Call call{stop}; call.Sleep(std::min(kSweepEvery, options_.retention)).ok();) {
          absl::Status swept = SweepBatches(store_, options_.retention, call);
          swept.Update(SweepFailures(store_));
          if (!swept.ok()) LogFailure("forget old batches", swept);
        }
      }) {}

void JobRunner::Drain(Clock::time_point deadline) {
  draining_ = true;
  JobNews::Listener listener(news_, kJobQueue);
  while (running() > 0 && listener.Wait({.deadline = deadline}, kLookAgain).ok()) {
  }
  supervisor_ = {};
  for (auto& [entry, stop] : Snapshot()) stop.request_stop();
  while (running() > 0) listener.Wait({}, kLookAgain).IgnoreError();
}

int JobRunner::running() const {
  const std::lock_guard lock(mutex_);
  return static_cast<int>(running_.size());
}

std::map<QueuedJob, std::stop_source> JobRunner::Snapshot() const {
  const std::lock_guard lock(mutex_);
  return running_;
}

void JobRunner::Supervise(const std::stop_token& stop) {
  JobNews::Listener listener(news_, kJobQueue);
  const milliseconds renew_every = options_.bus.failure_timeout / 5;
  Clock::time_point next_renewal;
  do {
    absl::Status status;
    if (Clock::now() >= next_renewal) {
      next_renewal = Clock::now() + renew_every;
      status.Update(RenewClaims());
      status.Update(StopEnded());
    }
    if (!draining_) status.Update(ClaimJobs());
    if (!status.ok()) LogFailure("take jobs", status);
  } while (listener.Wait({stop}, std::min(kLookAgain, renew_every)).ok());
}

absl::Status JobRunner::ClaimJobs() {
  int slots = 0;
  for (const auto& [service, pool] : backend_.broker().Status()) slots += pool.slots;
  const int most = std::clamp(slots, kMinRunning, kMaxRunning);
  const int64_t accepted = book_.accepted();
  if (std::exchange(batches_seen_, accepted) != accepted) look_again_.clear();
  std::map<std::string, int> busy;
  for (const std::lock_guard lock(mutex_); const auto& [entry, stop] : running_)
    ++busy[entry.queue];
  for (const char* name : kJobQueues) {
    // A queue gets its equal share at once, without waiting for another's jobs to end.
    const int own = busy.contains(name) ? busy[name] : 0;
    const int share = std::max<int>(1, most / (busy.size() + (own == 0 ? 1 : 0)));
    const int room = std::max(most - running(), share - own);
    if (room <= 0 || Clock::now() < look_again_[name]) continue;
    ASSIGN_OR_RETURN(const Store::Entries entries,
                     store_.Claim(name, room, options_.bus.failure_timeout));
    if (std::ssize(entries) < room) look_again_[name] = Clock::now() + kLookAgain / 2;
    for (const StreamEntry& entry : entries) Start({name, entry.id, entry.value});
  }
  return absl::OkStatus();
}

void JobRunner::Start(const QueuedJob& entry) {
  const std::lock_guard lock(mutex_);
  const auto [job, is_new] = running_.try_emplace(entry);
  if (!is_new) return;  // Its claim lapsed while the store was away.
  threads_.Run([this, entry, call = Call{job->second.get_token()}] {
    // After a failure the claim lapses, and the job is taken up again.
    if (const absl::Status ran = Run(entry, call); !ran.ok() && !call.stop.stop_requested()) {
      LogFailure("finish job " + entry.job_id + " yet", ran);
    }
    std::unique_lock finished(mutex_);
    running_.erase(entry);
    finished.unlock();
    news_.Tell(kJobQueue);
  });
}

absl::Status JobRunner::RenewClaims() {
  std::map<std::string, std::vector<std::string>> entry_ids;
  for (const auto& [entry, stop] : Snapshot()) entry_ids[entry.queue].push_back(entry.entry_id);
  for (const auto& [queue, ids] : entry_ids) RETURN_IF_ERROR(store_.Renew(queue, ids));
  return absl::OkStatus();
}

absl::Status JobRunner::StopEnded() {
  std::map<QueuedJob, std::stop_source> running = Snapshot();
  std::vector<std::string> ids;
  for (const auto& [entry, stop] : running) ids.push_back(entry.job_id);
  ASSIGN_OR_RETURN(const auto stored, ReadJobs(store_, ids));
  for (auto next = stored.begin(); auto& [entry, stop] : running) {
    if (!*next || HasEnded(**next)) stop.request_stop();
    ++next;
  }
  return absl::OkStatus();
}

// Whether the job needed other versions, and now has them.
absl::StatusOr<bool> JobRunner::Upgrade(const QueuedJob& entry, const v1::Job& job,
                                        const Call& call) {
  ASSIGN_OR_RETURN(const v1::Versions nearest,
                   backend_.versions().Nearest(job.request().versions(), call));
  if (nearest.SerializeAsString() == job.request().versions().SerializeAsString()) return false;
  RETURN_IF_ERROR(book_.Upgrade(entry, nearest));
  return true;
}

absl::StatusOr<bool> JobRunner::IsReady(const QueuedJob& entry, const Call& call) {
  ASSIGN_OR_RETURN(const auto stored, ReadJobs(store_, {entry.job_id}));
  const std::optional<v1::Job>& job = stored.front();
  if (!job || HasEnded(*job)) return true;
  const int age = strverscmp(pipeline::GeneratorVersion().c_str(),
                             job->request().versions().generator().c_str());
  // A later release is being rolled out, and will take its own jobs, unless that was undone.
  if (age < 0 &&
      NowMs() - std::max(started_ms_, job->accepted_ms()) < options_.bus.version_wait.count()) {
    RETURN_IF_ERROR(
        call.Sleep(options_.bus.failure_timeout / 5));  // Or it would claim all of them at once.
    return false;
  }
  if (age != 0) {
    RETURN_IF_ERROR(Upgrade(entry, *job, call).status());
    return IsReady(entry, call);
  }
  if (job->request().crowd_wait().seconds() == 0) return true;
  ASSIGN_OR_RETURN(const auto knowledge, KnowledgeAfterWait(*job, store_, backend_.broker(), call));
  if (knowledge) RETURN_IF_ERROR(book_.EndWait(entry, *knowledge));
  return knowledge.has_value();
}

absl::Status JobRunner::Run(const QueuedJob& entry, const Call& call) {
  // A job that waits holds no thread: its claim lapses, and then any gateway looks again.
  ASSIGN_OR_RETURN(const bool is_ready, IsReady(entry, call));
  if (!is_ready) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::optional<v1::Job> job, book_.Begin(entry));
  if (!job) return absl::OkStatus();
  Call traced = call;
  traced.trace = Trace::Continue(job->request_id(), job->traceparent());
  traced.effort = backend_.EffortOf(job->request_id());
  absl::StatusOr<v1::SceneFiles> result;
  const absl::Status status = RunCall("Gateway", "RunJob", traced,
                                      [&] { return (result = Attempt(*job, traced)).status(); });
  if (!status.ok()) result = status;
  // It waits for room, or starts again if its knowledge or library has gone with its workers.
  const bool waits =
      absl::IsResourceExhausted(status) || (!status.ok() && call.stop.stop_requested()) ||
      (absl::IsFailedPrecondition(status) && Upgrade(entry, *job, call).value_or(true));
  absl::Status recorded;
  do {
    recorded = waits ? book_.GiveBack(entry) : book_.End(entry, result);
  } while ((absl::IsUnavailable(recorded) || absl::IsResourceExhausted(recorded)) &&
           call.Sleep(kRetryPause).ok());
  return recorded;
}

absl::StatusOr<v1::SceneFiles> JobRunner::Attempt(const v1::Job& job, const Call& call) {
  if (job.attempts() > kMaxAttempts) {
    return absl::AbortedError(absl::StrCat(kMaxAttempts, " gateways died while running this job"));
  }
  for (int tries = 0;;) {
    absl::StatusOr<v1::SceneFiles> result =
        backend_.scenes().Make(job.request(), bus::kBatch, call);
    if (result.ok() || WouldRecur(result.status())) return result;
    if (!IsOutage(result.status()) && ++tries == kMaxTries) return result;
    RETURN_IF_ERROR(call.Sleep(kRetryPause));
    LogFailure("finish job " + job.id() + " yet", result.status());
  }
}

}  // namespace diorama::gateway
