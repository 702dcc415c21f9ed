#pragma once

#include <memory>
#include <stop_token>
#include <utility>

#include "absl/status/statusor.h"
#include "diorama/v1/renderer.pb.h"
#include "platform/config/environment.h"

namespace diorama::renderer {

// The Renderer service of renderer.proto. Thread-safe.
class Handler {
 public:
  static absl::StatusOr<std::unique_ptr<Handler>> Open(const Environment& environment);

  explicit Handler(Environment environment) : environment_(std::move(environment)) {}

  // CANCELLED soon after `stop` is requested. A scene of several spaces needs the font too.
  absl::StatusOr<v1::RenderReply> Render(const v1::RenderRequest& request,
                                         std::stop_token stop = {}) const;

  // FAILED_PRECONDITION if the font is not installed.
  absl::StatusOr<v1::RenderModelsReply> RenderModels(const v1::RenderModelsRequest& request) const;

 private:
  Environment environment_;
};

}  // namespace diorama::renderer
