// Layouts for `background` requests. They are not stored: that costs a good part of making one, and
// a batch asks for each only once.
#pragma once

#include <string>
#include <vector>

#include "diorama/v1/gateway.pb.h"
#include "diorama/v1/layouts.pb.h"
#include "platform/bus/broker.h"
#include "platform/rpc/service.h"

namespace diorama::gateway {

// For a process that has all the `services`: one whose task is a whole layout, or several. Each
// stays on one thread and is encoded once, where a task for each stage takes a third more processor
// time.
Service WholeLayouts(std::vector<Service> services, int threads);

// In the batch lane, by that service if it has a worker. `request` has all its versions.
absl::StatusOr<v1::GenerateReply> LayOutInBackground(bus::Broker& broker,
                                                     const v1::GenerateRequest& request,
                                                     const Call& call);
// The same for several, as an encoded v1::LayoutsReply.
absl::StatusOr<std::string> LayOutInBackground(bus::Broker& broker,
                                               const v1::LayoutsRequest& request, const Call& call);

// One of them, by itself.
v1::GenerateRequest RequestAt(const v1::LayoutsRequest& request, int index);

}  // namespace diorama::gateway
