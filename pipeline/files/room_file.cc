#include "pipeline/files/room_file.h"

#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "absl/strings/ascii.h"
#include "common/status.h"
#include "common/utf8.h"
#include "pipeline/files/tiled_plan.h"
#include "platform/files/files.h"
#include "platform/json/json.h"

namespace diorama::pipeline {
namespace {

// In lower case. None if it is no JSON object, which the reader of its message will explain.
std::set<std::string> TopKeys(const std::string& text) {
  const auto json = nlohmann::json::parse(text, nullptr, false, /*ignore_comments=*/true);
  std::set<std::string> keys;
  if (!json.is_object()) return keys;
  for (const auto& [key, value] : json.items()) keys.insert(absl::AsciiStrToLower(key));
  return keys;
}

void TakeWalls(const v1::Scene& scene, v1::SceneRequest& request) {
  v1::Room& plan = *request.mutable_room() = scene.room();
  if (scene.has_room()) return request.set_prompt(scene.prompt());
  request.set_prompt(scene.place().name());
  for (const v1::Space& space : scene.spaces()) {
    v1::WantedSpace& wanted = *plan.add_spaces();
    wanted.set_id(space.id());
    wanted.set_place(space.place());
    wanted.set_storey(space.storey());
    *wanted.mutable_outline() = space.outline();
  }
  for (const v1::Connection& way : scene.connections()) {
    *plan.add_connections()->mutable_between() = way.between();
  }
}

}  // namespace

absl::Status ApplyRoomFile(const std::filesystem::path& path, v1::SceneRequest& request) {
  const absl::StatusOr<std::string> bytes = ReadFile(path, kMaxJsonFileBytes);
  if (!bytes.ok()) return Invalid(bytes.status().message());
  const std::string text = DecodeText(*bytes);
  const std::set<std::string> keys = TopKeys(text);
  if (keys.contains("layers") || absl::StripLeadingAsciiWhitespace(text).substr(0, 1) == "<") {
    const auto read_template = [&](const std::string& name) {
      return ReadFile(path.parent_path() / name, kMaxJsonFileBytes);
    };
    ASSIGN_OR_RETURN(*request.mutable_room(), ReadTiledPlan(text, path.string(), read_template));
    return absl::OkStatus();
  }
  if (keys.contains("placements")) {
    v1::Scene scene;
    RETURN_IF_ERROR(FromJson(*bytes, path.string(), scene));
    TakeWalls(scene, request);
    return absl::OkStatus();
  }
  if (!keys.contains("room") && !keys.contains("objects")) {
    return FromJson(*bytes, path.string(), *request.mutable_room());
  }
  v1::SceneRequest given;
  RETURN_IF_ERROR(FromJson(*bytes, path.string(), given));
  request.MergeFrom(given);
  return absl::OkStatus();
}

}  // namespace diorama::pipeline
