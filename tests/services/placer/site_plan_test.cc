#include <map>
#include <set>

#include "common/random.h"
#include "common/space/room_message.h"
#include "common/space/stairs.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/placer/floor_plan/floors.h"
#include "services/placer/site/site.h"

namespace diorama::placer {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using v1::BuildingBrief;
using v1::Connection;
using v1::Use;

v1::SpaceBrief& AddRoom(v1::Brief& brief, const std::string& kind, double area,
                        Use::Access access = Use::PUBLIC,
                        const std::vector<Use::Level>& levels = {}) {
  v1::SpaceBrief& space = *brief.add_spaces();
  space.set_id(absl::StrCat(kind, brief.spaces_size() - 1));
  space.add_guesses()->set_prompt(kind);
  space.mutable_place()->set_name(kind);
  space.mutable_place()->set_area(area);
  space.mutable_place()->set_height(2.6);
  space.mutable_place()->set_glazing(area > 8 ? 0.2 : 0);
  space.mutable_use()->set_access(access);
  space.mutable_use()->set_daylight(area > 8 && access != Use::CIRCULATION);
  for (const Use::Level level : levels) space.mutable_use()->add_levels(level);
  return space;
}

void Draw(v1::SpaceBrief& space, const Outline& outline) {
  WriteOutline(outline, *space.mutable_outline());
}
void Draw(v1::SpaceBrief& space, const Rect& rect) { Draw(space, OutlineOf(rect)); }

// -1 is the outside.
void Connect(v1::Brief& brief, int a, int b) {
  Connection& way = *brief.add_connections();
  for (const int end : {a, b}) way.add_between(end < 0 ? kOutside : brief.spaces(end).id());
}

v1::Brief Building(int seed, int storeys,
                   BuildingBrief::Footprint footprint = BuildingBrief::BLOCK) {
  v1::Brief brief;
  brief.set_seed(seed);
  brief.mutable_building()->set_storeys(storeys);
  brief.mutable_building()->add_footprints(footprint);
  return brief;
}

v1::Brief House(int seed) {
  v1::Brief brief = Building(seed, 2);
  AddRoom(brief, "hall", 8, Use::CIRCULATION, {Use::GROUND}).mutable_use()->set_entrance(true);
  AddRoom(brief, "living", 24, Use::PUBLIC, {Use::GROUND}).mutable_use()->set_through(true);
  AddRoom(brief, "kitchen", 14, Use::SERVICE, {Use::GROUND}).mutable_use()->add_adjoins("living1");
  AddRoom(brief, "toilet", 3, Use::PRIVATE, {Use::GROUND});
  AddRoom(brief, "bathroom", 6, Use::PRIVATE, {Use::UPPER});
  for (int i = 0; i < 3; ++i) AddRoom(brief, "bedroom", 13, Use::PRIVATE, {Use::UPPER});
  return brief;
}

v1::Brief Hotel(int seed, int storeys, int rooms, BuildingBrief::Footprint footprint) {
  v1::Brief brief = Building(seed, storeys, footprint);
  AddRoom(brief, "lobby", 40, Use::CIRCULATION, {Use::GROUND}).mutable_use()->set_entrance(true);
  for (int i = 0; i < rooms; ++i) {
    const std::string room =
        AddRoom(brief, "room", 20, Use::PRIVATE, {Use::UPPER, Use::GROUND}).id();
    AddRoom(brief, "bathroom", 4, Use::PRIVATE).mutable_use()->set_within(room);
  }
  return brief;
}

// A site as read back from its message, in the site's frame.
struct Built {
  explicit Built(const v1::Site& site) : spaces(site.spaces_size()) {
    for (int i = 0; i < site.spaces_size(); ++i) {
      const v1::Space& space = site.spaces(i);
      const absl::StatusOr<RoomPlan> plan = ReadRoom(space.details().room());
      EXPECT_TRUE(plan.ok()) << space.id() << ": " << plan.status();
      EXPECT_TRUE(indices.emplace(space.id(), i).second) << space.id();
      rooms.emplace_back(plan.value_or(RoomPlan{1000, 1000, 1000}));
      Outline floor = rooms[i].plan().Corners();
      for (Point& corner : floor) corner = corner + RectOf(space.details().bounds()).corner();
      floor_plan::SetFloor(floor, spaces[i]);
      spaces[i].storey = space.storey();
    }
  }

