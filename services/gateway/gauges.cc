#include "services/gateway/gauges.h"

#include <algorithm>

#include "platform/telemetry/metrics.h"
#include "services/gateway/scenes/served_versions.h"

namespace diorama::gateway {
namespace {

constexpr Gauge kWorkers{"diorama_workers", "Workers that take tasks from this gateway."};
constexpr Gauge kSlots{"diorama_slots", "Tasks that those workers run at once."};
constexpr Gauge kWaiting{"diorama_tasks_waiting", "Tasks in this gateway that have no worker yet."};
constexpr Gauge kRunning{"diorama_tasks_running", "This gateway's tasks that are on a worker."};
constexpr Gauge kUnfinished{"diorama_jobs_unfinished", "Jobs in the stream, over all gateways."};
constexpr Gauge kRunningJobs{"diorama_jobs_running", "Jobs that this gateway has taken up."};
constexpr Gauge kBacklog{
    "diorama_backlog",
    "Tasks that wait for a service, and its share of the jobs that still wait in the stream."};

}  // namespace

void SetClusterGauges(bus::ClusterStatus cluster, int64_t unfinished_jobs, int running_jobs) {
  kUnfinished.Set({}, static_cast<double>(unfinished_jobs));
  kRunningJobs.Set({}, running_jobs);
  // The jobs in the stream will pile up where those that run are piling up now.
  const double in_stream = std::max<double>(0, unfinished_jobs - running_jobs);
  int batch_tasks = 0;
  for (const auto& [service, pool] : cluster) {
    batch_tasks += pool.waiting[bus::kBatch] + pool.running[bus::kBatch];
  }
  for (const char* service : kPipelineServices) {
    const bus::PoolStatus& pool = cluster[service];
    kWorkers.Set({{"service", service}}, pool.workers);
    kSlots.Set({{"service", service}}, pool.slots);
    for (const bus::Lane lane : bus::kLanes) {
      const Labels labels = {{"service", service},
                             {"lane", lane == bus::kBatch ? "batch" : "on_demand"}};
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
