#include "pipeline/world.h"

#include "absl/strings/strip.h"
#include "common/facts/relation_words.h"
#include "common/space/room_message.h"
#include "common/words.h"
#include "pipeline/brief.h"
#include "pipeline/site.h"
#include "pipeline/versions.h"

namespace diorama::pipeline {
namespace {

constexpr int kWorldFormat = 1;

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
  *to.mutable_paths() = from.paths();
  if (from.has_path()) *to.mutable_path() = from.path();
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
  thing.mutable_prop()->set_name(prop.name());
  thing.mutable_prop()->set_portable(!prop.fixed());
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
      if (!thing.has_prop())
        *(thing.wild() ? area.add_border() : rooms[i].add_placements()) = std::move(thing);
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
