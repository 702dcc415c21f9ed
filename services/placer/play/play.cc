#include "services/placer/play/play.h"

#include <deque>
#include <map>

#include "absl/container/flat_hash_map.h"
#include "common/marker_words.h"
#include "common/space/lie.h"
#include "services/placer/play/markers.h"
#include "services/placer/play/sockets.h"

namespace diorama::placer {
namespace {

absl::Status CheckMarkers(const v1::MarkRequest& request) {
  RETURN_IF_ERROR(CheckCount("markers", request.markers_size(), kMaxMarkers));
  for (const v1::WantedMarker& wanted : request.markers()) {
    RETURN_IF_ERROR(CheckRange("a marker's count", wanted.count(), 0, kMaxMarkerCount));
    RETURN_IF_ERROR(CheckRange("a marker's spacing", wanted.every(), 0, kFarthest, "m"));
    RETURN_IF_ERROR(CheckCount("a marker's list of rules", wanted.rules_size(), kMaxMarkerRules));
  }
  return absl::OkStatus();
}

absl::Status CheckPoints(const char* field, const auto& points) {
  RETURN_IF_ERROR(CheckCount(field, std::ssize(points), int64_t{kMaxCorners} * kMaxCorners));
  for (const auto& point : points) {
    for (const double length : {point.x(), point.z()}) {
      RETURN_IF_ERROR(CheckRange(field, length, -2 * kFarthest, 2 * kFarthest, "m"));
    }
  }
  return absl::OkStatus();
}

// A site's open ground has no room, so it is given one as large as its bounds.
absl::StatusOr<RoomPlan> PlanOf(const v1::Space& space, const v1::Room& room) {
  const v1::Space::Details& details = space.details();
  RETURN_IF_ERROR(CheckPoints("the bounds of a space", std::array{details.bounds()}));
  RETURN_IF_ERROR(CheckPoints("the outline of a space", space.outline()));
  RETURN_IF_ERROR(CheckPoints("the walls of a space", details.walls()));
  RETURN_IF_ERROR(
      CheckRange("the elevation of a space", details.elevation(), -kFarthest, kFarthest, "m"));
  v1::Room open;
  open.set_width(details.bounds().width());
  open.set_depth(details.bounds().depth());
  open.set_height(ToMetres(kHighestCeiling));
  ASSIGN_OR_RETURN(RoomPlan plan,
                   ReadRoom(details.open() && !details.has_outdoors() ? open : room));
  if (plan.width > 0 && plan.depth > 0) return plan;
  return Invalid("the space ", space.id(), " needs a room with a width and a depth");
}

}  // namespace

absl::StatusOr<v1::Play> Mark(const v1::MarkRequest& request) {
  const v1::Site& site = request.site();
  RETURN_IF_ERROR(CheckMarkers(request));
  RETURN_IF_ERROR(CheckCount("spaces", site.spaces_size(), kMaxSiteSpaces));
  RETURN_IF_ERROR(CheckCount("placements", site.placements_size(), int64_t{kMaxSpaces} * 1000));
  absl::flat_hash_map<std::string_view, const v1::Model*> models;
  for (const v1::Model& model : request.models()) models[model.hash()] = &model;
  std::map<std::string_view, std::vector<PlayThing>> things;
  for (const v1::Placement& placed : site.placements()) {
    RETURN_IF_ERROR(CheckLyingBody(placed.id(), placed));
    const v1::Model* model = models[placed.model()];
    things[placed.space()].push_back(
        {&placed, model != nullptr ? model : &v1::Model::default_instance(), LyingBodyOf(placed)});
  }

  v1::Play play;
  std::deque<outdoors::Footing> footings;
  const outdoors::Footing* whole = nullptr;
  if (site.has_land()) {
    ASSIGN_OR_RETURN(footings.emplace_back(), outdoors::FootingOf(site));
    whole = &footings.back();
  }
  std::deque<PlaySpace> spaces;
  for (const v1::Space& space : site.spaces()) {
    std::vector<PlayThing>& own = things[space.id()];
    if (own.empty() && request.markers().empty()) continue;
    ASSIGN_OR_RETURN(RoomPlan plan,
                     PlanOf(space, space.has_details() ? space.details().room() : request.room()));
    const outdoors::Footing* footing = space.details().open() ? whole : nullptr;
    if (space.details().has_outdoors()) {
      ASSIGN_OR_RETURN(footings.emplace_back(), outdoors::FootingOf(space.details()));
      footing = &footings.back();
    }
    AddSockets(spaces.emplace_back(space, std::move(plan), std::move(own), footing), play);
  }
  AddMarkers(request, spaces, play);
  *play.mutable_wanted() = request.markers();
  return play;
}

}  // namespace diorama::placer
