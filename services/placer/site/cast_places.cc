#include <map>
#include <numbers>

#include "absl/strings/strip.h"
#include "common/parallel.h"
#include "common/space/lie.h"
#include "common/space/room_message.h"
#include "services/placer/site/navigation.h"
#include "services/placer/site/site.h"

namespace diorama::placer {
namespace {

constexpr Mm kElbowRoom = 280;   // Around a spawn or a spot.
constexpr Mm kAmpleRoom = 1200;  // In the open, more is not worth being far from the middle.
constexpr Mm kLeastApart = 650;
constexpr Mm kOverhead = 2000;
constexpr Mm kDoorwayRadius = 950;
constexpr Mm kStandBack = 350;  // From a thing's front.
constexpr Mm kToCamera = 2000;  // Characters look this far south of the middle.
constexpr size_t kSpawns = 6;
constexpr size_t kSpots = 8;
constexpr double kMostPlaces = 4000;  // So that a large floor is searched no finer than it needs.

// What is in one space.
struct Contents : FurnishedSpace {
  std::map<std::string, v1::StoryThing*> cast;
  std::vector<v1::StoryThing*> characters;
};

// Where one can stand within `window`: on the space's own floor, and off its steps.
std::vector<Point> Footing(const Contents& space, const Navigation& navigation, const Rect& window,
                           int stride) {
  const Outline outline = space.room.plan().Corners();
  std::vector<Point> points = navigation.Reached(Intersection(window, space.bounds), stride);
  std::erase_if(points, [&](Point point) {
    const Point own = point - space.bounds.corner();
    const auto is_on = [&](const Stairs& steps) { return steps.area.Contains(own); };
    return (outline.size() > 4 && !IsInside(own, outline)) ||
           std::ranges::any_of(space.room.plan().stairs, is_on);
  });
  return points;
}

void WriteOnFloor(const Contents& space, Point point, v1::Position& position) {
  WritePoint(point, position);
  position.set_y(ToMetres(space.FloorAt(point)));
}

struct FreeFloor {
  Point point;
  Mm room;  // To the nearest wall, doorway or thing.
};

// The roomiest first, and of those the nearest to the middle.
std::vector<FreeFloor> FindFreeFloor(const Contents& space, const Navigation& navigation) {
  std::vector<Rect> taken;
  for (const v1::Placement* thing : space.things) {
    const Box box = space.OverFloor(LyingBodyOf(*thing));
    if (box.low >= kOverhead || thing->soft() || (IsRug(box) && !thing->has_prop())) continue;
    taken.push_back(box.rect);
    // A camera in the south would not see who stands behind a tree.
    if (space.footing && box.high > kOverhead) taken.back().z0 -= box.high / 3;
  }
  if (space.footing) {
    for (const Body& barrier : space.footing->barriers) taken.push_back(barrier.box.rect);
  }
  const Rect& bounds = space.bounds;
  const BuiltRoom::Deck& deck = space.room.ground();
  for (const std::vector<Rect>* parts : {&deck.barriers, &deck.landings, &space.room.edges()}) {
    for (const Rect& part : *parts) taken.push_back(part.Moved(bounds.corner()));
  }
  if (!space.room.plan().outline.empty()) {
    for (const v1::Rectangle& wall : space.details->walls()) taken.push_back(RectOf(wall));
  }
  const int stride = std::max<int>(2, std::sqrt(bounds.area() / kMostPlaces) / Navigation::kCell);
  std::vector<FreeFloor> floor;
  for (const Point at : Footing(space, navigation, bounds, stride)) {
    int64_t squared =
        Squared(std::min({at.x - bounds.x0, at.z - bounds.z0, bounds.x1 - at.x, bounds.z1 - at.z}));
    for (const Rect& thing : taken) squared = std::min(squared, SquaredGap(thing, at));
    Mm room = static_cast<Mm>(std::sqrt(squared));
    for (const Opening& door : space.room.doors()) {
      room = std::min(room, Distance(at, bounds.corner() + door.body.pose.at) - kDoorwayRadius);
    }
    floor.push_back({at, space.footing ? std::min(room, kAmpleRoom) : room});
  }
  std::ranges::stable_sort(floor, {}, [&](const FreeFloor& place) {
    return std::pair(-place.room, SquaredGap(Rect::Around(bounds.centre(), 0, 0), place.point));
  });
  return floor;
}

void MarkSpawnsAndSpots(const Contents& space, const Navigation& navigation,
                        v1::Space::Details& details) {
  const std::vector<FreeFloor> floor = FindFreeFloor(space, navigation);
  std::vector<Point> taken;
  const auto pick = [&](size_t count, Mm apart, Mm elbow_room) {
    for (const FreeFloor& place : floor) {
      if (taken.size() >= count || place.room < elbow_room) return;
      const auto is_near = [&](Point other) { return Distance(other, place.point) < apart; };
      if (std::ranges::none_of(taken, is_near)) taken.push_back(place.point);
    }
  };
  const size_t characters = space.characters.size();
  const Point middle = space.bounds.centre();
  pick(std::max(characters, kSpawns),
       static_cast<Mm>(std::sqrt(space.bounds.area())) / 4 + kElbowRoom, kElbowRoom);
  // A crowded room takes what there is.
  pick(characters + 1, kLeastApart, kElbowRoom);
  pick(characters + 1, 2 * kWalkerRadius, INT32_MIN);
  if (taken.empty()) taken.push_back(middle);
  details.clear_spawns();
  for (const Point at : taken) {
    const double yaw =
        std::atan2(middle.x - at.x, middle.z + kToCamera - at.z) * 180 / std::numbers::pi;
    WritePose(Pose::At(at, space.FloorAt(at), std::round(yaw)), *details.add_spawns());
  }
  const size_t spawns = taken.size();
  pick(spawns + kSpots, kLeastApart, kElbowRoom / 2);
  details.clear_spots();
  for (size_t i = std::min(spawns, taken.size() - 1); i < taken.size(); ++i) {
    WriteOnFloor(space, taken[i], *details.add_spots());
  }
}

void RecordProp(const v1::Placement& placed, const Contents& space, const Navigation& navigation,
                v1::StoryThing& prop) {
  *prop.mutable_pose()->mutable_position() = placed.position();
  prop.mutable_pose()->set_yaw(placed.yaw());
  prop.set_model(placed.model());
  *prop.mutable_size() = placed.size();
  prop.set_has_front(placed.has_front());
  prop.set_support(std::string(absl::StripPrefix(placed.support(), placed.space() + ":")));

  const Body body = LyingBodyOf(placed);
  const Point front = body.pose.ToRoom(Point{0, body.size.depth / 2 + kStandBack});
  Mm nearest = INT32_MAX;
  for (const Point at : Footing(space, navigation, body.box.rect.Grown(kArmsReach), 1)) {
    const int64_t gap = SquaredGap(body, at);
    if (gap > Squared(kArmsReach) || gap < Squared(kWalkerRadius) || Distance(at, front) >= nearest)
      continue;
    nearest = Distance(at, front);
    WriteOnFloor(space, at, *prop.mutable_stand());
  }
}

void SetOut(const Contents& space, const Navigation& navigation, v1::Space::Details& details) {
  MarkSpawnsAndSpots(space, navigation, details);
  for (const v1::Placement* thing : space.things) {
    const auto prop = space.cast.find(thing->prop().name());
    if (thing->has_prop() && prop != space.cast.end())
      RecordProp(*thing, space, navigation, *prop->second);
  }
  int next = 0;
  for (v1::StoryThing* character : space.characters) {
    if (character->relation() != "at") continue;
    *character->mutable_pose() = details.spawns(next++ % details.spawns_size());
    *character->mutable_stand() = character->pose().position();
    character->set_support("floor");
  }
  // A thing that is held or shut in is reached where its holder is.
  for (const auto& [name, thing] : space.cast) {
    const v1::StoryThing* host = thing;
    for (size_t steps = 0;
         !host->has_stand() && space.cast.contains(host->holder()) && steps < space.cast.size();
         ++steps) {
      host = space.cast.at(host->holder());
    }
    *thing->mutable_stand() =
        v1::Position(host->has_stand() ? host->stand() : details.spawns(0).position());
  }
}

// In the space's own frame.
void WriteFooting(const HeightField& heights, v1::Space::Details& details) {
  v1::HeightGrid& grid = *details.mutable_outdoors()->mutable_footing();
  grid.Clear();
  grid.set_cell(heights.cell);
  grid.set_columns(heights.columns);
  grid.set_rows(heights.rows);
  const auto floor = static_cast<int>(std::lround(100 * details.elevation()));
  for (const int height : heights.centimetres) grid.add_centimetres(height - floor);
}

absl::Status CheckSite(const v1::Site& site) {
  RETURN_IF_ERROR(CheckRange("ground.width", site.ground().width(), 1, kFarthest, "m"));
  RETURN_IF_ERROR(CheckRange("ground.depth", site.ground().depth(), 1, kFarthest, "m"));
  RETURN_IF_ERROR(CheckRange("ground.tile", site.ground().tile(), 0, 1, "m"));
  RETURN_IF_ERROR(CheckCount("spaces", site.spaces_size(), kMaxSiteSpaces));
  RETURN_IF_ERROR(CheckCount("placements", site.placements_size(), int64_t{kMaxSpaces} * 1000));
  for (const v1::Space& space : site.spaces()) {
    RETURN_IF_ERROR(CheckRange("the storey of a space", space.storey(), -kMaxStoreys, kMaxStoreys));
    RETURN_IF_ERROR(CheckRange("the elevation of a space", space.details().elevation(), -kFarthest,
                               kFarthest, "m"));
    std::vector rectangles = {space.details().bounds()};
    for (const auto* list : {&space.details().floor(), &space.details().walls()}) {
      rectangles.insert(rectangles.end(), list->begin(), list->end());
    }
    for (const v1::Rectangle& r : rectangles) {
      for (const double length : {r.x(), r.z(), r.width(), r.depth()}) {
        RETURN_IF_ERROR(CheckRange("a length of a space", length, 0, kFarthest, "m"));
      }
    }
    if (RectOf(rectangles[0]).empty())
      return Invalid("the space ", space.id(), " needs details.bounds");
  }
  for (const v1::Placement& thing : site.placements())
    RETURN_IF_ERROR(CheckBody(thing.id(), thing));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::Site> PlaceCast(v1::Site site, int threads) {
  RETURN_IF_ERROR(CheckSite(site));
  std::map<std::string, Contents> spaces;
  std::map<int, std::vector<const FurnishedSpace*>> storeys = {{0, {}}};
  for (const v1::Space& space : site.spaces()) {
    if (spaces.contains(space.id()))
      return Invalid("the space ", space.id(), " is there twice; give each its own id");
    const v1::Space::Details& details = space.details();
    ASSIGN_OR_RETURN(RoomPlan plan, ReadRoom(details.room()));
    Contents contents{{&details, BuiltRoom(std::move(plan)), RectOf(details.bounds())}};
    if (details.has_outdoors()) {
      ASSIGN_OR_RETURN(contents.footing, outdoors::FootingOf(details));
    }
    storeys[space.storey()].push_back(
        &spaces.emplace(space.id(), std::move(contents)).first->second);
  }
  for (const v1::Placement& thing : site.placements()) {
    if (spaces.contains(thing.space())) spaces.at(thing.space()).things.push_back(&thing);
  }
  v1::Cast& cast = *site.mutable_cast();
  for (auto* list : {cast.mutable_props(), cast.mutable_characters()}) {
    for (v1::StoryThing& thing : *list) {
      thing.clear_pose();
      thing.clear_stand();
      if (!spaces.contains(thing.location())) continue;
      Contents& space = spaces.at(thing.location());
      space.cast[thing.name()] = &thing;
      if (list == cast.mutable_characters()) space.characters.push_back(&thing);
    }
  }

  std::map<int, Navigation> navigations;
  cast.clear_other_navigation();
  for (const auto& [storey, level] : storeys) {
    v1::NavigationGrid& grid =
        storey == 0 ? *cast.mutable_navigation() : *cast.add_other_navigation();
    grid = navigations.try_emplace(storey, site.ground(), level).first->second.Grid();
    grid.set_storey(storey);
  }
  auto& all = *site.mutable_spaces();
  ParallelFor(all.size(), threads, [&](int i, int) {
    const Contents& space = spaces.at(all[i].id());
    v1::Space::Details& details = *all[i].mutable_details();
    if (space.footing) WriteFooting(space.footing->heights, details);
    if (!details.corridor()) SetOut(space, navigations.at(all[i].storey()), details);
  });
  site.clear_placements();
  return site;
}

}  // namespace diorama::placer
