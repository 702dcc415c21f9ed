#include "services/gateway/jobs/job_runner.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "pipeline/versions.h"
#include "platform/rpc/service.h"
#include "platform/telemetry/log.h"
#include "services/gateway/jobs/crowd_wait.h"
#include "services/gateway/jobs/job_failures.h"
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
// Tries of a job that fails in a way that may pass, such as a full disk on one worker.
constexpr int kMaxTries = 3;
// A job that this many gateways took up and never ended is taken to be what kills them.
constexpr int kMaxAttempts = 10;

// Part of the cluster is away or busy, and an accepted job waits for as long as that takes.
bool IsOutage(const absl::Status& status) {
  return absl::IsUnavailable(status) || RetryAfter(status).count() > 0;
}

bool WouldRecur(const absl::Status& status) {
  return absl::IsInvalidArgument(status) || absl::IsNotFound(status) || absl::IsAborted(status) ||
         absl::IsFailedPrecondition(status) || absl::IsDeadlineExceeded(status);
}

}  // namespace

JobRunner::JobRunner(Store& store, JobBook& book, JobNews& news, SceneSource& scenes,
                     bus::Broker& broker, const Timing& timing)
    : store_(store),
      book_(book),
      news_(news),
      scenes_(scenes),
      broker_(broker),
      timing_(timing),
      started_ms_(NowMs()),
      threads_(kMaxRunning),
      supervisor_([this](const std::stop_token& stop) { Supervise(stop); }),
      sweeper_([this](const std::stop_token& stop) {
        for (const Call call{stop}; call.Sleep(std::min(kSweepEvery, timing_.retention)).ok();) {
          absl::Status swept = SweepBatches(store_, timing_.retention, call);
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
  for (auto& [entry_id, job] : Snapshot()) job.stop.request_stop();
  while (running() > 0) listener.Wait({}, kLookAgain).IgnoreError();
}

int JobRunner::running() const {
  const std::lock_guard lock(mutex_);
  return static_cast<int>(running_.size());
}

std::map<std::string, JobRunner::Running> JobRunner::Snapshot() const {
  const std::lock_guard lock(mutex_);
  return running_;
}

void JobRunner::Supervise(const std::stop_token& stop) {
  JobNews::Listener listener(news_, kJobQueue);
  const milliseconds renew_every = timing_.lease / 5;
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
  for (const auto& [service, pool] : broker_.Status()) slots += pool.slots;
  const int room = std::clamp(slots, kMinRunning, kMaxRunning) - running();
  if (room <= 0) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Store::Entries entries, store_.Claim(kJobQueue, room, timing_.lease));
  for (const StreamEntry& entry : entries) {
    const std::lock_guard lock(mutex_);
    const auto [job, is_new] = running_.try_emplace(entry.id, Running{entry.value});
    if (!is_new) continue;  // Its claim lapsed while the store was away.
    threads_.Run([this, entry, stop = job->second.stop.get_token()] {
      // After a failure the claim lapses, and the job is taken up again.
      if (const absl::Status ran = Run(entry, {stop}); !ran.ok() && !stop.stop_requested()) {
        LogFailure("record job " + entry.value, ran);
      }
      std::unique_lock finished(mutex_);
      running_.erase(entry.id);
      finished.unlock();
      news_.Tell(kJobQueue);
    });
  }
  return absl::OkStatus();
}

absl::Status JobRunner::RenewClaims() {
  std::vector<std::string> entry_ids;
  for (const auto& [entry_id, job] : Snapshot()) entry_ids.push_back(entry_id);
  return entry_ids.empty() ? absl::OkStatus() : store_.Renew(kJobQueue, entry_ids);
}

absl::Status JobRunner::StopEnded() {
  std::map<std::string, Running> running = Snapshot();
  std::vector<std::string> ids;
  for (const auto& [entry_id, job] : running) ids.push_back(job.job_id);
  ASSIGN_OR_RETURN(const auto stored, ReadJobs(store_, ids));
  for (auto next = stored.begin(); auto& [entry_id, job] : running) {
    if (!*next || HasEnded(**next)) job.stop.request_stop();
    ++next;
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> JobRunner::WaitsForCrowd(const StreamEntry& entry, const Call& call) {
  ASSIGN_OR_RETURN(const auto stored, ReadJobs(store_, {entry.value}));
  const std::optional<v1::Job>& job = stored.front();
  if (!job || HasEnded(*job) || job->request().crowd_wait().seconds() == 0) return false;
  ASSIGN_OR_RETURN(const auto knowledge, KnowledgeAfterWait(*job, store_, broker_, call));
  if (knowledge) RETURN_IF_ERROR(book_.EndWait(entry, *knowledge));
  return !knowledge;
}

absl::Status JobRunner::Run(const StreamEntry& entry, const Call& call) {
  // A job that waits holds no thread: its claim lapses, and then any gateway looks again.
  ASSIGN_OR_RETURN(const bool waits, WaitsForCrowd(entry, call));
  if (waits) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::optional<v1::Job> job, book_.Begin(entry));
  if (!job) return absl::OkStatus();
  if (job->request().versions().generator() != pipeline::GeneratorVersion() &&
      NowMs() - std::max(started_ms_, job->accepted_ms()) < timing_.version_wait.count()) {
    RETURN_IF_ERROR(book_.GiveBack(entry));
    return call.Sleep(timing_.lease / 5);  // Or it would claim that release's whole queue at once.
  }
  Call traced = call;
  traced.trace = Trace::Continue(job->request_id(), job->traceparent());
  absl::StatusOr<v1::SceneFiles> result;
  const absl::Status status = RunCall("Gateway", "RunJob", traced,
                                      [&] { return (result = Attempt(*job, traced)).status(); });
  if (!status.ok()) result = status;
  if (!result.ok() && call.stop.stop_requested()) return book_.GiveBack(entry);
  absl::Status recorded = book_.End(entry, result);
  while (IsOutage(recorded) && call.Sleep(kRetryPause).ok()) recorded = book_.End(entry, result);
  return recorded;
}

absl::StatusOr<v1::SceneFiles> JobRunner::Attempt(const v1::Job& job, const Call& call) {
  if (const std::string& release = job.request().versions().generator();
      release != pipeline::GeneratorVersion()) {
    return absl::FailedPreconditionError(
        absl::StrCat("no gateway of release ", release, " took this job up; submit it again"));
  }
  if (job.attempts() > kMaxAttempts) {
    return absl::AbortedError(absl::StrCat(kMaxAttempts, " gateways died while running this job"));
  }
  for (int tries = 0;;) {
    absl::StatusOr<v1::SceneFiles> result = scenes_.Make(job.request(), bus::kBatch, call);
    if (result.ok() || WouldRecur(result.status())) return result;
    if (!IsOutage(result.status()) && ++tries == kMaxTries) return result;
    RETURN_IF_ERROR(call.Sleep(kRetryPause));
    LogFailure("finish job " + job.id() + " yet", result.status());
  }
}

}  // namespace diorama::gateway
