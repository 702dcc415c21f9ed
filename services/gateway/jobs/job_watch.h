// The streams of Gateway.WatchJob and WatchBatch. They end when `call` does.
#pragma once

#include <string>

#include "diorama/v1/gateway.pb.h"
#include "platform/rpc/service.h"
#include "services/gateway/jobs/job_news.h"

namespace diorama::gateway {

absl::Status WatchJob(Store& store, JobNews& news, const std::string& id, const Call& call,
                      const Sink<v1::Job>& sink);

// Jobs that have expired are left out.
absl::Status WatchBatch(Store& store, JobNews& news, const std::string& id, const Call& call,
                        const Sink<v1::Job>& sink);

}  // namespace diorama::gateway
