#pragma once

#include <memory>
#include <stop_token>

#include "absl/status/statusor.h"
#include "common/mesh/texture_shelf.h"
#include "diorama/v1/renderer.pb.h"
#include "platform/config/environment.h"

namespace diorama::renderer {

// The Renderer service of renderer.proto. Thread-safe.
class Handler {
 public:
  static absl::StatusOr<std::unique_ptr<Handler>> Open(const Environment& environment);

  explicit Handler(Environment environment);

  // CANCELLED soon after `stop` is requested. A scene of several spaces needs the font too.
  absl::StatusOr<v1::RenderReply> Render(const v1::RenderRequest& request,
                                         const std::stop_token& stop = {}) const;

  // FAILED_PRECONDITION if the font is not installed.
  absl::StatusOr<v1::RenderModelsReply> RenderModels(const v1::RenderModelsRequest& request) const;

 private:
  Environment environment_;
  std::shared_ptr<const TextureShelf> textures_;
};

}  // namespace diorama::renderer
