// What can be refused before any work is done. Each stage checks the rest of its own request.
#pragma once

#include "absl/status/status.h"
#include "diorama/v1/renderer.pb.h"
#include "diorama/v1/scene.pb.h"

namespace diorama::pipeline {

inline constexpr size_t kMaxPromptBytes = size_t{16} << 10;
inline constexpr size_t kMaxNameBytes = 100;  // An id, category or source.
inline constexpr double kMinRoomSide = 1;     // Metres.
inline constexpr double kMaxRoomSide = 100;
inline constexpr double kMaxRoomHeight = 30;
inline constexpr int kMaxRoomParts = 100;  // Doors, windows or corners.
inline constexpr int kMaxOwnObjects = 500;
inline constexpr int kMaxSources = 16;
inline constexpr int kMinPictureSide = 16;  // Pixels.
inline constexpr int kMaxPictureSide = 4096;
inline constexpr double kMinAgentRadius = 0.05;  // Metres.
inline constexpr double kMaxAgentRadius = 1;

// INVALID_ARGUMENT names the field and the cure.
absl::Status ValidateSceneRequest(const v1::SceneRequest& request);
absl::Status ValidateEngineOptions(const v1::EngineOptions& options);
absl::Status CheckFormat(const v1::Scene& scene);
absl::Status ValidateRenderRequest(const v1::RenderRequest& request);

// These two take a GenerateRequest, a RenderRequest or a WorldRequest.
template <typename From, typename To>
void CopyWantedFiles(const From& from, To& to) {
  to.set_glb(from.glb());
  to.set_picture(from.picture());
  to.set_tiled(from.tiled());
  to.set_building(from.building());
  to.set_width(from.width());
  to.set_height(from.height());
  *to.mutable_engine() = from.engine();
}

template <typename Request>
bool WantsFiles(const Request& request) {
  return request.glb() || request.picture() || request.tiled() || request.building();
}

}  // namespace diorama::pipeline
