#include "pipeline/open_ground.h"

#include <algorithm>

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

}  // namespace

absl::StatusOr<OpenGround> LayOutOpenGround(const v1::SceneRequest& request,
                                            const v1::Versions& versions, Stages& stages,
                                            v1::Brief& brief) {
  ASSIGN_OR_RETURN(Problem problem, PoseProblem(request, versions, brief, 0, stages));
  problem.request.set_id_prefix(IdPrefix(brief.spaces(0).id()));
  v1::LandRequest asked;
  *asked.mutable_brief() = WithoutThings(brief);
  *asked.add_spaces() = problem.request;
  ASSIGN_OR_RETURN(v1::LandReply land, stages.LayOutLand(std::move(asked)).get());
  if (land.layouts_size() != 1 || land.site().spaces().empty()) {
    return absl::InternalError("the placer did not lay out the open ground");
  }
  RETURN_IF_ERROR(BriefRooms(*land.mutable_site(), brief));
  OpenGround open = {std::move(*land.mutable_site())};
  ASSIGN_OR_RETURN(open.things, RoomScene(brief.spaces(0), problem,
                                          std::move(*land.mutable_layouts(0)), stages));
  return open;
}

}  // namespace diorama::pipeline
