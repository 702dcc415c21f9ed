#include "services/gateway/jobs/job_book.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "platform/blobs/content_hash.h"
#include "platform/store/random_id.h"
#include "platform/telemetry/metrics.h"
#include "services/gateway/jobs/job_records.h"

namespace diorama::gateway {
namespace {

constexpr auto kRetryAfter = std::chrono::seconds(1);
constexpr size_t kRecentRequests = 4096;

constexpr Counter kAccepted{"diorama_jobs_accepted_total", "Jobs that this gateway accepted."};
constexpr Counter kTakenOver{"diorama_jobs_taken_over_total",
                             "Jobs that a gateway left unfinished."};
constexpr Counter kEnded{"diorama_jobs_ended_total", "Jobs that this gateway ended, by state."};

std::string Fingerprint(const JobBook::Requests& requests) {
  std::string hashes;
  for (const v1::GenerateRequest& request : requests) {
    hashes += ContentHash(request.SerializeAsString());
  }
  return ContentHash(hashes);
}

absl::StatusOr<v1::Batch> ReadSame(Store& store, const v1::Batch& batch) {
  ASSIGN_OR_RETURN(v1::Batch earlier, ReadBatch(store, batch.id()));
  if (earlier.fingerprint() == batch.fingerprint()) return earlier;
  return absl::AlreadyExistsError("this idempotency key was used for other work; choose a new one");
}

Change Creation(const v1::Batch& batch, JobBook::Requests requests, const char* queue,
                const Trace& trace) {
  const std::string record = EncodeRecord(batch);
  Change change;
  change.Expect(BatchKey(batch.id()), std::nullopt);
  change.Put(BatchKey(batch.id()), record).Append(kBatchLog, record);
  v1::Job job;
  job.set_batch(batch.id());
  job.set_batch_size(batch.size());
  job.set_request_id(trace.request_id);
  job.set_traceparent(trace.traceparent);
  job.set_state(v1::Job::QUEUED);
  job.set_accepted_ms(batch.accepted_ms());
  for (int index = 0; index < batch.size(); ++index) {
    job.set_id(JobId(batch.id(), index));
    job.set_index(index);
    *job.mutable_request() = std::move(requests[index]);
    change.Put(JobKey(job.id()), EncodeRecord(job)).Append(queue, job.id());
  }
  return change;
}

}  // namespace

absl::StatusOr<v1::Batch> JobBook::Accept(Requests requests, const std::string& idempotency_key,
                                          const Trace& trace,
                                          const std::function<absl::Status(Requests&)>& fix) {
  v1::Batch batch;
  batch.set_id(idempotency_key.empty() ? RandomId() : ContentHash("key " + idempotency_key));
  batch.set_size(static_cast<int>(requests.size()));
  batch.set_fingerprint(Fingerprint(requests));
  batch.set_accepted_ms(NowMs());
  if (auto earlier = ReadSame(store_, batch); !absl::IsNotFound(earlier.status())) return earlier;

  ASSIGN_OR_RETURN(const char* const queue, ChooseQueue(requests.size(), trace.request_id));
  RETURN_IF_ERROR(fix(requests));
  ASSIGN_OR_RETURN(const bool is_first,
                   store_.Commit(Creation(batch, std::move(requests), queue, trace)));
  if (!is_first) return ReadSame(store_, batch);
  kAccepted.Add({}, batch.size());
  ++accepted_;
  news_.Tell(kJobQueue);
  return batch;
}

absl::StatusOr<const char*> JobBook::ChooseQueue(size_t new_jobs, const std::string& request_id) {
  if (new_jobs > static_cast<size_t>(max_jobs_)) {
    return Invalid("the queue holds at most ", max_jobs_,
                   " jobs; split this batch, or ask the operator to raise --max-jobs");
  }
  std::vector<int64_t> lengths;
  for (const char* queue : kJobQueues) {
    ASSIGN_OR_RETURN(lengths.emplace_back(), store_.Length(queue));
  }
  const int64_t queued = std::reduce(lengths.begin(), lengths.end());
  if (queued + static_cast<int64_t>(new_jobs) <= max_jobs_) {
    // Jobs that come one by one under one request id, as those of `diorama batch` do, are a batch.
    const std::lock_guard lock(mutex_);
    if (recent_.size() == kRecentRequests) recent_.clear();
    const auto [chosen, is_new] = recent_.try_emplace(request_id, kJobQueues[0]);
    if (new_jobs > 1 || (!is_new && chosen->second == kJobQueues[0])) {
      const auto shortest = std::min_element(lengths.begin() + 1, lengths.end());
      chosen->second = kJobQueues[shortest - lengths.begin()];
    }
    return chosen->second;
  }
  return BusyError(
      absl::StrCat("the queue holds ", queued, " of at most ", max_jobs_, " jobs; try again soon"),
      kRetryAfter);
}

absl::Status JobBook::Upgrade(const QueuedJob& entry, const v1::Versions& versions) {
  const auto upgrade = [&](v1::Job& job) {
    if (!job.has_accepted_versions()) *job.mutable_accepted_versions() = job.request().versions();
    *job.mutable_request()->mutable_versions() = versions;
  };
  return Edit(entry, upgrade).status();
}

absl::Status JobBook::EndWait(const QueuedJob& entry, const std::string& knowledge) {
  const auto fix = [&](v1::Job& job) {
    if (!job.request().has_crowd_wait()) return;
    job.mutable_request()->clear_crowd_wait();
    job.mutable_request()->mutable_versions()->set_knowledge(knowledge);
  };
  return Edit(entry, fix).status();
}

absl::StatusOr<std::optional<v1::Job>> JobBook::Begin(const QueuedJob& entry) {
  absl::StatusOr<v1::Job> job = Edit(entry, [](v1::Job& queued) {
    queued.set_state(v1::Job::RUNNING);
    queued.set_attempts(queued.attempts() + 1);
  });
  if (!job.ok() && !absl::IsNotFound(job.status())) return job.status();
  if (!job.ok() || HasEnded(*job)) return std::nullopt;
  kTakenOver.Add({}, job->attempts() > 1 ? 1 : 0);
  return *std::move(job);
}

absl::Status JobBook::GiveBack(const QueuedJob& entry) {
  const auto undo = [](v1::Job& job) {
    job.set_state(v1::Job::QUEUED);
    job.set_attempts(job.attempts() - 1);
  };
  return Edit(entry, undo).status();
}

absl::Status JobBook::End(const QueuedJob& entry, const absl::StatusOr<v1::SceneFiles>& result) {
  const auto record_result = [&](v1::Job& job) {
    job.set_state(result.ok() ? v1::Job::DONE : v1::Job::FAILED);
    if (result.ok()) {
      *job.mutable_files() = *result;
    } else {
      job.mutable_error()->set_code(static_cast<int>(result.status().code()));
      job.mutable_error()->set_message(std::string(result.status().message()));
    }
  };
  return Edit(entry, record_result).status();
}

absl::StatusOr<v1::Job> JobBook::Cancel(const std::string& id) {
  // Its entry stays until it is claimed, as only a claim tells which entry is a job's.
  return Edit({.job_id = id}, [](v1::Job& job) { job.set_state(v1::Job::CANCELLED); });
}

absl::StatusOr<v1::Job> JobBook::Edit(const QueuedJob& entry,
                                      const std::function<void(v1::Job&)>& edit) {
  const auto& [queue, entry_id, id] = entry;
  while (true) {
    ASSIGN_OR_RETURN(const std::optional<std::string> record, store_.Get(JobKey(id)));
    v1::Job job;
    if (record) RETURN_IF_ERROR(DecodeRecord(*record, job));
    const bool was_open = record && !HasEnded(job);
    if (was_open) edit(job);
    const bool ends_now = was_open && HasEnded(job);

    Change change;
    // The removal is first, because a Redis that is full lets a script go on that began by freeing.
    if ((ends_now || !was_open) && !entry_id.empty()) change.Remove(queue, entry_id);
    if (ends_now) {
      job.set_ended_ms(NowMs());
      if (job.batch_size() > 1) change.Append(EndedStream(job.batch()), id);
      if (job.state() == v1::Job::FAILED) change.Append(kFailedJobs, id);
    }
    if (was_open) {
      const auto lifetime = ends_now ? retention_ : std::chrono::milliseconds();
      change.Expect(JobKey(id), record).Put(JobKey(id), EncodeRecord(job), lifetime);
    }
    if (!change.writes.empty()) {
      ASSIGN_OR_RETURN(const bool unchanged_meanwhile, store_.Commit(change));
      if (!unchanged_meanwhile) continue;
    }
    if (!record) return NoSuchJob(id);
    if (ends_now) kEnded.Add({{"state", v1::Job::State_Name(job.state())}});
    news_.Tell(job.batch());
    return job;
  }
}

}  // namespace diorama::gateway
