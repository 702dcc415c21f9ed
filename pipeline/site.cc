#include "pipeline/site.h"

#include <set>

#include "absl/container/flat_hash_map.h"
#include "common/space/room_message.h"
#include "common/utf8.h"
#include "common/words.h"
#include "pipeline/play.h"
#include "pipeline/versions.h"

namespace diorama::pipeline {
namespace {

constexpr char kOnlySpace[] = "room";

template <typename Item>
void MoveAll(google::protobuf::RepeatedPtrField<Item>& from,
             google::protobuf::RepeatedPtrField<Item>& to) {
  for (Item& item : from) to.Add(std::move(item));
}

void KeepNamedModels(v1::Scene& site) {
  std::set<std::string> named;
  for (const v1::Placement& thing : site.placements()) named.insert(thing.model());
  for (const auto* things : {&site.cast().props(), &site.cast().characters()}) {
    for (const v1::StoryThing& thing : *things) named.insert(thing.model());
  }
  google::protobuf::RepeatedPtrField<v1::Model> models;
  for (v1::Model& model : *site.mutable_models()) {
    if (named.erase(model.hash()) > 0) models.Add(std::move(model));
  }
  site.mutable_models()->Swap(&models);
}

absl::Status PlaceCast(Stages& stages, v1::Scene& site) {
  v1::Site request;
  *request.mutable_ground() = site.ground();
  *request.mutable_placements() = site.placements();
  request.mutable_spaces()->Swap(site.mutable_spaces());
  request.mutable_cast()->Swap(site.mutable_cast());
  ASSIGN_OR_RETURN(v1::Site placed, stages.PlaceCast(std::move(request)).get());
  site.mutable_spaces()->Swap(placed.mutable_spaces());
  site.mutable_cast()->Swap(placed.mutable_cast());
  // A prop now has the model of its placement.
  KeepNamedModels(site);
  return absl::OkStatus();
}

absl::Status DescribeAsSite(v1::Scene& room) {
  ASSIGN_OR_RETURN(const RoomPlan plan, ReadRoom(room.room()));
  room.clear_spaces();
  room.clear_connections();
  v1::Space& space = *room.add_spaces();
  space.set_id(kOnlySpace);
  space.set_place(room.place().name());
  for (const Point corner : plan.Corners()) WritePoint(corner, *space.add_outline());
  for (const OpeningPlan& door : plan.doors) {
    v1::Connection& way = *room.add_connections();
    way.add_between(kOutside);
    way.add_between(kOnlySpace);
    way.set_kind(v1::Connection::ADJOINING);
    way.set_width(ToMetres(door.width));
    way.set_height(ToMetres(door.height));
    way.set_has_door(true);
    way.set_door_style(room.place().look().door());
  }
  for (v1::Placement& thing : *room.mutable_placements()) thing.set_space(kOnlySpace);
  return absl::OkStatus();
}

}  // namespace

// Adding zero turns -0 into 0.
void Shift(const v1::Space& space, int sign, v1::Position& position) {
  const v1::Rectangle& bounds = space.details().bounds();
  position.set_x(std::round((position.x() + sign * bounds.x()) * 1000) / 1000 + 0.0);
  position.set_y(std::round((position.y() + sign * space.details().elevation()) * 1000) / 1000 +
                 0.0);
  position.set_z(std::round((position.z() + sign * bounds.z()) * 1000) / 1000 + 0.0);
}

absl::StatusOr<std::vector<v1::Scene>> SplitIntoRooms(const v1::Scene& site) {
  RETURN_IF_ERROR(CheckCount("spaces", site.spaces_size(), kMaxSiteSpaces));
  std::vector<v1::Scene> rooms(site.spaces_size());
  absl::flat_hash_map<std::string, int> spaces;
  for (int i = 0; i < site.spaces_size(); ++i) {
    const v1::Space::Details& details = site.spaces(i).details();
    spaces[site.spaces(i).id()] = i;
    rooms[i].set_format(kSceneFormat);
    rooms[i].set_prompt(details.prompt());
    rooms[i].set_seed(details.seed());
    *rooms[i].mutable_place() = details.place();
    *rooms[i].mutable_room() = details.room();
  }
  const auto hand_out = [&](const auto& things, auto add) -> absl::Status {
    for (const auto& thing : things) {
      const auto space = spaces.find(thing.space());
      if (space == spaces.end()) {
        return Invalid("the space of a ", Quoted(thing.category()), " is ", Quoted(thing.space()),
                       "; name one of the spaces");
      }
      (*(rooms[space->second].*add)() = thing).clear_space();
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(hand_out(site.placements(), &v1::Scene::add_placements));
  RETURN_IF_ERROR(hand_out(site.unplaced(), &v1::Scene::add_unplaced));
  RETURN_IF_ERROR(hand_out(site.things(), &v1::Scene::add_things));
  absl::flat_hash_map<std::string, v1::Scene*> homes;
  for (int i = 0; i < site.spaces_size(); ++i) {
    for (v1::Placement& thing : *rooms[i].mutable_placements()) {
      Shift(site.spaces(i), -1, *thing.mutable_position());
      homes[thing.id()] = &rooms[i];
    }
    for (const v1::Unplaced& thing : rooms[i].unplaced()) homes[thing.id()] = &rooms[i];
  }
  for (const v1::Relation& relation : site.kept()) {
    if (v1::Scene* home = homes[relation.subject()]) *home->add_kept() = relation;
  }
  for (const v1::Relation& relation : site.dropped()) {
    if (v1::Scene* home = homes[relation.subject()]) *home->add_dropped() = relation;
  }
  for (const std::string& id : site.pinned()) {
    if (v1::Scene* home = homes[id]) home->add_pinned(id);
  }
  return rooms;
}

void JoinRooms(std::vector<v1::Scene> rooms, v1::Scene& site) {
  site.clear_placements();
  site.clear_unplaced();
  site.clear_things();
  site.clear_kept();
  site.clear_dropped();
  site.clear_pinned();
  for (int i = 0; i < std::ssize(rooms); ++i) {
    v1::Scene& room = rooms[i];
    const auto take = [&](auto& from, auto& to) {
      for (auto& thing : from) thing.set_space(site.spaces(i).id());
      MoveAll(from, to);
    };
    for (v1::Placement& thing : *room.mutable_placements())
      Shift(site.spaces(i), 1, *thing.mutable_position());
    take(*room.mutable_placements(), *site.mutable_placements());
    take(*room.mutable_unplaced(), *site.mutable_unplaced());
    take(*room.mutable_things(), *site.mutable_things());
    MoveAll(*room.mutable_kept(), *site.mutable_kept());
    MoveAll(*room.mutable_dropped(), *site.mutable_dropped());
    MoveAll(*room.mutable_pinned(), *site.mutable_pinned());
    MoveAll(*room.mutable_models(), *site.mutable_models());
  }
  KeepNamedModels(site);
}

absl::Status Complete(Stages& stages, v1::Scene& scene) {
  if (scene.has_room()) {
    RETURN_IF_ERROR(DescribeAsSite(scene));
  } else if (scene.has_cast()) {
    RETURN_IF_ERROR(PlaceCast(stages, scene));
  }
  return MakePlayable(stages, scene);
}

absl::Status Complete(const v1::SceneRequest& request, const v1::Versions& versions, Stages& stages,
                      v1::Scene& scene) {
  scene.set_format(kSceneFormat);
  scene.set_prompt(request.prompt());
  scene.set_seed(request.seed());
  *scene.mutable_versions() = versions;
  ASSIGN_OR_RETURN(const std::vector<v1::WantedMarker> markers, ReadMarkers(request));
  scene.mutable_play()->mutable_wanted()->Assign(markers.begin(), markers.end());
  RETURN_IF_ERROR(Complete(stages, scene));
  NoteConstraints(request, scene);
  return absl::OkStatus();
}

}  // namespace diorama::pipeline
