#include "pipeline/editing/edit_scene.h"

#include "common/space/room_message.h"
#include "common/utf8.h"
#include "pipeline/brief.h"
#include "pipeline/editing/edit_open_ground.h"
#include "pipeline/editing/edit_room.h"
#include "pipeline/editing/new_land.h"
#include "pipeline/editing/reseed.h"
#include "pipeline/editing/scene_index.h"
#include "pipeline/request_limits.h"
#include "pipeline/site.h"

namespace diorama::pipeline::editing {
namespace {

// Empty for an edit that is of a whole space.
std::string IdIn(const v1::Edit& edit) {
  return edit.move().id() + edit.pin() + edit.unpin() + edit.remove() + edit.swap_model().id();
}

absl::StatusOr<int> FindSpace(const v1::Edit& edit, v1::Scene& site) {
  std::string space = edit.space();
  if (const std::string id = IdIn(edit); !id.empty()) {
    const auto unplaced = std::ranges::find(site.unplaced(), id, &v1::Unplaced::id);
    if (unplaced != site.unplaced().end()) {
      space = unplaced->space();
    } else {
      ASSIGN_OR_RETURN(const v1::Placement* thing, NeedPlacement(site, id));
      space = thing->space();
    }
  }
  if (space.empty() && site.has_land()) return 0;
  const auto found = std::ranges::find(site.spaces(), space, &v1::Space::id);
  if (found != site.spaces().end()) return static_cast<int>(found - site.spaces().begin());
  return Invalid("space is ", Quoted(space), "; name one of the scene's, such as ",
                 Quoted(site.spaces(0).id()));
}

// Takes the edit's space out of the site, as a room in its own frame, and puts it back.
absl::Status EditSpace(v1::Edit edit, Means means, v1::Scene& site) {
  const bool reseeds = edit.change_case() == v1::Edit::kReseed;
  const char* const fixed = "the floor plan fixes a space's size; make a new scene instead";
  if (edit.has_resize() && !site.has_land()) return Invalid(fixed);
  ASSIGN_OR_RETURN(const int index, FindSpace(edit, site));
  const v1::Space& space = site.spaces(index);
  if (site.has_land() && space.details().open() && (reseeds || edit.has_resize()))
    return RemakeSite(edit, means, site);
  if (edit.has_resize()) return Invalid(fixed);
  if (edit.move().has_position()) Shift(space, -1, *edit.mutable_move()->mutable_position());
  if (edit.add().has_pose())
    Shift(space, -1, *edit.mutable_add()->mutable_pose()->mutable_position());
  means.id_prefix = IdPrefix(space.id());

  ASSIGN_OR_RETURN(std::vector<v1::Scene> rooms, SplitIntoRooms(site));
  v1::Scene& room = rooms[index];
  const int dropped = room.dropped_size();
  Ids models;
  for (const v1::Placement& thing : room.placements()) models.insert(thing.model());
  for (const v1::Model& model : site.models()) {
    if (models.erase(model.hash()) > 0) *room.add_models() = model;
  }
  const bool is_open = space.details().open();
  RETURN_IF_ERROR(is_open ? CheckThings(room) : CheckEditable(room));
  v1::Space::Details& details = *site.mutable_spaces(index)->mutable_details();
  if (reseeds && is_open) {
    RETURN_IF_ERROR(
        ReseedLocation(edit.reseed(), space, site, means, room, *details.mutable_outdoors()));
  } else if (reseeds) {
    ASSIGN_OR_RETURN(v1::SpaceBrief asked, AskedOf(site, space, means.stages));
    RETURN_IF_ERROR(Reseed(edit.reseed(), std::move(asked), means, room));
  } else {
    RETURN_IF_ERROR(is_open ? EditOpenGround(edit, means, site, space, room)
                            : EditRoom(edit, means, room));
  }
  if (reseeds) details.set_seed(edit.reseed());
  site.set_incompleteness(std::max(site.incompleteness() + room.dropped_size() - dropped, 0.0));
  JoinRooms(std::move(rooms), site);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::Scene> EditScene(const v1::EditSceneRequest& request,
                                    const v1::Versions& versions, Stages& stages) {
  RETURN_IF_ERROR(CheckCount("edits", request.edits_size(), kMaxEdits));
  v1::Scene scene = request.scene();
  const bool is_site = !scene.has_room() && !scene.spaces().empty();
  RETURN_IF_ERROR(is_site ? CheckFormat(scene) : CheckEditable(scene));
  const Means means{request.models(), versions, stages};
  for (int i = 0; i < request.edits_size(); ++i) {
    const v1::Edit& edit = request.edits(i);
    const bool reseeds = edit.change_case() == v1::Edit::kReseed;
    const absl::Status status = is_site   ? EditSpace(edit, means, scene)
                                : reseeds ? Reseed(edit.reseed(), {}, means, scene)
                                          : EditRoom(edit, means, scene);
    if (absl::IsInvalidArgument(status) || absl::IsNotFound(status)) {
      return Invalid("edits[", i, "]: ", status.message());
    }
    RETURN_IF_ERROR(status);
  }
  RETURN_IF_ERROR(Complete(stages, scene));
  return scene;
}

}  // namespace diorama::pipeline::editing
