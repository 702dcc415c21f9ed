#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "diorama/v1/level.pb.h"
#include "platform/config/environment.h"

namespace diorama::level {

// The Levels service of level.proto. Thread-safe.
class Handler {
 public:
  static absl::StatusOr<std::unique_ptr<Handler>> Open(const Environment& /*environment*/) {
    return std::make_unique<Handler>();
  }

  absl::StatusOr<v1::Level> ReadLevel(const v1::ReadLevelRequest& request) const;
  absl::StatusOr<v1::LevelPlan> PlanLevel(const v1::PlanLevelRequest& request) const;
};

}  // namespace diorama::level
