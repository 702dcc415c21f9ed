#include "services/gateway/operations/gauges.h"

#include <algorithm>

#include "platform/telemetry/metrics.h"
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

}  // namespace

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

}  // namespace diorama::gateway
