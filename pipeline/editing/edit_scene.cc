#include "pipeline/editing/edit_scene.h"

#include "common/space/room_message.h"
#include "common/utf8.h"
#include "pipeline/brief.h"
#include "pipeline/editing/edit_open_ground.h"
#include "pipeline/editing/edit_room.h"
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
      if (thing->wild() && !site.has_land())
        return Invalid(Quoted(id), " closes off its space; change the terrain instead");
      space = thing->space();
    }
  }
  if (space.empty() && site.has_land()) return 0;
  const auto found = std::ranges::find(site.spaces(), space, &v1::Space::id);
  if (found != site.spaces().end()) return static_cast<int>(found - site.spaces().begin());
  return Invalid("space is ", Quoted(space), "; name one of the scene's, such as ",
                 Quoted(site.spaces(0).id()));
}

// The border of open ground reaches over its edge, so the part inside stands in for it, pinned.
// What grew there keeps off its paths only where it is, so a rearrangement leaves that alone too.
void FixLandscape(bool is_rearranged, v1::Scene& room) {
  const Rect bounds{0, 0, ToMm(room.room().width()), ToMm(room.room().depth())};
  for (v1::Placement& thing : *room.mutable_placements()) {
    const v1::Provenance* why = FindProvenance(room, thing.category());
    const bool grew = why != nullptr && why->source() == kTerrainSource && !thing.has_prop();
    if (thing.wild() || (grew && is_rearranged)) Pin(room, thing.id());
    if (!thing.wild()) continue;
    const Box box = BodyOf(thing).box;
    const Rect inside = Intersection(box.rect, bounds);
    WritePose({inside.centre()}, thing);
    WriteSize({std::max(inside.width(), 2), box.high, std::max(inside.depth(), 2)},
              *thing.mutable_size());
  }
}

void RestoreLandscape(bool is_rearranged, const v1::Scene& before, v1::Scene& room) {
  if (is_rearranged) *room.mutable_pinned() = before.pinned();
  for (const v1::Placement& thing : before.placements()) {
    if (!thing.wild()) continue;
    *FindPlacement(room, thing.id()) = thing;
    Unpin(room, thing.id());
  }
}

// Takes the edit's space out of the site, as a room in its own frame, and puts it back.
absl::Status EditSpace(v1::Edit edit, Means means, v1::Scene& site) {
  if (edit.has_resize())
    return Invalid("the floor plan fixes a space's size; make a new scene instead");
  ASSIGN_OR_RETURN(const int index, FindSpace(edit, site));
  const v1::Space& space = site.spaces(index);
  if (edit.move().has_position()) Shift(space, -1, *edit.mutable_move()->mutable_position());
  if (edit.add().has_pose())
    Shift(space, -1, *edit.mutable_add()->mutable_pose()->mutable_position());
  means.id_prefix = IdPrefix(space.id());

  ASSIGN_OR_RETURN(std::vector<v1::Scene> rooms, SplitIntoRooms(site));
  const v1::Scene before = rooms[index];
  v1::Scene& room = rooms[index];
  Ids models;
  for (const v1::Placement& thing : room.placements()) models.insert(thing.model());
  for (const v1::Model& model : site.models()) {
    if (models.erase(model.hash()) > 0) *room.add_models() = model;
  }
  if (space.details().open()) {
    RETURN_IF_ERROR(EditOpenGround(edit, means, site, room));
    JoinRooms(std::move(rooms), site);
    return absl::OkStatus();
  }
  if (!space.details().terrain().empty())
    room.mutable_room()->set_height(ToMetres(kHighestCeiling));
  RETURN_IF_ERROR(CheckEditable(room));
  if (edit.change_case() == v1::Edit::kReseed) {
    if (!space.details().terrain().empty()) return Invalid("open ground can only be rearranged");
    ASSIGN_OR_RETURN(v1::SpaceBrief asked, AskedOf(site, space, means.stages));
    RETURN_IF_ERROR(Reseed(edit.reseed(), std::move(asked), means, room));
    site.mutable_spaces(index)->mutable_details()->set_seed(edit.reseed());
  } else {
    FixLandscape(edit.has_rearrange(), room);
    RETURN_IF_ERROR(EditRoom(edit, means, room));
    RestoreLandscape(edit.has_rearrange(), before, room);
  }
  site.set_incompleteness(
      std::max(site.incompleteness() + room.dropped_size() - before.dropped_size(), 0.0));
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
