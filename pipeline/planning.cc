#include "pipeline/planning.h"

#include <algorithm>
#include <vector>

#include "common/random.h"
#include "common/space/room_message.h"
#include "common/utf8.h"
#include "pipeline/brief.h"
#include "pipeline/request_limits.h"
#include "pipeline/site.h"

namespace diorama::pipeline {
namespace {

// Metres that a pinned thing may lie under its storey's floor, as in a pit or by rounding.
constexpr double kSunk = 0.2;

// The planner has no use for things, which are most of a brief.
v1::Brief WithoutThings(v1::Brief& brief) {
  std::vector<google::protobuf::RepeatedPtrField<v1::Thing>> things(brief.spaces_size());
  const auto swap = [&] {
    for (int i = 0; i < brief.spaces_size(); ++i) {
      brief.mutable_spaces(i)->mutable_things()->Swap(&things[i]);
    }
  };
  swap();
  v1::Brief bare = brief;
  swap();
  return bare;
}

void BriefAddedSpaces(v1::Site& site, v1::Brief& brief) {
  for (int i = brief.spaces_size(); i < site.spaces_size(); ++i) {
    v1::Space& space = *site.mutable_spaces(i);
    v1::Space::Details& details = *space.mutable_details();
    v1::SpaceBrief& added = *brief.add_spaces();
    if (!details.open()) added = TemplateFor(brief.building(), details.added());
    if (added.guesses().empty()) {
      brief.mutable_spaces()->RemoveLast();
      return;
    }
    if (details.seed() == 0) {
      details.set_seed(static_cast<uint32_t>(Random(brief.seed(), space.id()).Next()));
    }
    details.set_prompt(added.guesses(0).prompt());
    added.set_id(space.id());
    added.set_seed(details.seed());
  }
}

// Only the planner knows what the walls leave of an outline.
absl::Status CheckDrawnFloors(const v1::Brief& brief, const v1::Site& site) {
  for (int i = 0; i < brief.spaces_size(); ++i) {
    const v1::Rectangle& floor = site.spaces(i).details().bounds();
    const bool is_narrow = std::min(floor.width(), floor.depth()) < kMinRoomSide;
    const bool is_vast = std::max(floor.width(), floor.depth()) > kMaxRoomSide;
    if (brief.spaces(i).outline().empty() || !(is_narrow || is_vast)) continue;
    return Invalid("the space ", Quoted(brief.spaces(i).id()), " is ", floor.width(), " x ",
                   floor.depth(), " m between its walls, and needs sides of ", kMinRoomSide, " to ",
                   kMaxRoomSide, " m; ",
                   is_narrow ? "widen its outline" : "divide it, or see that it is in metres");
  }
  return absl::OkStatus();
}

// The highest space whose floor is under `at`.
absl::StatusOr<int> SpaceAt(const v1::Site& site, const v1::Object& object) {
  const v1::Position& at = object.pinned().position();
  RETURN_IF_ERROR(
      CheckRange("the pinned x of " + Quoted(object.id()), at.x(), -kFarthest, kFarthest));
  RETURN_IF_ERROR(
      CheckRange("the pinned z of " + Quoted(object.id()), at.z(), -kFarthest, kFarthest));
  for (int i = 0; i < site.spaces_size(); ++i) {
    const v1::Space::Details& details = site.spaces(i).details();
    const double above = at.y() - details.elevation();
    if (!(above >= -kSunk && above < details.room().height())) continue;
    Outline outline;
    for (const v1::Corner& corner : site.spaces(i).outline()) outline.push_back(PointOf(corner));
    if (IsInside(PointOf(at), outline)) return i;
  }
  return Invalid(Quoted(object.id()), " is pinned at ", at.x(), ", ", at.y(), ", ", at.z(),
                 ", which is in none of the spaces; move it, or give its space an outline");
}

absl::Status HandOutPinned(const v1::SceneRequest& request, const v1::Site& site, Stages& stages,
                           v1::Brief& brief) {
  std::vector<v1::Object> pinned;
  v1::LookUpThingsRequest words;
  for (const v1::Object& object : request.objects()) {
    if (!object.has_pinned()) continue;
    pinned.emplace_back(object).set_category(CategoryOf(object));
    words.add_names(pinned.back().category());
  }
  if (pinned.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const v1::LookUpThingsReply known, stages.LookUpThings(words).get());
  for (int i = 0; i < std::ssize(pinned); ++i) {
    ASSIGN_OR_RETURN(const int index, SpaceAt(site, pinned[i]));
    Shift(site.spaces(index), -1, *pinned[i].mutable_pinned()->mutable_position());
    v1::SpaceBrief& space = *brief.mutable_spaces(index);
    if (const v1::Thing& thing = known.meanings().at(i).thing(); !thing.name().empty()) {
      pinned[i].set_category(thing.name());
      if (std::ranges::count(space.things(), thing.name(), &v1::Thing::name) == 0) {
        *space.add_things() = thing;
      }
    }
    *space.add_objects() = std::move(pinned[i]);
  }
  return absl::OkStatus();
}

}  // namespace

const v1::SpaceBrief& TemplateFor(const v1::BuildingBrief& building, v1::Space::Added added) {
  if (added == v1::Space::STAIRWELL) return building.stairwell();
  return added == v1::Space::CLOSET ? building.closet() : building.corridor();
}

absl::StatusOr<v1::Site> PlanSite(const v1::SceneRequest& request, Stages& stages,
                                  v1::Brief& brief) {
  if (!brief.has_cast() && !brief.has_building()) return v1::Site();
  ASSIGN_OR_RETURN(v1::Site site, stages.PlanSite(WithoutThings(brief)).get());
  if (site.spaces_size() < brief.spaces_size()) {
    return absl::InternalError("the placer did not plan every space");
  }
  RETURN_IF_ERROR(CheckDrawnFloors(brief, site));
  BriefAddedSpaces(site, brief);
  RETURN_IF_ERROR(HandOutPinned(request, site, stages, brief));
  return site;
}

}  // namespace diorama::pipeline
