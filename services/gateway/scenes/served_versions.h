#pragma once

#include <array>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "platform/bus/broker.h"
#include "platform/store/store.h"

namespace diorama::gateway {

// The services that the pipeline uses, as they are named on the bus.
inline constexpr char kExpander[] = "Expander";
inline constexpr char kRelations[] = "Relations";
inline constexpr char kAssets[] = "Assets";
inline constexpr char kPlacer[] = "Placer";
inline constexpr char kRenderer[] = "Renderer";
inline constexpr std::array kPipelineServices = {kExpander, kRelations, kAssets, kPlacer,
                                                 kRenderer};

// The version that a worker of `service` must serve to have a part in a scene of `versions`.
std::string VersionFor(const std::string& service, const v1::Versions& versions);

// `asked`, with what it leaves empty taken from `current`.
v1::Versions Complete(v1::Versions asked, const v1::Versions& current);

// Which versions of knowledge and library the cluster has. Workers say so, and the store remembers
// it, so that jobs can be accepted while a service has no worker. Thread-safe.
class ServedVersions {
 public:
  // For `joining_time` from now, missing workers are waited for, as they may not have found this
  // gateway yet.
  ServedVersions(const bus::Broker& broker, Store& store, Clock::duration joining_time)
      : broker_(broker), store_(store), joined_by_(Clock::now() + joining_time) {}

  // Those of each service's youngest worker, with the crowd's current relations. UNAVAILABLE if one
  // has never had any.
  absl::StatusOr<v1::Versions> Current(const Call& call);

  // Whether work can be taken without a wait: every service has a worker or, once they have had
  // time to join, the versions are known, so that jobs can wait for workers to be scaled up.
  absl::Status Ready();

  // FAILED_PRECONDITION if they are another release's, or a service's workers all serve others.
  absl::Status Check(const v1::Versions& versions) const;

  // `versions` under this generator, with the current knowledge or library for one that is gone.
  // UNAVAILABLE while a service has only the workers of another release.
  absl::StatusOr<v1::Versions> Nearest(const v1::Versions& versions, const Call& call);

 private:
  absl::StatusOr<v1::Versions> WithoutCrowd(const Call& call);
  absl::StatusOr<v1::Versions> FromWorkers() const;
  void Remember(const v1::Versions& versions);

  const bus::Broker& broker_;
  Store& store_;
  const Clock::time_point joined_by_;
  std::mutex mutex_;
  std::string remembered_;
  std::string crowd_;
};

}  // namespace diorama::gateway
