#include "services/gateway/operations/operations.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "pipeline/versions.h"
#include "platform/bus/worker.h"
#include "platform/telemetry/metrics.h"
#include "services/gateway/backend.h"
#include "services/gateway/jobs/job_list.h"
#include "services/gateway/jobs/job_records.h"
#include "services/gateway/scenes/served_versions.h"

namespace diorama::gateway {
namespace {

constexpr Gauge kWorkers{"diorama_workers", "Workers that take tasks from this gateway."};
constexpr Gauge kSlots{"diorama_slots", "Tasks that those workers run at once."};
constexpr Gauge kWaiting{"diorama_tasks_waiting", "Tasks in this gateway that have no worker yet."};
constexpr Gauge kRunning{"diorama_tasks_running", "This gateway's tasks that are on a worker."};
constexpr Gauge kUnfinished{"diorama_jobs_unfinished", "Jobs in the stream, over all gateways."};
constexpr Gauge kRunningJobs{"diorama_jobs_running", "Jobs that this gateway has taken up."};
constexpr Gauge kFailed{"diorama_jobs_failed", "Failed jobs not yet retried, over all gateways."};
constexpr Gauge kOldest{"diorama_oldest_job_seconds", "The age of the oldest unfinished job."};
constexpr Gauge kBacklog{
    "diorama_backlog",
    "Tasks that wait for a service, and its share of the jobs that still wait in the stream."};

// Sets the gauges of this gateway's `pools`, and of the jobs and gateways of `cluster`, the first
// of which is this one.
void SetClusterGauges(bus::ClusterStatus pools, const v1::Cluster& cluster) {
  kUnfinished.Set({}, static_cast<double>(cluster.unfinished_jobs()));
  kRunningJobs.Set({}, cluster.gateways(0).running_jobs());
  kFailed.Set({}, static_cast<double>(cluster.failed_jobs()));
  const int64_t oldest = cluster.oldest_accepted_ms();
  kOldest.Set({}, oldest == 0 ? 0 : static_cast<double>(NowMs() - oldest) / 1000);

  // The jobs in the stream will pile up where those that run are piling up now. Each gateway counts
  // an equal part of them, so that the sum over gateways counts them once.
  int64_t unclaimed = cluster.unfinished_jobs();
  for (const v1::GatewayReport& gateway : cluster.gateways()) unclaimed -= gateway.running_jobs();
  const double in_stream = std::max<double>(0, unclaimed) / cluster.gateways_size();
  for (const char* service : kPipelineServices) pools[service];
  int batch_tasks = 0;
  for (const auto& [service, pool] : pools) {
    batch_tasks += pool.waiting[bus::kBatch] + pool.running[bus::kBatch];
  }
  for (const auto& [service, pool] : pools) {
    kWorkers.Set({{"service", service}}, pool.workers);
    kSlots.Set({{"service", service}}, pool.slots);
    for (const bus::Lane lane : bus::kLanes) {
      const Labels labels = {{"service", service}, {"lane", bus::LaneName(lane)}};
      kWaiting.Set(labels, pool.waiting[lane]);
      kRunning.Set(labels, pool.running[lane]);
    }
    const double share =
        static_cast<double>(pool.waiting[bus::kBatch] + pool.running[bus::kBatch]) /
        std::max(1, batch_tasks);
    kBacklog.Set({{"service", service}},
                 pool.waiting[bus::kOnDemand] + pool.waiting[bus::kBatch] + share * in_stream);
  }
}

constexpr int kFailuresShown = 20;

void SumQueues(v1::Cluster& cluster) {
  std::map<std::string, v1::QueueReport> sums;
  for (const v1::GatewayReport& gateway : cluster.gateways()) {
    for (const v1::QueueReport& queue : gateway.queues()) {
      v1::QueueReport& sum = sums[queue.service()];
      sum.set_service(queue.service());
      sum.set_waiting_on_demand(sum.waiting_on_demand() + queue.waiting_on_demand());
      sum.set_waiting_batch(sum.waiting_batch() + queue.waiting_batch());
      sum.set_running(sum.running() + queue.running());
    }
  }
  for (const auto& [service, sum] : sums) *cluster.add_queues() = sum;
}

}  // namespace

Operations::Operations(Backend& backend, JobBook& book, const JobRunner& runner,
                       const Options& options)
    : backend_(backend),
      store_(*backend.environment().store),
      book_(book),
      runner_(runner),
      roster_(store_, options.report_every, [this] { return Report(); }) {}

absl::StatusOr<v1::Cluster> Operations::GetCluster(const v1::GetClusterRequest& /*request*/) const {
  v1::Cluster cluster;
  if (const auto versions = backend_.versions().Current(Call::Within({})); versions.ok()) {
    *cluster.mutable_versions() = *versions;
  }
  roster_.AddGateways(cluster);
  SumQueues(cluster);
  for (const v1::WorkerReport& worker : backend_.broker().Workers())
    *cluster.add_workers() = worker;
  RETURN_IF_ERROR(CountJobs(cluster));
  ASSIGN_OR_RETURN(const std::vector<v1::Job> failures, ReadFailures(store_, kFailuresShown));
  for (const v1::Job& job : failures) *cluster.add_failures() = job;
  return cluster;
}

absl::StatusOr<v1::RetryJobsReply> Operations::RetryJobs(const v1::RetryJobsRequest& request,
                                                         const Call& call) const {
  ASSIGN_OR_RETURN(const std::vector<v1::Job> jobs, JobsToRetry(request));
  // A job keeps its versions, so that its catalog stays of a piece, unless they are why it failed.
  const auto fix = [&](JobBook::Requests& work) -> absl::Status {
    ASSIGN_OR_RETURN(*work[0].mutable_versions(),
                     backend_.versions().Nearest(work[0].versions(), call));
    return absl::OkStatus();
  };
  v1::RetryJobsReply reply;
  std::vector<std::string> retried;
  absl::Status status;
  for (const v1::Job& job : jobs) {
    const absl::StatusOr<v1::Batch> batch =
        book_.Accept({job.request()}, "retry:" + job.id(), call.trace, fix);
    status = batch.status();
    if (!status.ok()) break;
    v1::RetryJobsReply::Retry& retry = *reply.add_retries();
    retry.set_failed_id(retried.emplace_back(job.id()));
    retry.set_new_id(JobId(batch->id(), 0));
  }
  status.Update(ForgetFailures(store_, retried));
  RETURN_IF_ERROR(status);
  return reply;
}

void Operations::UpdateGauges() const {
  v1::Cluster cluster;
  roster_.AddGateways(cluster);
  CountJobs(cluster).IgnoreError();  // Without the store, diorama_ready is 0.
  SetClusterGauges(backend_.broker().Status(), cluster);
}

v1::GatewayReport Operations::Report() const {
  v1::GatewayReport report;
  report.set_name(bus::ProcessName());
  report.set_release(pipeline::GeneratorVersion());
  report.set_reported_ms(NowMs());
  report.set_running_jobs(runner_.running());
  bus::ClusterStatus pools = backend_.broker().Status();
  for (const char* service : kPipelineServices) pools[service];
  for (const auto& [service, pool] : pools) {
    v1::QueueReport& queue = *report.add_queues();
    queue.set_service(service);
    queue.set_waiting_on_demand(pool.waiting[bus::kOnDemand]);
    queue.set_waiting_batch(pool.waiting[bus::kBatch]);
    queue.set_running(pool.running[bus::kOnDemand] + pool.running[bus::kBatch]);
  }
  return report;
}

absl::Status Operations::CountJobs(v1::Cluster& cluster) const {
  ASSIGN_OR_RETURN(const int64_t failed, store_.Length(kFailedJobs));
  cluster.set_failed_jobs(failed);
  for (const char* queue : kJobQueues) {
    ASSIGN_OR_RETURN(const int64_t length, store_.Length(queue));
    cluster.set_unfinished_jobs(cluster.unfinished_jobs() + length);
    ASSIGN_OR_RETURN(const Store::Entries first, store_.Read(queue, "", 1));
    if (first.empty()) continue;
    const absl::StatusOr<v1::Job> job = ReadJob(store_, first[0].value);
    const int64_t oldest = cluster.oldest_accepted_ms();
    if (job.ok() && (oldest == 0 || job->accepted_ms() < oldest)) {
      cluster.set_oldest_accepted_ms(job->accepted_ms());
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<v1::Job>> Operations::JobsToRetry(
    const v1::RetryJobsRequest& request) const {
  if (request.all() != request.ids().empty() || request.ids_size() > kMaxRetries) {
    return Invalid("give 1 to ", kMaxRetries, " ids, or else all");
  }
  if (request.all()) return ReadFailures(store_, kMaxRetries);
  std::vector<v1::Job> jobs;
  for (const std::string& id : request.ids()) {
    ASSIGN_OR_RETURN(jobs.emplace_back(), ReadJob(store_, id));
    if (jobs.back().state() == v1::Job::FAILED) continue;
    return absl::FailedPreconditionError(absl::StrCat("job ", id, " is ",
                                                      v1::Job::State_Name(jobs.back().state()),
                                                      "; only a failed one is retried"));
  }
  return jobs;
}

}  // namespace diorama::gateway
