#include "pipeline/world.h"

#include "absl/strings/strip.h"
#include "common/facts/relation_words.h"
#include "common/space/plain_land.h"
#include "common/space/room_message.h"
#include "common/words.h"
#include "pipeline/brief.h"
#include "pipeline/site.h"
#include "pipeline/versions.h"

namespace diorama::pipeline {
namespace {

constexpr int kWorldFormat = 1;
constexpr double kLongestOldTerrain = 200;  // Metres.

// Calls `change` on every id that a room names.
template <typename Change>
void ForEachId(v1::Scene& room, Change change) {
  for (v1::Placement& thing : *room.mutable_placements()) {
    for (std::string* id : {thing.mutable_id(), thing.mutable_support(), thing.mutable_owner()})
      change(*id);
  }
  for (v1::Unplaced& thing : *room.mutable_unplaced()) {
    for (std::string* id : {thing.mutable_id(), thing.mutable_owner()}) change(*id);
  }
  for (auto* relations : {room.mutable_kept(), room.mutable_dropped()}) {
    for (v1::Relation& relation : *relations) {
      for (std::string* id : {relation.mutable_subject(), relation.mutable_object()}) change(*id);
    }
  }
  for (std::string& id : *room.mutable_pinned()) change(id);
}

// Each of these copies the fields that two messages have in common, either way.
template <typename From, typename To>
void CopySpace(const From& from, To& to) {
  to.set_corridor(from.corridor());
  *to.mutable_bounds() = from.bounds();
  *to.mutable_floor() = from.floor();
  *to.mutable_walls() = from.walls();
  to.set_terrain(from.terrain());
  if (from.has_outdoors()) *to.mutable_outdoors() = from.outdoors();
  *to.mutable_spawns() = from.spawns();
  *to.mutable_spots() = from.spots();
  to.set_elevation(from.elevation());
  to.set_added(from.added());
}

template <typename From, typename To>
void CopyCast(const From& from, To& to) {
  to.set_domain(from.domain());
  to.set_problem(from.problem());
  *to.mutable_props() = from.props();
  *to.mutable_characters() = from.characters();
  to.set_player(from.player());
  *to.mutable_navigation() = from.navigation();
  *to.mutable_other_navigation() = from.other_navigation();
  *to.mutable_staging() = from.staging();
}

template <typename From, typename To>
void CopyGround(const From& from, To& to) {
  to.set_width(from.width());
  to.set_depth(from.depth());
  to.set_tile(from.tile());
}

template <typename From, typename To>
void CopyHeader(const From& from, To& to) {
  to.set_seed(from.seed());
  *to.mutable_versions() = from.versions();
  *to.mutable_connections() = from.connections();
  *to.mutable_models() = from.models();
  if (from.has_play()) *to.mutable_play() = from.play();
  *to.mutable_notes() = from.notes();
  *to.mutable_credits() = from.credits();
  if (from.has_building()) *to.mutable_building() = from.building();
  if (from.has_kit()) *to.mutable_kit() = from.kit();
  if (from.has_place()) *to.mutable_place() = from.place();
}

void AddProp(const v1::StoryThing& prop, const v1::Space& space, v1::Scene& room) {
  v1::Placement& thing = *room.add_placements();
  thing.set_category(prop.category());
  *thing.mutable_position() = prop.pose().position();
  Shift(space, -1, *thing.mutable_position());
  thing.set_yaw(prop.pose().yaw());
  *thing.mutable_size() = prop.size();
  thing.set_support(prop.support());
  thing.set_has_front(prop.has_front());
  thing.set_model(prop.model());
  if (prop.has_play()) *thing.mutable_play() = prop.play();
  thing.mutable_prop()->set_name(prop.name());
  thing.mutable_prop()->set_portable(!prop.fixed());
}

// Release 0.1.0 had a level floor with low walls, and paths that were rectangles.
absl::Status OpenOldTerrain(const v1::Area& area, v1::Space::Details& details, v1::Scene& room) {
  std::vector<v1::Rectangle> boxes = {area.bounds()};
  for (const auto* list : {&area.walls(), &area.paths()})
    boxes.insert(boxes.end(), list->begin(), list->end());
  for (const v1::Rectangle& box : boxes) {
    for (const double length : {box.x(), box.z(), box.width(), box.depth()})
      RETURN_IF_ERROR(CheckRange("a length of " + Quoted(area.name()), length, 0, kFarthest, "m"));
  }
  RETURN_IF_ERROR(CheckRange("the longer side of " + Quoted(area.name()),
                             std::max(area.bounds().width(), area.bounds().depth()), 0,
                             kLongestOldTerrain, "m"));
  v1::Fence bank;
  bank.set_kind(v1::Fence::WALL);
  bank.set_height(room.room().height());
  *bank.mutable_finish() = room.place().look().walls();
  v1::Land& land = LayPlainLand(room.place().look().floor(), bank, details);
  for (const v1::Rectangle& path : area.paths()) {
    v1::Patch& patch = *land.add_patches();
    *patch.mutable_cover() = area.path();
    WriteOutline(OutlineOf(RectOf(path).Moved(PointOf(area.bounds()) * -1)),
                 *patch.mutable_outline());
  }
  for (v1::Placement& thing : *room.mutable_placements()) {
    if (thing.support() == "floor") thing.set_support("terrain");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::World> WorldOf(const v1::Scene& scene) {
  if (!scene.has_cast()) return Invalid("the scene has no cast, so it is no story's world");
  ASSIGN_OR_RETURN(std::vector<v1::Scene> rooms, SplitIntoRooms(scene));
  v1::World world;
  world.set_format(kWorldFormat);
  CopyHeader(scene, world);
  CopyGround(scene.ground(), world);
  CopyCast(scene.cast(), world);
  for (int i = 0; i < scene.spaces_size(); ++i) {
    v1::Area& area = *world.add_areas();
    area.set_name(scene.spaces(i).id());
    area.set_storey(scene.spaces(i).storey());
    CopySpace(scene.spaces(i).details(), area);
    const std::string prefix = IdPrefix(area.name());
    ForEachId(rooms[i], [&](std::string& id) { id = std::string(absl::StripPrefix(id, prefix)); });
    auto things = std::move(*rooms[i].mutable_placements());
    rooms[i].clear_placements();
    for (v1::Placement& thing : things) {
      if (!thing.has_prop()) {
        *(thing.wild() ? area.add_border() : rooms[i].add_placements()) = std::move(thing);
        continue;
      }
      auto& props = *world.mutable_props();
      const auto prop = std::ranges::find(props, thing.prop().name(), &v1::StoryThing::name);
      if (prop != props.end() && thing.has_play()) *prop->mutable_play() = thing.play();
    }
    *area.mutable_scene() = std::move(rooms[i]);
  }
  return world;
}

absl::StatusOr<v1::Scene> SceneOf(v1::World world) {
  if (world.format() != kWorldFormat) {
    return Invalid("the world has format ", world.format(), " and this release reads format ",
                   kWorldFormat, "; update Diorama");
  }
  RETURN_IF_ERROR(CheckCount("areas", world.areas_size(), kMaxSiteSpaces));
  v1::Scene scene;
  scene.set_format(kSceneFormat);
  CopyHeader(world, scene);
  CopyGround(world, *scene.mutable_ground());
  CopyCast(world, *scene.mutable_cast());
  for (v1::StoryThing& prop : *scene.mutable_cast()->mutable_props()) prop.clear_play();
  for (v1::Connection& way : *scene.mutable_connections()) {
    way.clear_between();
    for (const v1::Doorway* end : {&way.from(), &way.to()}) way.add_between(end->location());
  }
  std::vector<v1::Scene> rooms;
  for (v1::Area& area : *world.mutable_areas()) {
    v1::Scene& room = rooms.emplace_back(std::move(*area.mutable_scene()));
    v1::Space& space = *scene.add_spaces();
    space.set_id(area.name());
    space.set_storey(area.storey());
    space.set_place(room.place().name());
    v1::Space::Details& details = *space.mutable_details();
    CopySpace(area, details);
    details.set_prompt(room.prompt());
    details.set_seed(room.seed());
    *details.mutable_place() = room.place();
    *details.mutable_room() = room.room();
    ASSIGN_OR_RETURN(const RoomPlan plan, ReadRoom(room.room()));
    for (const double corner : {area.bounds().x(), area.bounds().z()}) {
      RETURN_IF_ERROR(
          CheckRange("the corner of the area " + Quoted(area.name()), corner, 0, kFarthest, "m"));
    }
    for (const Point corner : plan.Corners())
      WritePoint(corner + PointOf(area.bounds()), *space.add_outline());
    for (const v1::Placement& thing : area.border())
      (*room.add_placements() = thing).set_wild(true);
    for (const v1::StoryThing& prop : world.props()) {
      if (prop.has_pose() && prop.location() == area.name()) AddProp(prop, space, room);
    }
    details.set_open(area.has_outdoors());
    if (!area.terrain().empty() && !area.has_outdoors())
      RETURN_IF_ERROR(OpenOldTerrain(area, details, room));
    ForEachId(room, [&](std::string& id) {
      if (!id.empty() && !HasName(facts::kShellParts, id)) id = IdPrefix(area.name()) + id;
    });
    // Apart from the rest, since a prop may be called "door".
    for (v1::Placement& thing : *room.mutable_placements()) {
      if (thing.has_prop()) thing.set_id(IdPrefix(area.name()) + thing.prop().name());
    }
  }
  JoinRooms(std::move(rooms), scene);
  return scene;
}

}  // namespace diorama::pipeline
