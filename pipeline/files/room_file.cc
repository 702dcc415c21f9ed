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

// Notes the outermost keys that tell kinds of file apart. It keeps nothing else, as no limit has
// been checked yet.
struct KeyFinder : nlohmann::detail::json_sax_acceptor<nlohmann::json> {
  bool start_object(size_t /*size*/) {
    ++depth;
    return true;
  }
  bool end_object() { return --depth > 0; }
  bool key(const std::string& written) {
    if (depth > 1) return true;
    const std::string name = absl::AsciiStrToLower(written);
    if (name == "layers" || name == "placements" || name == "room" || name == "objects" ||
        name == "markers") {
      keys.insert(name);
    }
    return true;
  }

  int depth = 0;
  std::set<std::string> keys;
};

// In lower case, up to the first mistake, which the reader of that kind of file will explain.
std::set<std::string> TopKeys(const std::string& text) {
  KeyFinder finder;
  nlohmann::json::sax_parse(text, &finder, nlohmann::json::input_format_t::json, /*strict=*/false,
                            /*ignore_comments=*/true);
  return finder.keys;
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

// Markers belong to the request, but are written among a room's own fields too.
absl::Status ApplyRoomWithMarkers(const std::string& text, const std::string& name,
                                  v1::SceneRequest& request) {
  constexpr int kDeepest = 16;
  const auto is_shallow = [](int depth, auto&&...) { return depth < kDeepest; };
  nlohmann::json room = nlohmann::json::parse(text, is_shallow, /*allow_exceptions=*/false,
                                              /*ignore_comments=*/true);
  // The usual reader says what is wrong, and where.
  if (!room.is_object() || !room.contains("markers"))
    return FromJson(text, name, *request.mutable_room());
  nlohmann::json whole = {{"markers", room["markers"]}};
  if (whole["markers"].is_string()) whole["markers"] = nlohmann::json::array({room["markers"]});
  room.erase("markers");
  whole["room"] = std::move(room);
  v1::SceneRequest given;
  RETURN_IF_ERROR(FromJson(whole.dump(), name, given));
  request.MergeFrom(given);
  return absl::OkStatus();
}

}  // namespace

absl::Status ApplyRoomFile(const std::filesystem::path& path, v1::SceneRequest& request) {
  const absl::StatusOr<std::string> bytes = ReadFile(path, kMaxJsonFileBytes);
  if (!bytes.ok()) return Invalid(bytes.status().message());
  const auto read_template = [&](const std::string& name) {
    return ReadFile(path.parent_path() / name, kMaxJsonFileBytes);
  };
  return ApplyRoomBytes(*bytes, path.string(), read_template, request);
}

absl::Status ApplyRoomBytes(const std::string& bytes, const std::string& name,
                            const ReadTemplate& read_template, v1::SceneRequest& request) {
  const std::string text = DecodeText(bytes);
  const std::set<std::string> keys = TopKeys(text);
  if (keys.contains("layers") || absl::StripLeadingAsciiWhitespace(text).substr(0, 1) == "<") {
    ASSIGN_OR_RETURN(*request.mutable_room(), ReadTiledPlan(text, name, read_template));
    return absl::OkStatus();
  }
  if (keys.contains("placements")) {
    v1::Scene scene;
    RETURN_IF_ERROR(FromJson(bytes, name, scene));
    TakeWalls(scene, request);
    return absl::OkStatus();
  }
  if (!keys.contains("room") && !keys.contains("objects")) {
    if (keys.contains("markers")) return ApplyRoomWithMarkers(text, name, request);
    return FromJson(bytes, name, *request.mutable_room());
  }
  v1::SceneRequest given;
  RETURN_IF_ERROR(FromJson(bytes, name, given));
  request.MergeFrom(given);
  return absl::OkStatus();
}

}  // namespace diorama::pipeline
