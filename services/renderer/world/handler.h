#pragma once

#include <memory>
#include <stop_token>
#include <utility>

#include "absl/status/statusor.h"
#include "diorama/v1/level.pb.h"
#include "platform/config/environment.h"

namespace diorama::renderer {

// The WorldRenderer service of level.proto. Thread-safe.
class WorldHandler {
 public:
  static absl::StatusOr<std::unique_ptr<WorldHandler>> Open(const Environment& environment) {
    return std::make_unique<WorldHandler>(environment);
  }

  explicit WorldHandler(Environment environment) : environment_(std::move(environment)) {}

  // CANCELLED soon after `stop` is requested. FAILED_PRECONDITION if the font is not installed.
  absl::StatusOr<v1::RenderWorldReply> RenderWorld(const v1::RenderWorldRequest& request,
                                                   std::stop_token stop = {}) const;

 private:
  Environment environment_;
};

}  // namespace diorama::renderer
