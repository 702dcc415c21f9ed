#include "pipeline/files/saved_scene.h"

#include <utility>

#include "common/status.h"
#include "common/utf8.h"
#include "pipeline/request_limits.h"
#include "pipeline/world.h"
#include "platform/json/json.h"

namespace diorama::pipeline {

absl::StatusOr<v1::Scene> ReadSavedScene(std::string_view bytes, const std::string& name) {
  ASSIGN_OR_RETURN(const std::string text, DecodeFile(bytes, name));
  absl::StatusOr<v1::Scene> scene = v1::Scene();
  // A quotation mark inside a string is escaped, so this can only be a world's field.
  if (text.find("\"areas\":") == std::string::npos) {
    RETURN_IF_ERROR(FromJson(text, name, *scene));
  } else {
    v1::World world;
    RETURN_IF_ERROR(FromJson(text, name, world));
    scene = SceneOf(std::move(world));
  }
  const absl::Status status = scene.ok() ? CheckFormat(*scene) : scene.status();
  if (absl::IsInvalidArgument(status)) return Invalid(name, ": ", status.message());
  RETURN_IF_ERROR(status);
  return scene;
}

}  // namespace diorama::pipeline
