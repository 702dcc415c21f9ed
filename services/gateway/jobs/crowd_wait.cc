#include "services/gateway/jobs/crowd_wait.h"

#include "common/bounds.h"
#include "common/status.h"
#include "pipeline/problem.h"
#include "pipeline/versions.h"
#include "platform/knowledge/crowd_version.h"
#include "services/gateway/jobs/job_records.h"
#include "services/gateway/scenes/bus_stages.h"

namespace diorama::gateway {
namespace {

constexpr int kLongestWaitSeconds = 86'400;

}  // namespace

absl::Status ValidateCrowdWait(const v1::GenerateRequest& request) {
  const v1::CrowdWait& wait = request.crowd_wait();
  RETURN_IF_ERROR(CheckRange("crowd_wait.seconds", wait.seconds(), 0, kLongestWaitSeconds));
  RETURN_IF_ERROR(CheckRange("crowd_wait.share", wait.share(), 0, 1));
  if (wait.seconds() > 0 && !request.versions().knowledge().empty()) {
    return Invalid(
        "the crowd cannot change a knowledge version that is named; leave out versions.knowledge");
  }
  return absl::OkStatus();
}

absl::Status RefuseCrowdWait(const v1::GenerateRequest& request) {
  if (request.crowd_wait().seconds() == 0) return absl::OkStatus();
  return Invalid(
      "only a lone job can wait for the crowd; submit it as one, or leave out crowd_wait");
}

absl::StatusOr<std::optional<std::string>> KnowledgeAfterWait(const v1::Job& job, Store& store,
                                                              bus::Broker& broker,
                                                              const Call& call) {
  const v1::CrowdWait& wait = job.request().crowd_wait();
  ASSIGN_OR_RETURN(const std::string crowd, ReadCrowdVersion(store));
  const v1::Versions versions = pipeline::WithCrowdVersion(job.request().versions(), crowd);
  const std::chrono::milliseconds left(job.accepted_ms() + wait.seconds() * 1000LL - NowMs());
  if (left.count() <= 0) return versions.knowledge();

  BusStages stages(broker, versions, bus::kBatch, call.AtMost(left));
  const absl::StatusOr<v1::CrowdBacking> backing =
      pipeline::MeasureBacking(job.request().scene(), versions, stages);
  if (backing.ok()) {
    if (backing->share() >= (wait.share() > 0 ? wait.share() : 1)) return versions.knowledge();
  } else if (absl::IsInvalidArgument(backing.status()) || absl::IsNotFound(backing.status())) {
    return versions.knowledge();  // No wait would mend it, so it fails now.
  }
  return std::nullopt;
}

}  // namespace diorama::gateway
