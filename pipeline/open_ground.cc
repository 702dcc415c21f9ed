#include "pipeline/open_ground.h"

#include <algorithm>
#include <utility>

#include "pipeline/brief.h"
#include "pipeline/planning.h"
#include "pipeline/problem.h"
#include "pipeline/room_scene.h"

namespace diorama::pipeline {
namespace {

// The placer has no use for the things of rooms, which are most of a brief.
v1::Brief WithoutThings(v1::Brief brief) {
  for (v1::SpaceBrief& space : *brief.mutable_spaces()) space.clear_things();
  for (v1::LotBrief& lot : *brief.mutable_lots())
    *lot.mutable_brief() = WithoutThings(std::move(*lot.mutable_brief()));
  return brief;
}

// A lot's rooms are those of its brief, and then those that the planner added.
absl::Status BriefRooms(v1::Site& site, v1::Brief& brief) {
  for (int i = brief.spaces_size(), room = 0; i < site.spaces_size(); ++i, ++room) {
    v1::Space& space = *site.mutable_spaces(i);
    if (space.details().lot() != site.spaces(i - 1).details().lot()) room = 0;
    const auto lot = std::ranges::find(brief.lots(), space.details().lot(), &v1::LotBrief::id);
    if (lot == brief.lots().end())
      return absl::InternalError("the placer planned a room of no lot");
    const v1::Brief& building = lot->brief();
    v1::SpaceBrief& wanted = *brief.add_spaces() =
        room < building.spaces_size() ? building.spaces(room)
                                      : TemplateFor(building.building(), space.details().added());
    wanted.set_id(space.id());
    wanted.set_seed(space.details().seed());
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::LandReply> LayOut(v1::LandRequest asked, Stages& stages) {
  ASSIGN_OR_RETURN(v1::LandReply land, stages.LayOutLand(std::move(asked)).get());
  if (land.layouts_size() == 1 && !land.site().spaces().empty()) return land;
  return absl::InternalError("the placer did not lay out the open ground");
}

}  // namespace

absl::StatusOr<OpenGround> LayOutOpenGround(const v1::SceneRequest& request,
                                            const v1::Versions& versions, Stages& stages,
                                            v1::Brief& brief) {
  ASSIGN_OR_RETURN(Problem problem, PoseProblem(request, versions, brief, 0, stages));
  problem.request.set_id_prefix(IdPrefix(brief.spaces(0).id()));
  v1::LandRequest asked;
  *asked.mutable_brief() = WithoutThings(brief);
  *asked.add_spaces() = problem.request;
  ASSIGN_OR_RETURN(v1::LandReply land, LayOut(std::move(asked), stages));
  RETURN_IF_ERROR(BriefRooms(*land.mutable_site(), brief));
  OpenGround open = {std::move(*land.mutable_site())};
  ASSIGN_OR_RETURN(open.things, RoomScene(brief.spaces(0), problem,
                                          std::move(*land.mutable_layouts(0)), stages));
  return open;
}

LocationPlan PlanAround(const v1::Space& space,
                        const google::protobuf::RepeatedPtrField<v1::Space>& all) {
  constexpr double kNear = 4;  // Metres. No crown or eave reaches farther.
  const v1::Rectangle& own = space.details().bounds();
  const auto is_near = [&](const v1::Rectangle& box) {
    return std::max({own.x() - box.x() - box.width(), box.x() - own.x() - own.width(),
                     own.z() - box.z() - box.depth(), box.z() - own.z() - own.depth()}) < kNear;
  };
  LocationPlan plan;
  const auto add = [&](const v1::Space& from) {
    v1::Space& to = *plan.Add();
    to.set_storey(from.storey());
    v1::Space::Details& details = *to.mutable_details();
    details.set_open(from.details().open());
    details.set_elevation(from.details().elevation());
    *details.mutable_bounds() = from.details().bounds();
    *details.mutable_floor() = from.details().floor();
  };
  add(space);
  *plan[0].mutable_details()->mutable_room() = space.details().room();
  for (const v1::Space& other : all) {
    if (other.id() != space.id() && is_near(other.details().bounds())) add(other);
  }
  return plan;
}

absl::StatusOr<v1::Scene> LayOutLocation(const v1::SpaceBrief& space, Problem problem,
                                         LocationPlan plan, Stages& stages,
                                         v1::Outdoors& outdoors) {
  problem.request.set_id_prefix(IdPrefix(space.id()));
  v1::LandRequest asked;
  *asked.mutable_brief() = WithoutThings(space.site());
  asked.mutable_brief()->add_spaces()->set_id(space.id());
  *asked.add_spaces() = problem.request;
  asked.mutable_plan()->Swap(&plan);
  ASSIGN_OR_RETURN(v1::LandReply land, LayOut(std::move(asked), stages));
  outdoors.mutable_land()->Swap(land.mutable_site()->mutable_land());
  outdoors.mutable_lots()->Swap(land.mutable_site()->mutable_lots());
  ASSIGN_OR_RETURN(v1::Scene room,
                   RoomScene(space, problem, std::move(*land.mutable_layouts(0)), stages));
  room.mutable_notes()->MergeFrom(land.site().notes());
  return room;
}

}  // namespace diorama::pipeline
