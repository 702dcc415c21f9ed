#pragma once

#include <cstdint>

#include "platform/bus/task.h"

namespace diorama::gateway {

// Sets the gauges of workers, tasks and jobs. `unfinished_jobs` counts those of all gateways, and
// `running_jobs` those of this one.
void SetClusterGauges(bus::ClusterStatus cluster, int64_t unfinished_jobs, int running_jobs);

}  // namespace diorama::gateway