  Pose InSite(int space, Pose pose) const {
    pose.at = pose.at + spaces[space].bounds.corner();
    return pose;
  }
  bool IsOpenGround(int storey, const Pose& frame, const Rect& local) const {
    return std::ranges::none_of(spaces, [&](const floor_plan::Space& space) {
      return space.storey == storey && floor_plan::Overlaps(space, frame, local);
    });
  }

  std::vector<floor_plan::Space> spaces;
  std::vector<Room> rooms;
  std::map<std::string, int> indices;
};

void ExpectSoundRooms(const v1::Site& site, const Built& built) {
  std::map<int, Mm> elevations;
  for (const auto& storey : site.building().storeys())
    elevations[storey.number()] = ToMm(storey.elevation());
  for (int i = 0; i < site.spaces_size(); ++i) {
    const floor_plan::Space& space = built.spaces[i];
    const Room& room = built.rooms[i];
    const std::string& id = site.spaces(i).id();
    EXPECT_TRUE(RectOf(site.ground()).Contains(space.bounds.Grown(400))) << id;
    const Mm floor = ToMm(site.spaces(i).details().elevation());
    EXPECT_EQ(floor, elevations[space.storey]) << id;
    for (int j = 0; j < site.spaces_size(); ++j) {
      const floor_plan::Space& other = built.spaces[j];
      if (i == j || !space.bounds.Grown(200).Overlaps(other.bounds)) continue;
      // Open ground has no ceiling.
      if (other.storey > space.storey && !site.spaces(i).details().open() &&
          !floor_plan::IntersectionOf(space.floor, other.floor).empty()) {
        EXPECT_LE(floor + room.height() + 250, elevations[other.storey]) << id;
      }
      for (const Wall& wall : space.walls) {
        if (other.storey == space.storey &&
            floor_plan::Overlaps(other, wall.frame, {0, -170, wall.length, 50})) {
          ADD_FAILURE() << id << " has no wall toward " << site.spaces(j).id();
        }
      }
    }
    for (const Opening& window : room.windows()) {
      const Rect view{-window.body.size.width / 2, -1000, window.body.size.width / 2, -100};
      EXPECT_TRUE(built.IsOpenGround(space.storey, built.InSite(i, window.body.pose), view)) << id;
      EXPECT_LT(window.body.box.high, room.height()) << id;
    }
    EXPECT_TRUE(!room.windows().empty() || site.spaces(i).details().place().glazing() == 0) << id;
    for (const Stairs& stairs : room.plan().stairs) {
      for (const Rect& rect : {stairs.area, stairs.base == 0 ? FootOf(stairs) : HeadOf(stairs)}) {
        EXPECT_TRUE(floor_plan::Holds(space, rect.Moved(space.bounds.corner()))) << id;
      }
      const Rect steps = Turned(stairs.area, -stairs.turn);
      EXPECT_GE(steps.depth(), LeastExtent(stairs.shape, stairs.rise, 900).z) << id;
      EXPECT_EQ(stairs.base + (stairs.base == 0 ? stairs.rise : 0),
                elevations[space.storey + (stairs.base == 0 ? 1 : -1)] - floor)
          << id;
      for (const Opening& door : room.doors()) {
        const Rect swing{-door.body.size.width / 2 + 10, 0, door.body.size.width / 2 - 10,
                         kDoorSwing};
        EXPECT_FALSE(door.body.pose.ToRoom(swing).Overlaps(stairs.area)) << id;
      }
    }
  }
}

// Returns the neighbours of each space, by its index. -1 is the outside.
std::map<int, std::set<int>> ExpectSoundWays(const v1::Site& site, const Built& built) {
  std::map<int, std::set<int>> ways;
  for (const Connection& way : site.connections()) {
    std::vector<int> ends;
    for (const v1::Doorway* doorway : {&way.from(), &way.to()}) {
      const std::string& id = way.between(static_cast<int>(ends.size()));
      const int space = ends.emplace_back(id == kOutside ? -1 : built.indices.at(id));
      if (space < 0) continue;
      const Point at = PoseOf(doorway->pose()).at - built.spaces[space].bounds.corner();
      const auto is_door = [&](const Opening& door) {
        return Distance(door.body.pose.at, at) <= 310;
      };
      const auto is_step = [&](const Stairs& stairs) { return stairs.area.Grown(1).Contains(at); };
      EXPECT_EQ(doorway->location(), id);
      EXPECT_TRUE(std::ranges::any_of(built.rooms[space].doors(), is_door) ||
                  std::ranges::any_of(built.rooms[space].plan().stairs, is_step))
          << id;
      EXPECT_EQ(doorway->pose().position().y(), site.spaces(space).details().elevation()) << id;
    }
    if (std::min(ends[0], ends[1]) < 0) {
      const Pose door = PoseOf((ends[0] < 0 ? way.to() : way.from()).pose());
      EXPECT_TRUE(built.IsOpenGround(built.spaces[std::max(ends[0], ends[1])].storey, door,
                                     {-400, -1200, 400, 0}));
    } else if (way.kind() == Connection::ADJOINING) {
      EXPECT_EQ(PoseOf(way.from().pose()).at, PoseOf(way.to().pose()).at);
    } else if (way.kind() != Connection::PASSAGE &&
               built.spaces[ends[0]].storey != built.spaces[ends[1]].storey) {
      EXPECT_EQ(way.kind(), Connection::STAIRS);
    }
    if (!way.corridor().empty()) continue;
    ways[ends[0]].insert(ends[1]);
    ways[ends[1]].insert(ends[0]);
  }
  return ways;
}

// Those that can be walked to from outside, through the spaces that `is_passable`.
template <typename Test>
std::set<int> Reached(std::map<int, std::set<int>>& ways, Test is_passable) {
  std::set<int> reached;
  for (std::vector<int> todo = {-1}; !todo.empty();) {
    const int from = todo.back();
    todo.pop_back();
    for (const int to : ways[from]) {
      if (to >= 0 && (from < 0 || is_passable(from, to)) && reached.insert(to).second)
        todo.push_back(to);
    }
  }
  return reached;
}

void ExpectSound(const v1::Brief& brief, const v1::Site& site) {
  const Built built(site);
  ExpectSoundRooms(site, built);
  auto ways = ExpectSoundWays(site, built);
  ASSERT_GE(site.connections_size(), brief.connections_size());
  for (int i = 0; i < brief.connections_size(); ++i) {
    EXPECT_TRUE(std::ranges::equal(site.connections(i).between(), brief.connections(i).between()));
    EXPECT_NE(site.connections(i).kind(),
              brief.has_cast() ? Connection::KIND_UNSPECIFIED : Connection::PASSAGE);
  }
  for (int i = 0; i < brief.spaces_size(); ++i) {
    const v1::SpaceBrief& wanted = brief.spaces(i);
    EXPECT_EQ(site.spaces(i).id(), wanted.id());
    EXPECT_TRUE(!wanted.has_storey() || wanted.storey() == site.spaces(i).storey()) << wanted.id();
    EXPECT_TRUE(wanted.outline().empty() ||
                StatedOutlineOf(wanted.outline()) == StatedOutlineOf(site.spaces(i).outline()));
    EXPECT_TRUE(wanted.has_site() || built.rooms[i].height() >= ToMm(wanted.place().height()))
        << wanted.id();
  }
  if (brief.has_cast()) {
    EXPECT_EQ(site.connections_size(), brief.connections_size());
  } else {
    EXPECT_EQ(std::ssize(Reached(ways, [](int, int) { return true; })), site.spaces_size());
  }
}

// What only a plan with no outlines and no connections can promise.
void ExpectWellDrawn(const v1::Brief& brief, const v1::Site& site) {
  const Built built(site);
  auto ways = ExpectSoundWays(site, built);
  std::map<int, int> asked;  // By storey.
  for (int i = 0; i < site.spaces_size(); ++i) {
    const floor_plan::Space& space = built.spaces[i];
    ++asked[space.storey];
    EXPECT_GE(std::min(space.bounds.width(), space.bounds.depth()), 1200) << site.spaces(i).id();
    for (const v1::Rectangle& part : site.spaces(i).details().floor()) {
      const Rect middle = Rect::Around(RectOf(part).centre(), 400, 400);
      if (space.storey > 0 && !site.spaces(i).details().room().outline().empty()) break;
      EXPECT_TRUE(space.storey <= 0 || !built.IsOpenGround(space.storey - 1, {}, middle))
          << site.spaces(i).id() << " floats";
    }
    if (i >= brief.spaces_size()) continue;
    const Use& use = brief.spaces(i).use();
    EXPECT_TRUE(!use.daylight() || space.storey < 0 || !built.rooms[i].windows().empty())
        << site.spaces(i).id() << " is dark";
    EXPECT_TRUE(use.within().empty() || ways[i].contains(built.indices.at(use.within())))
        << site.spaces(i).id();
  }
  EXPECT_EQ(asked.begin()->first, -brief.building().cellars());
  EXPECT_EQ(std::ssize(asked), brief.building().storeys() + brief.building().cellars());
  const auto is_passable = [&](int from, int to) {
    if (from >= brief.spaces_size())
      return site.spaces(from).details().added() != v1::Space::CLOSET ||
             built.spaces[from].storey != built.spaces[to].storey;
    const Use& use = brief.spaces(from).use();
    // The only room of a tower's storey has the stairs in it.
    return use.through() || use.entrance() || use.access() == Use::CIRCULATION ||
           built.spaces[from].storey != built.spaces[to].storey ||
           (to < brief.spaces_size() && brief.spaces(to).use().within() == brief.spaces(from).id());
  };
  EXPECT_EQ(std::ssize(Reached(ways, is_passable)), site.spaces_size())
      << "a room is a thoroughfare";
}

v1::Site Planned(const v1::Brief& brief) {
  const absl::StatusOr<v1::Site> site = PlanSite(brief);
  EXPECT_TRUE(site.ok()) << site.status();
  if (site.ok()) ExpectSound(brief, *site);
  return site.value_or(v1::Site());
}

v1::Brief RandomBuilding(int seed) {
  Random random(seed);
  const int rooms = random.Chance(0.4) ? random.Between(12, 45) : random.Between(1, 7);
  v1::Brief brief = Building(seed, random.Between(1, rooms > 11 && random.Chance(0.9) ? 2 : 3),
                             static_cast<BuildingBrief::Footprint>(random.Below(10)));
  brief.mutable_building()->set_cellars(random.Chance(0.2) ? random.Between(1, 2) : 0);
  brief.mutable_building()->set_stairs(static_cast<v1::Stairs::Shape>(random.Below(3)));
  AddRoom(brief, "hall", random.Uniform(6, 40), random.Chance(0.6) ? Use::CIRCULATION : Use::PUBLIC)
      .mutable_use()
      ->set_entrance(true);
  for (int i = 1; i < rooms; ++i) {
    const bool is_great = random.Chance(0.06);
    v1::SpaceBrief& room =
        AddRoom(brief, "room", is_great ? random.Uniform(50, 200) : random.Uniform(3, 30),
                static_cast<Use::Access>(random.Below(3)));
    if (is_great) room.mutable_place()->set_height(random.Uniform(3, 8));
    if (random.Chance(0.1))
      room.mutable_place()->mutable_architecture()->set_shape(
          static_cast<v1::Architecture::Shape>(random.Below(8)));
    Use& use = *room.mutable_use();
    if (random.Chance(0.6)) use.add_levels(static_cast<Use::Level>(random.Below(4)));
    use.set_through(use.access() != Use::PRIVATE && random.Chance(0.4));
    if (random.Chance(0.2)) use.add_adjoins(brief.spaces(random.Below(i)).id());
    if (room.place().area() < 14 && random.Chance(0.3)) use.set_within(brief.spaces(i - 1).id());
  }
  return brief;
}

// A caller's plan or a story: a tree of connections with a few more, over several storeys.
v1::Brief RandomGraph(int seed, bool is_story) {
  Random random(seed);
  v1::Brief brief = Building(seed, 0);
  if (is_story) brief.mutable_cast();
  const int rooms = random.Between(1, 7);
  const bool is_drawn = !is_story && random.Chance(0.8);
  const Pose frame = Pose::At({-7000, -3000}, 0, random.Chance(0.25) ? random.Uniform(0, 90) : 0);
  const Point cell{random.Between(3000, 7000), random.Between(4500, 6000)};
  for (int i = 0; i < rooms; ++i) {
    v1::SpaceBrief& room =
        AddRoom(brief, "room", random.Uniform(5, 35), static_cast<Use::Access>(random.Below(4)));
    if (random.Chance(0.2)) room.set_storey(random.Between(-1, 2));
    if (is_story && random.Chance(0.15) && room.storey() == 0) {
      room.mutable_site()->mutable_landscape()->set_width(14);
      room.mutable_site()->mutable_landscape()->set_depth(11);
    }
    if (is_drawn && random.Chance(0.75)) {
      Rect box = Rect{0, 0, cell.x, cell.z}.Moved({i % 3 * cell.x, i / 3 * cell.z});
      if (random.Chance(0.3)) box.x1 -= random.Between(-100, 2000);
      Outline outline = floor_plan::OutlineOf(frame, box);
      if (random.Chance(0.2)) outline[0] = frame.ToRoom(box.corner() + Point{0, 1500});
      Draw(room, outline);
    } else if (random.Chance(0.3)) {
      room.set_area(random.Uniform(4, 40));
    } else if (random.Chance(0.1)) {
      room.mutable_wishes()->set_width(random.Between(3, 8));
      room.mutable_wishes()->set_depth(random.Between(3, 8));
    }
    const int other = i == 0 ? 0 : random.Below(i);
    if (i > 0 && random.Chance(0.8)) Connect(brief, other, i);
    if (other > 0 && random.Chance(0.2)) Connect(brief, i, random.Below(other));
  }
  if (!is_story && random.Chance(0.5)) Connect(brief, -1, 0);
  return brief;
}

TEST(PlanSite, RandomBuildingsAreSoundAndWellDrawn) {
  for (int seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    const v1::Brief brief = RandomBuilding(seed);
    const v1::Site site = Planned(brief);
    if (!site.spaces().empty()) ExpectWellDrawn(brief, site);
  }
}

TEST(PlanSite, RandomPlansKeepEveryConnectionOrAreRefusedByName) {
  int refused = 0;
  for (int seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const v1::Brief brief = RandomGraph(seed, false);
    const absl::StatusOr<v1::Site> site = PlanSite(brief);
    if (site.ok()) {
      ExpectSound(brief, *site);
      continue;
    }
    ++refused;
    EXPECT_TRUE(absl::IsInvalidArgument(site.status()));
    EXPECT_THAT(std::string(site.status().message()), HasSubstr("\"room"));
    EXPECT_TRUE(
        std::ranges::any_of(brief.spaces(), [](const auto& it) { return !it.outline().empty(); }));
  }
  EXPECT_LT(refused, 15);
}

TEST(PlanSite, RandomStoriesGetEachConnectionAndNoOther) {
  int passages = 0;
  for (int seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    passages += std::ranges::count(Planned(RandomGraph(seed, true)).connections(),
                                   Connection::PASSAGE, &Connection::kind);
  }
  EXPECT_LT(passages, 20);
}

TEST(PlanSite, AHouseIsCompactWithItsBedroomsUpstairsAndDiffersBySeed) {
  std::set<std::string> plans;
  for (int seed = 0; seed < 8; ++seed) {
    const v1::Brief brief = House(seed);
    const v1::Site site = Planned(brief);
    ExpectWellDrawn(brief, site);
    EXPECT_EQ(site.building().front(), 0);
    EXPECT_LE(site.spaces_size(), brief.spaces_size() + 2);
    for (int i = 1; i < brief.spaces_size(); ++i) {
      const v1::Rectangle& floor = site.spaces(i).details().bounds();
      EXPECT_EQ(site.spaces(i).storey(), i < 4 ? 0 : 1);
      EXPECT_NEAR(std::log2(floor.width() * floor.depth() / brief.spaces(i).place().area()), 0, 1);
      EXPECT_NEAR(std::log2(floor.width() / floor.depth()), 0, 1.4);
    }
    plans.insert(site.SerializeAsString());
    EXPECT_TRUE(plans.contains(PlanSite(brief)->SerializeAsString()));
  }
  EXPECT_EQ(plans.size(), 8);
}

TEST(PlanSite, NoRoomOfAHouseIsCrampedAndItsCellarIsNoLargerThanItsRoomsNeed) {
  for (int seed = 1; seed <= 10; ++seed) {
    v1::Brief brief = House(seed);
    brief.mutable_building()->set_cellars(1);
    v1::SpaceBrief& cellar = *brief.add_spaces() = brief.spaces(1);
    cellar.set_id("cellar");
    cellar.set_storey(-1);
    cellar.clear_use();
    cellar.mutable_place()->set_area(12);
    const v1::Site site = Planned(brief);
    for (int i = 0; i < brief.spaces_size(); ++i) {
      double share = 0;
      for (const auto& part : site.spaces(i).details().floor())
        share += part.width() * part.depth() / brief.spaces(i).place().area();
      EXPECT_GE(share, 0.75) << seed << " " << site.spaces(i).id();
      EXPECT_TRUE(site.spaces(i).storey() >= 0 || share < 3) << seed << " " << share;
    }
  }
}

TEST(PlanSite, AHotelOfTheMostSpacesHasItsRoomsOnCorridorsAndItsWindowsInLine) {
  const v1::Brief brief = Hotel(1, kMaxStoreys, kMaxSpaces / 2 - 1, BuildingBrief::BAR);
  const v1::Site site = Planned(brief);
  ExpectWellDrawn(brief, site);
  const Built built(site);
  std::map<Mm, int> axes;
  for (int i = 0; i < site.spaces_size(); ++i) {
    for (const Opening& window : built.rooms[i].windows()) {
      if (window.body.pose.turn == 2) ++axes[built.InSite(i, window.body.pose).at.x];
    }
  }
  EXPECT_LT(axes.size(), 2 * kMaxSpaces / 4 / kMaxStoreys + 4);
}

TEST(PlanSite, EachFootprintHasItsShape) {
  const auto is_open_at = [](BuildingBrief::Footprint footprint, double x, double z) {
    const v1::Site site = Planned(Hotel(1, 1, 40, footprint));
    const Rect all = RectOf(site.ground()).Grown(-1500);
    const Point at{all.x0 + static_cast<Mm>(x * all.width()),
                   all.z0 + static_cast<Mm>(z * all.depth())};
    return Built(site).IsOpenGround(0, {}, Rect::Around(at, 400, 400));
  };
  EXPECT_TRUE(is_open_at(BuildingBrief::COURT, 0.5, 0.5) &&
              !is_open_at(BuildingBrief::COURT, 0.5, 0));
  EXPECT_TRUE(is_open_at(BuildingBrief::U, 0.5, 0) && !is_open_at(BuildingBrief::U, 0, 0));
  EXPECT_TRUE(is_open_at(BuildingBrief::WINGS, 0.5, 1) && !is_open_at(BuildingBrief::WINGS, 0, 1));
  EXPECT_NE(is_open_at(BuildingBrief::ELL, 0, 0), is_open_at(BuildingBrief::ELL, 1, 0));
  EXPECT_TRUE(is_open_at(BuildingBrief::CROSS, 0, 0) && is_open_at(BuildingBrief::CROSS, 1, 1));
  EXPECT_TRUE(is_open_at(BuildingBrief::TOWERS, 0.5, 0) &&
              !is_open_at(BuildingBrief::TOWERS, 0, 0));
  EXPECT_TRUE(is_open_at(BuildingBrief::HULL, 1, 0) && !is_open_at(BuildingBrief::HULL, 1, 0.5));
}

TEST(PlanSite, ARoundRoomHasWallForFurnitureBetweenItsWindows) {
  v1::Brief brief = Building(1, 3, BuildingBrief::TOWER);
  brief.mutable_building()->set_stairs(v1::Stairs::SPIRAL);
  AddRoom(brief, "hall", 50, Use::PUBLIC).mutable_use()->set_entrance(true);
  for (int i = 0; i < 2; ++i)
    AddRoom(brief, "room", 50, Use::PUBLIC).mutable_use()->set_daylight(true);
  const v1::Site site = Planned(brief);
  for (const v1::Space& space : site.spaces()) {
    if (space.storey() == 0) continue;
    const v1::Room& room = space.details().room();
    EXPECT_GE(room.windows_size(), 3);
    EXPECT_LE(2 * room.windows_size(), room.outline_size());
  }
}

TEST(PlanSite, NothingIsBuiltOverATallRoomAndWhatCannotBeIsStruckOut) {
  v1::Brief brief = House(1);
  v1::Place& hall = *AddRoom(brief, "gym", 70, Use::PUBLIC, {Use::GROUND}).mutable_place();
  hall.set_height(7);
  v1::Architecture& wanted = *hall.mutable_architecture();
  wanted.set_top(v1::Architecture::GABLED);
  for (const auto part :
       {v1::Architecture::POOL, v1::Architecture::GALLERY, v1::Architecture::STAIRS_UP})
    wanted.add_parts(part);
  for (const int room : {0, 5})
    *brief.mutable_spaces(room)->mutable_place()->mutable_architecture() = wanted;
  const v1::Site site = Planned(brief);
  const auto left = [&](int room) { return site.spaces(room).details().place().architecture(); };
  EXPECT_LT(site.building().storeys(1).elevation(), 3);
  EXPECT_EQ(left(8).top(), v1::Architecture::GABLED);
  EXPECT_THAT(left(8).parts(),
              testing::ElementsAre(v1::Architecture::POOL, v1::Architecture::GALLERY));
  EXPECT_EQ(left(0).top(), v1::Architecture::FLAT);
  EXPECT_THAT(left(5).parts(), testing::IsEmpty());
}

TEST(PlanSite, AWallStandsBetweenOutlinesThatAbutAndTheRestIsPlannedAgainstThem) {
  v1::Brief brief = Building(1, 0);
  Draw(AddRoom(brief, "shop", 30), Rect{-7000, -5000, 0, 0});
  Draw(AddRoom(brief, "store", 10), Outline{{0, -5000}, {3000, -5000}, {4500, 0}, {0, 0}});
  AddRoom(brief, "kitchen", 10).set_area(20);
  AddRoom(brief, "flat", 14).set_storey(1);
  Draw(AddRoom(brief, "shed", 10), Rect{9000, -5000, 12'000, -1000});
  WriteOutline(OutlineOf(Rect{-5000, -3000, -2000, -1000}),
               *brief.mutable_building()->add_keep_clear()->mutable_outline());
  for (const auto& [a, b] : {std::pair(-1, 0), {0, 2}, {2, 3}, {1, 4}}) Connect(brief, a, b);
  const v1::Site site = Planned(brief);
  EXPECT_EQ(RectOf(site.spaces(0).details().bounds()), (Rect{-7000, -5000, -100, 0}));
  EXPECT_EQ(site.spaces(0).details().room().keep_clear(0).outline_size(), 4);
  EXPECT_NEAR(floor_plan::AreaOf(RectOf(site.spaces(2).details().bounds())), 20, 1);
  EXPECT_EQ(site.connections(1).kind(), Connection::ADJOINING);
  EXPECT_EQ(site.connections(2).kind(), Connection::STAIRS);
  EXPECT_EQ(site.connections(3).kind(), Connection::CORRIDOR);
}

TEST(PlanSite, ManyConnectionsWithNoOutlinesAreKeptByCorridors) {
  Random random(1);
  v1::Brief brief = Building(1, 0, BuildingBrief::U);
  for (int i = 0; i < 80; ++i) AddRoom(brief, "room", random.Uniform(10, 30));
  for (int i = 2; i < 80; ++i) {
    Connect(brief, i - 1, i);
    Connect(brief, random.Below(i - 1), i);
  }
  EXPECT_GT(Planned(brief).spaces_size(), 80);
}

TEST(PlanSite, RefusesOutlinesThatOverlapOrCannotBeConnected) {
  v1::Brief brief = Building(1, 0);
  Draw(AddRoom(brief, "a", 9), Rect{0, 0, 4000, 4000});
  Draw(AddRoom(brief, "b", 9), Rect{3000, 3000, 7000, 7000});
  const auto refusal = [&] { return std::string(PlanSite(brief).status().message()); };
  EXPECT_THAT(refusal(), AllOf(HasSubstr("\"a0\" and \"b1\""), HasSubstr("overlap")));
  brief.mutable_spaces(1)->clear_outline();
  Draw(*brief.mutable_spaces(1), Rect{500'000, 0, 504'000, 4000});
  EXPECT_THAT(refusal(), AllOf(HasSubstr("\"a0\""), HasSubstr("\"b1\"")));
}

TEST(PlanSite, AStorysRoomsMakeOneHouseWithNoGapsUnlessTheyFitNoPlane) {
  v1::Brief brief;
  brief.mutable_cast();
  for (int i = 0; i < 5; ++i) AddRoom(brief, "room", 20);
  for (int i = 1; i < 5; ++i) Connect(brief, i / 2, i);
  const v1::Site site = Planned(brief);
  double area = 0;
  for (const auto& space : site.spaces())
    area += floor_plan::AreaOf(RectOf(space.details().bounds()).Grown(100));
  EXPECT_NEAR(area, floor_plan::AreaOf(RectOf(site.ground()).Grown(-700)), 0.01);

  brief.clear_connections();
  for (int a = 0; a < 5; ++a) {
    for (int b = 0; b < a; ++b) Connect(brief, b, a);
  }
  EXPECT_GE(
      std::ranges::count(Planned(brief).connections(), Connection::PASSAGE, &Connection::kind), 1);
}

}  // namespace
}  // namespace diorama::placer
