#pragma once

#include "diorama/v1/operations.pb.h"
#include "platform/bus/task.h"

namespace diorama::gateway {

// Sets the gauges of this gateway's `pools`, and of the jobs and gateways of `cluster`, the first
// of which is this one.
void SetClusterGauges(bus::ClusterStatus pools, const v1::Cluster& cluster);

}  // namespace diorama::gateway
