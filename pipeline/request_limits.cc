#include "pipeline/request_limits.h"

#include <set>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/bounds.h"
#include "common/camera_words.h"
#include "common/facts/landscape_lines.h"
#include "common/layout_rank.h"
#include "common/space/room_message.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "pipeline/play.h"
#include "pipeline/versions.h"

namespace diorama::pipeline {
namespace {

// Metres. The placer works in whole millimetres.
constexpr double kMinObjectSide = 0.001;
constexpr size_t kMaxDirectionBytes = 200;

absl::Status CheckName(const std::string& field, const std::string& text,
                       size_t limit = kMaxNameBytes) {
  if (text.size() > limit) {
    return Invalid(field, " is over the limit of ", limit, " bytes; shorten it");
  }
  if (!IsUtf8(text)) return Invalid(field, " ", Quoted(text), " is not UTF-8 text");
  return absl::OkStatus();
}

// Written so that NaN fails.
absl::Status CheckRangeIfSet(const std::string& field, double value, double low, double high,
                             const char* unit) {
  return value == 0 ? absl::OkStatus() : CheckRange(field, value, low, high, unit);
}

absl::Status CheckSpace(const std::string& field, const v1::WantedSpace& space) {
  RETURN_IF_ERROR(CheckName(field + ".id", space.id()));
  if (space.id().empty() || space.id() == kOutside) {
    return Invalid(field, ".id is ", Quoted(space.id()), "; give each space a name of its own");
  }
  const std::string of = " of " + Quoted(space.id());
  RETURN_IF_ERROR(CheckName("the place" + of, space.place(), kMaxPromptBytes));
  RETURN_IF_ERROR(CheckRange("the storey" + of, space.storey(), -kMaxStoreys, kMaxStoreys - 1));
  RETURN_IF_ERROR(CheckRangeIfSet("the area" + of, space.area(), kMinRoomSide * kMinRoomSide,
                                  kMaxRoomSide * kMaxRoomSide, "m²"));
  if (space.outline().empty()) return absl::OkStatus();
  return CheckOutline("the outline" + of, StatedOutlineOf(space.outline())).status();
}

absl::Status CheckPlan(const v1::SceneRequest& request) {
  const v1::Room& plan = request.room();
  RETURN_IF_ERROR(CheckCount("room.spaces", plan.spaces_size(), kMaxSpaces));
  RETURN_IF_ERROR(CheckCount("room.connections", plan.connections_size(), kMaxConnections));
  RETURN_IF_ERROR(CheckCount("room.keep_clear", plan.keep_clear_size(), kMaxFeatures));
  std::set<std::string> ids = {kOutside};
  for (int i = 0; i < plan.spaces_size(); ++i) {
    const std::string field = absl::StrCat("room.spaces[", i, "]");
    RETURN_IF_ERROR(CheckSpace(field, plan.spaces(i)));
    if (!ids.insert(plan.spaces(i).id()).second) {
      return Invalid(field, ".id ", Quoted(plan.spaces(i).id()),
                     " is used twice; give each space its own");
    }
  }
  for (int i = 0; i < plan.connections_size(); ++i) {
    const auto& ends = plan.connections(i).between();
    if (ends.size() != 2 || ends[0] == ends[1]) {
      return Invalid("room.connections[", i, "].between needs the ids of two spaces");
    }
    for (const std::string& end : ends) {
      if (ids.contains(end)) continue;
      return Invalid("room.connections[", i, "]: no space has the id ", Quoted(end),
                     DidYouMean(Suggest(end, {ids.begin(), ids.end()})));
    }
  }
  if (plan.spaces().empty()) return absl::OkStatus();
  if (request.extent() == v1::Brief::ROOM) {
    return Invalid("a plan with spaces is a building; leave out the extent");
  }
  if (plan.width() != 0 || plan.depth() != 0 || !plan.outline().empty() || !plan.doors().empty() ||
      !plan.windows().empty() || plan.has_ceiling() || !plan.features().empty() ||
      !plan.stairs().empty()) {
    return Invalid("a plan with spaces takes no size, outline, openings or structure of one room; ",
                   "give each space its outline or area");
  }
  return absl::OkStatus();
}

absl::Status CheckDirection(const v1::SceneRequest& request) {
  if (!v1::Brief::Extent_IsValid(request.extent())) {
    return Invalid("the extent is unknown; choose room, building or site");
  }
  for (const auto& [field, word] : {std::pair("period", &request.period()),
                                    {"wealth", &request.wealth()},
                                    {"palette", &request.palette()},
                                    {"condition", &request.condition()},
                                    {"time", &request.time()},
                                    {"season", &request.season()},
                                    {"climate", &request.climate()},
                                    {"camera", &request.camera()}}) {
    RETURN_IF_ERROR(CheckName(field, *word, kMaxDirectionBytes));
  }
  return ReadCamera(request.camera()).status();
}

absl::Status CheckRoom(const v1::Room& room) {
  RETURN_IF_ERROR(
      CheckRangeIfSet("room.width", room.width(), kMinRoomSide, facts::kMaxSiteSide, "m"));
  RETURN_IF_ERROR(
      CheckRangeIfSet("room.depth", room.depth(), kMinRoomSide, facts::kMaxSiteSide, "m"));
  RETURN_IF_ERROR(CheckRangeIfSet("room.height", room.height(), kMinRoomSide, kMaxRoomHeight, "m"));
  RETURN_IF_ERROR(CheckCount("room.doors", room.doors_size(), kMaxRoomParts));
  RETURN_IF_ERROR(CheckCount("room.windows", room.windows_size(), kMaxRoomParts));
  return CheckCount("room.outline", room.outline_size(), kMaxRoomParts);
}

absl::Status CheckObject(const std::string& field, const v1::Object& object) {
  if (object.id().empty()) return Invalid(field, ".id is missing; give each object its own");
  RETURN_IF_ERROR(CheckName(field + ".id", object.id()));
  RETURN_IF_ERROR(CheckName(field + ".category", object.category()));
  if (!object.model().empty()) {
    return Invalid(field, ".model cannot be given; the object's category chooses its model");
  }
  if (!object.has_size()) return absl::OkStatus();
  const v1::Size& size = object.size();
  RETURN_IF_ERROR(
      CheckRange(field + ".size.width", size.width(), kMinObjectSide, kMaxRoomSide, "m"));
  RETURN_IF_ERROR(
      CheckRange(field + ".size.depth", size.depth(), kMinObjectSide, kMaxRoomSide, "m"));
  return CheckRange(field + ".size.height", size.height(), kMinObjectSide, kMaxRoomHeight, "m");
}

}  // namespace

absl::Status ValidateSceneRequest(const v1::SceneRequest& request) {
  RETURN_IF_ERROR(CheckName("the prompt", request.prompt(), kMaxPromptBytes));
  if (request.has_story()) {
    if (!request.prompt().empty() || request.has_room() || !request.objects().empty() ||
        request.has_wishes() || request.algorithm() == "paper") {
      return Invalid(
          "a story takes no prompt, room, objects, wishes or other algorithm; say those in its "
          "staging");
    }
  } else if (absl::StripAsciiWhitespace(request.prompt()).empty() &&
             request.room().spaces().empty()) {
    return Invalid("the prompt is empty; name a place, like \"kitchen\"");
  }
  if (request.restarts() < 0 || request.restarts() > kMaxRestarts) {
    return Invalid("restarts is ", request.restarts(), "; it must be from 1 to ", kMaxRestarts);
  }
  const std::string& algorithm = request.algorithm();
  if (!algorithm.empty() && algorithm != "default" && algorithm != "paper") {
    return Invalid("algorithm ", Quoted(algorithm), " is unknown; choose default or paper");
  }
  RETURN_IF_ERROR(CheckCount("sources", request.sources_size(), kMaxSources));
  for (const std::string& source : request.sources()) RETURN_IF_ERROR(CheckName("source", source));
  RETURN_IF_ERROR(CheckRoom(request.room()));
  RETURN_IF_ERROR(CheckPlan(request));
  RETURN_IF_ERROR(CheckDirection(request));
  for (const double way : {request.way_width(), request.room().way_width()}) {
    RETURN_IF_ERROR(CheckRangeIfSet("the width of ways", way, kNarrowestWay, kWidestWay, "m"));
  }
  RETURN_IF_ERROR(ReadMarkers(request).status());
  RETURN_IF_ERROR(CheckCount("objects", request.objects_size(), kMaxOwnObjects));
  std::set<std::string> ids;
  for (const v1::Object& object : request.objects()) {
    const std::string field = absl::StrCat("objects[", ids.size(), "]");
    RETURN_IF_ERROR(CheckObject(field, object));
    if (!ids.insert(object.id()).second) {
      return Invalid(field, ".id ", Quoted(object.id()),
                     " is used twice; give each object its own");
    }
  }
  return absl::OkStatus();
}

absl::Status ValidateEngineOptions(const v1::EngineOptions& options) {
  if (options.max_triangles() < 0) return Invalid("max_triangles is negative; 0 means no limit");
  return CheckRangeIfSet("the agent's radius", options.agent_radius(), kMinAgentRadius,
                         kMaxAgentRadius, "m");
}

absl::Status CheckFormat(const v1::Scene& scene) {
  if (scene.format() == 0) return Invalid("it has no \"format\", so it is no scene of Diorama's");
  if (scene.format() != kSceneFormat) {
    return Invalid("the scene has format ", scene.format(), " and this release reads format ",
                   kSceneFormat, "; update Diorama");
  }
  return absl::OkStatus();
}

absl::Status ValidateRenderRequest(const v1::RenderRequest& request) {
  RETURN_IF_ERROR(ValidateEngineOptions(request.engine()));
  RETURN_IF_ERROR(CheckFormat(request.scene()));
  RETURN_IF_ERROR(ReadCamera(request.camera()).status());
  RETURN_IF_ERROR(CheckRangeIfSet("the picture's width", request.width(), kMinPictureSide,
                                  kMaxPictureSide, "pixels"));
  return CheckRangeIfSet("the picture's height", request.height(), kMinPictureSide, kMaxPictureSide,
                         "pixels");
}

}  // namespace diorama::pipeline
