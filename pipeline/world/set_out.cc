#include "pipeline/world/set_out.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "pipeline/world/setting.h"

namespace diorama::pipeline {
namespace {

// All in metres.
constexpr double kHighestProp = 1.35;  // Its base. Higher, it is out of sight and of easy reach.
constexpr double kWayRound = 0.62;
constexpr double kVerge = 0.12;
constexpr double kElbowRoom = 0.28;  // Around a spawn or a spot.
constexpr double kLeastApart = 0.65;

constexpr size_t kSpawns = 6;
constexpr size_t kSpots = 8;

std::string IdOf(const v1::StoryThing& prop) { return kPropPrefix + prop.name(); }
bool IsProp(const v1::Placement& thing) { return absl::StartsWith(thing.id(), kPropPrefix); }

const v1::Placement* Find(const v1::Scene& scene, const std::string& id) {
  const auto found = std::ranges::find(scene.placements(), id, &v1::Placement::id);
  return found == scene.placements().end() ? nullptr : &*found;
}

// Removes all that rests on a placement, and with `itself`, that too.
void Clear(v1::Scene& scene, const std::string& id, bool itself) {
  std::set<std::string> gone = {id};
  for (size_t before = 0; before != gone.size();) {
    before = gone.size();
    for (const v1::Placement& thing : scene.placements()) {
      if (gone.contains(thing.support())) gone.insert(thing.id());
    }
  }
  if (!itself) gone.erase(id);
  auto& things = *scene.mutable_placements();
  things.erase(
      std::remove_if(things.begin(), things.end(),
                     [&](const v1::Placement& thing) { return gone.contains(thing.id()); }),
      things.end());
}

// Removes the smallest piece of furniture that stands on the floor and holds no prop.
bool GiveWay(v1::Scene& scene) {
  std::set<std::string> needed;
  for (const v1::Placement& thing : scene.placements()) {
    for (const auto* at = IsProp(thing) ? &thing : nullptr; at != nullptr;
         at = Find(scene, at->support())) {
      needed.insert(at->id());
    }
  }
  const v1::Placement* smallest = nullptr;
  const auto area = [](const v1::Placement& of) { return of.size().width() * of.size().depth(); };
  for (const v1::Placement& thing : scene.placements()) {
    if (thing.support() != "floor" || needed.contains(thing.id())) continue;
    if (smallest == nullptr || area(thing) < area(*smallest)) smallest = &thing;
  }
  if (smallest == nullptr) return false;
  Clear(scene, std::string(smallest->id()), true);
  return true;
}

// Whether a camera above sees it: it is not on a lower board of a shelf.
bool IsInView(const v1::Scene& scene, const v1::Placement& prop) {
  const v1::Placement* host = Find(scene, prop.support());
  if (prop.support() == "ceiling" || prop.position().y() > kHighestProp) return false;
  return host == nullptr ||
         host->position().y() + host->size().height() < prop.position().y() + 0.5;
}

v1::Placement PlacementOf(const v1::StoryThing& prop) {
  v1::Placement thing;
  thing.set_id(IdOf(prop));
  thing.set_category(prop.category());
  thing.set_model(prop.model());
  thing.set_support("floor");
  *thing.mutable_size() = prop.size();
  return thing;
}

void PutOnFloor(const Entrances& entrances, const v1::StoryThing& prop, v1::Area& area) {
  v1::Placement thing = PlacementOf(prop);
  const double needed = Distance({prop.size().width() / 2, prop.size().depth() / 2}, {}) +
                        (IsInTheWay(thing) ? kWayRound : kVerge);
  std::vector<RoomFloor::Place> places = RoomFloor(area, entrances).Places();
  while ((places.empty() || places[0].room < needed) && GiveWay(*area.mutable_scene())) {
    places = RoomFloor(area, entrances).Places();
  }
  // The roomiest floor is left for characters, so it takes a place with little to spare.
  const auto fitting =
      std::ranges::count_if(places, [&](const auto& at) { return at.room >= needed; });
  const Point middle{area.bounds().width() / 2, area.bounds().depth() / 2};
  *thing.mutable_position() = PositionAt(places.empty() ? middle : places[fitting / 3].point);
  *area.mutable_scene()->add_placements() = std::move(thing);
}

// Side by side on the holder's main surface. False if they do not fit there.
bool PutOnHolder(const std::vector<const v1::StoryThing*>& props, v1::Scene& scene) {
  const v1::Placement* found = Find(scene, kPropPrefix + props[0]->holder());
  if (found == nullptr) return false;
  const v1::Placement holder = *found;
  const auto model = std::ranges::find(scene.models(), holder.model(), &v1::Model::hash);
  if (model == scene.models().end() || model->surfaces().empty()) return false;
  const v1::Surface surface = model->surfaces(0);
  const double share = surface.width() / static_cast<double>(props.size());
  for (const v1::StoryThing* prop : props) {
    const v1::Size& size = prop->size();
    if (size.width() > share || size.depth() > surface.depth()) return false;
    if (surface.headroom() > 0 && size.height() > surface.headroom()) return false;
  }
  Clear(scene, holder.id(), false);
  double right = surface.x() - surface.width() / 2 - share / 2;
  for (const v1::StoryThing* prop : props) {
    v1::Placement& thing = *scene.add_placements() = PlacementOf(*prop);
    thing.set_support(holder.id());
    thing.set_yaw(holder.yaw());
    *thing.mutable_position() = PositionAt(Footprint(holder).At(right += share, surface.z()),
                                           holder.position().y() + surface.height());
  }
  return true;
}

void PlaceProps(const Entrances& entrances, const Company& company, v1::Area& area) {
  v1::Scene& scene = *area.mutable_scene();
  while (!RoomFloor(area, entrances).IsWalkable() && GiveWay(scene)) {
  }
  const RoomFloor furnished(area, entrances);
  std::map<std::string, std::vector<const v1::StoryThing*>> resting;
  for (const v1::StoryThing* prop : company.props) {
    if (prop->relation() == "on") resting[prop->holder()].push_back(prop);
    const v1::Placement* placed = Find(scene, IdOf(*prop));
    if (placed == nullptr) continue;
    const bool usable = IsInView(scene, *placed) && furnished.StandFor(*placed);
    // What can be carried off holds nothing up.
    if (!usable || !prop->fixed()) Clear(scene, IdOf(*prop), !usable);
  }
  const auto put_down = [&](const std::string& relation) {
    for (const v1::StoryThing* prop : company.props) {
      if (prop->relation() == relation && Find(scene, IdOf(*prop)) == nullptr) {
        PutOnFloor(entrances, *prop, area);
      }
    }
  };
  put_down("at");
  for (const auto& [holder, props] : resting) PutOnHolder(props, scene);
  put_down("at");
  put_down("on");
}

// Up to `count` more of the places, each `apart` from all that are taken.
void Pick(const std::vector<RoomFloor::Place>& places, size_t count, double apart,
          double elbow_room, std::vector<Point>& taken) {
  for (const RoomFloor::Place& place : places) {
    if (taken.size() >= count || place.room < elbow_room) return;
    if (std::ranges::all_of(taken, [&](Point at) { return Distance(at, place.point) >= apart; })) {
      taken.push_back(place.point);
    }
  }
}

Point InWorld(const v1::Area& area, Point point) {
  return {area.bounds().x() + point.x, area.bounds().z() + point.z};
}

void MarkSpawnsAndSpots(const RoomFloor& floor, size_t characters, v1::Area& area) {
  const std::vector<RoomFloor::Place> places = floor.Places();
  const Point middle{area.bounds().width() / 2, area.bounds().depth() / 2};
  std::vector<Point> taken;
  Pick(places, std::max(characters, kSpawns), std::sqrt(middle.x * middle.z) / 2 + kElbowRoom,
       kElbowRoom, taken);
  // A crowded room takes what there is.
  Pick(places, characters + 1, kLeastApart, kElbowRoom, taken);
  Pick(places, characters + 1, 2 * kWalkerRadius, std::numeric_limits<double>::lowest(), taken);
  if (taken.empty()) taken.push_back(middle);
  for (const Point point : taken) {
    v1::Pose& spawn = *area.add_spawns();
    *spawn.mutable_position() = PositionAt(InWorld(area, point));
    // Toward the middle, and a little toward a camera in the south.
    const double yaw =
        std::atan2(middle.x - point.x, middle.z + 2 - point.z) * 180 / std::numbers::pi;
    spawn.set_yaw(std::fmod(std::round(yaw) + 360, 360));
  }
  const size_t spawns = taken.size();
  Pick(places, spawns + kSpots, kLeastApart, kElbowRoom / 2, taken);
  for (size_t i = std::min(spawns, taken.size() - 1); i < taken.size(); ++i) {
    *area.add_spots() = PositionAt(InWorld(area, taken[i]));
  }
}

void Record(const RoomFloor& floor, const v1::Placement& placed, const v1::Area& area,
            v1::StoryThing& prop) {
  const Point at = Footprint(placed).centre();
  *prop.mutable_pose()->mutable_position() = PositionAt(InWorld(area, at), placed.position().y());
  prop.mutable_pose()->set_yaw(placed.yaw());
  prop.set_model(placed.model());
  *prop.mutable_size() = placed.size();
  prop.set_has_front(placed.has_front());
  prop.set_support(std::string(absl::StripPrefix(placed.support(), kPropPrefix)));
  if (const std::optional<Point> stand = floor.StandFor(placed)) {
    *prop.mutable_stand() = PositionAt(InWorld(area, *stand));
  }
}

// A thing that is held or shut in is reached where its holder is.
void ShareStands(const Company& company, const v1::Area& area) {
  std::map<std::string, v1::StoryThing*> things;
  for (const auto* list : {&company.props, &company.characters}) {
    for (v1::StoryThing* thing : *list) things[thing->name()] = thing;
  }
  for (const auto& [name, thing] : things) {
    const v1::StoryThing* host = thing;
    while (!host->has_stand() && things.contains(host->holder())) host = things[host->holder()];
    *thing->mutable_stand() =
        v1::Position(host->has_stand() ? host->stand() : area.spawns(0).position());
  }
}

}  // namespace

WalkMap SetOut(const Entrances& entrances, const Company& company, v1::Area& area) {
  PlaceProps(entrances, company, area);
  std::vector<std::string> passable;
  for (const v1::StoryThing* prop : company.props) {
    if (!prop->fixed()) passable.push_back(IdOf(*prop));
  }
  const RoomFloor floor(area, entrances, passable);
  MarkSpawnsAndSpots(floor, company.characters.size(), area);
  v1::Scene& scene = *area.mutable_scene();
  for (v1::StoryThing* prop : company.props) {
    if (const v1::Placement* placed = Find(scene, IdOf(*prop))) Record(floor, *placed, area, *prop);
  }
  int next = 0;
  for (v1::StoryThing* character : company.characters) {
    if (character->relation() != "at") continue;
    *character->mutable_pose() = area.spawns(next++ % area.spawns_size());
    *character->mutable_stand() = character->pose().position();
    character->set_support("floor");
  }
  ShareStands(company, area);

  auto& things = *scene.mutable_placements();
  things.erase(std::remove_if(things.begin(), things.end(), IsProp), things.end());
  for (v1::Placement& thing : things) {
    thing.set_support(std::string(absl::StripPrefix(thing.support(), kPropPrefix)));
  }
  return floor.map();
}

}  // namespace diorama::pipeline
