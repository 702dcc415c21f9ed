#include <algorithm>
#include <map>
#include <set>

#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "services/renderer/engine/engine.h"
#include "services/renderer/land/own_land.h"
#include "tests/services/renderer/studio.h"
#include "tests/support/status_matchers.h"

namespace diorama::renderer {
namespace {

using enum absl::StatusCode;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

// hall | den ‖ vault     The hall and the den share a door, and a passage leads on to the vault.
//  │                     A corridor with no door runs to the yard, which is outdoors.
// yard
// clang-format off
constexpr char kSite[] = R"pb(
  ground { width: 13.6 depth: 11.6 tile: 0.4 }
  spaces {
    id: "hall" place: "lobby"
    details {
      bounds { x: 0.4 z: 0.4 width: 4 depth: 4 }
      room {
        width: 4 depth: 4 height: 2.6
        doors { wall: "east" offset: 1.2 width: 1.2 }
        doors { wall: "south" offset: 1.2 width: 1.2 }
      }
    }
  }
  spaces {
    id: "den" place: "study"
    details {
      bounds { x: 4.8 z: 0.4 width: 4 depth: 4 }
      room {
        width: 4 depth: 4 height: 2.6
        doors { wall: "west" offset: 1.2 width: 1.2 }
        doors { wall: "east" offset: 1.2 width: 1.2 }
      }
    }
  }
  spaces {
    id: "vault" place: "bank vault"
    details {
      bounds { x: 9.2 z: 0.4 width: 4 depth: 4 }
      room { width: 4 depth: 4 height: 2.6 doors { wall: "west" offset: 1.2 width: 1.2 } }
    }
  }
  spaces {
    id: "yard" place: "garden"
    details {
      open: true
      bounds { x: 0.4 z: 7.2 width: 4 depth: 4 }
      outdoors {
        land { heights { cell: 4 columns: 2 rows: 2 centimetres: [0, 0, 0, 0] } }
      }
      room { width: 4 depth: 4 height: 1 doors { wall: "north" offset: 1.2 width: 1.2 } }
    }
  }
  spaces {
    id: "corridor:1" place: "corridor"
    details {
      corridor: true
      bounds { x: 1.6 z: 4.8 width: 1.2 depth: 2 }
      room {
        width: 1.2 depth: 2 height: 2.6
        doors { wall: "north" width: 1.2 }
        doors { wall: "south" width: 1.2 }
      }
    }
  }
  connections {
    kind: ADJOINING width: 1.2 height: 2.05 has_door: true door: "oak-door"
    from { location: "hall" pose { position { x: 4.6 z: 2.2 } yaw: 270 } }
    to { location: "den" pose { position { x: 4.6 z: 2.2 } yaw: 90 } }
  }
  connections {
    kind: PASSAGE width: 1.2 height: 2.05 mark: "A"
    from { location: "den" pose { position { x: 9 z: 2.2 } yaw: 270 } }
    to { location: "vault" pose { position { x: 9 z: 2.2 } yaw: 90 } }
  }
  connections {
    kind: CORRIDOR width: 1.2 height: 2.05 corridor: "corridor:1"
    from { location: "hall" pose { position { x: 2.2 z: 4.6 } yaw: 180 } }
    to { location: "yard" pose { position { x: 2.2 z: 7 } } }
  }
)pb";
// clang-format on

class SiteTest : public testing::Test, public Studio {
 protected:
  SiteTest() {
    const v1::Place grey = scene().place();
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(kSite, &scene()));
    for (v1::Space& space : *scene().mutable_spaces())
      *space.mutable_details()->mutable_place() = grey;
  }

  v1::Placement& Put(const std::string& space, const std::string& id, glm::vec3 at,
                     const Material& material = {}) {
    v1::Placement& placed = Place(AddBox({0.6, 0.6, 0.6}, material), at);
    placed.set_space(space);
    placed.set_id(space + ":" + id);
    return placed;
  }

  // For each space, how many nodes of the GLB have this mark.
  std::map<std::string, int> Count(const std::string& key, const std::string& value) {
    std::map<std::string, int> counts;
    for (const tinygltf::Node& node : Parse(Glb()).nodes) {
      if (node.extras.Has(key) && Mark(node, key) == value) ++counts[Mark(node, "space")];
    }
    return counts;
  }

  Site Loaded() {
    Site site = ReadSite(scene()).value();
    EXPECT_TRUE(LoadThings(*environment.blobs, site).ok());
    BuildLands(1, site);
    return site;
  }
};

using Counts = std::map<std::string, int>;

// A number for the joined part of a navmesh that covers the point, or -1.
int PartAt(const MeshPart& mesh, glm::vec2 at) {
  std::vector<uint32_t> parts(mesh.positions.size());
  for (size_t i = 0; i < parts.size(); ++i) parts[i] = i;
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    const uint32_t own = parts[mesh.indices[i]];
    const uint32_t first = parts[mesh.indices[i - i % 3]];
    std::ranges::replace(parts, own, first);
  }
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    std::set<bool> sides;
    for (size_t j = 0; j < 3; ++j) {
      const glm::vec2 a = Level(mesh.positions[mesh.indices[i + j]]) - at;
      const glm::vec2 b = Level(mesh.positions[mesh.indices[i + (j + 1) % 3]]) - at;
      sides.insert(a.x * b.y > a.y * b.x);
    }
    if (sides.size() == 1) return static_cast<int>(parts[mesh.indices[i]]);
  }
  return -1;
}

TEST_F(SiteTest, MarksEveryNodeWithItsSpaceAndGivesEachSpaceOneFloor) {
  scene().mutable_spaces(1)->set_storey(2);
  const tinygltf::Model model = Parse(Glb());
  std::set<std::string> ids;
  std::vector<std::string> floors;
  for (const tinygltf::Node& node : model.nodes) {
    EXPECT_TRUE(ids.insert(Mark(node, "id")).second);
    EXPECT_EQ(node.extras.Get("storey").GetNumberAsInt(), Mark(node, "space") == "den" ? 2 : 0);
    if (Mark(node, "kind") == "floor") floors.push_back(Mark(node, "category"));
  }
  EXPECT_THAT(floors, ElementsAre("lobby", "study", "bank vault", "corridor"));
  EXPECT_THAT(Count("kind", "terrain"), ElementsAre(testing::Key("yard")));
  EXPECT_THAT(ids, IsSupersetOf({"oak-door", "oak-door:leaf:2", "yard:door:hall"}));
  EXPECT_EQ(Count("kind", "ceiling"),
            (Counts{{"corridor:1", 1}, {"den", 1}, {"hall", 1}, {"vault", 1}}));
  // A frame and two leaves for each door, and a threshold for each open doorway.
  EXPECT_EQ(Count("kind", "door"), (Counts{{"den", 3}, {"hall", 4}, {"vault", 3}, {"yard", 1}}));
}

TEST_F(SiteTest, CallsAStorysThingsByTheirNames) {
  Put("den", "tray", {6, 0, 1}).mutable_prop()->set_name("tray");
  Put("den", "cup_1", {6, 0.6, 1}).set_support("den:tray");
  Put("yard", "tree_1", {1, 0, 11}).set_wild(true);
  v1::StoryThing& martha = *scene().mutable_cast()->add_characters();
  martha.set_name("martha");
  martha.set_location("hall");
  martha.set_model(scene().models(0).hash());
  martha.mutable_pose()->mutable_position()->set_x(3);
  scene().mutable_cast()->add_characters()->set_name("nowhere-yet");
  const tinygltf::Model model = Parse(Glb());
  EXPECT_EQ(Mark(Named(model, "tray"), "kind"), "object");
  EXPECT_EQ(Mark(Named(model, "den:cup_1"), "support"), "tray");
  EXPECT_EQ(Mark(Named(model, "yard:tree_1"), "kind"), "object");
  EXPECT_EQ(Named(model, "martha").translation[0], 3);
  EXPECT_EQ(Count("kind", "character"), (Counts{{"hall", 1}}));
}

TEST_F(SiteTest, PictureShowsEachSpaceButNotWhatWouldFloat) {
  Put("vault", "safe_1", {11, 0, 2}, kRed);
  Put("hall", "lamp_1", {2, 2, 2}, kGreen).set_support("ceiling");
  const Image picture = Picture();
  EXPECT_EQ(picture.height, 135);
  EXPECT_GT(CountVivid(picture, 0), 20);
  EXPECT_EQ(CountVivid(picture, 1), 0);
}

TEST_F(SiteTest, WritesAMapAndTheBuildingAlone) {
  Put("den", "card", {6, 0, 1}).mutable_prop()->set_name("card");
  request.set_tiled(true);
  request.set_building(true);
  const v1::RenderReply reply = Handler(environment).Render(request).value();
  std::map<std::string, std::string> files;
  for (const v1::WorldFile& file : reply.others())
    files[file.path()] = *environment.blobs->Get(file.hash());
  EXPECT_THAT(files["world.tmj"], HasSubstr(R"("width":34,"height":29)"));
  EXPECT_THAT(files["world.tmj"], HasSubstr(R"("objects":[{"id":1,"name":"card")"));
  EXPECT_TRUE(files.contains("tiles/thing-1.png"));
  Counts counts;
  for (const tinygltf::Node& node : Parse(files["building.glb"]).nodes)
    ++counts[Mark(node, "category")];
  EXPECT_EQ(counts["low wall"], 16);
  EXPECT_EQ(counts["ceiling"], 4);
  EXPECT_EQ(counts["box"], 0);
}

TEST(OneRoom, HasABuildingButNoMap) {
  Studio studio;
  studio.request.set_building(true);
  EXPECT_EQ(Handler(studio.environment).Render(studio.request)->others(0).path(), "building.glb");
  studio.request.set_tiled(true);
  EXPECT_THAT(studio.Check(), FailsWith(kInvalidArgument, "this is one room"));
}

TEST_F(SiteTest, NavmeshJoinsDoorwaysAndCorridorsButNoPassage) {
  Put("hall", "desk_1", {1.2, 0, 1.2});
  v1::Prop& key = *Put("hall", "key", {2.2, 0, 3.9}).mutable_prop();
  key.set_name("key");
  key.set_portable(true);
  for (const float radius : {0.2F, 0.45F}) {
    const MeshPart mesh = Navigate(Loaded(), radius).value().surface;
    const int hall = PartAt(mesh, {3.03, 2.51});
    ASSERT_NE(hall, -1);
    EXPECT_EQ(PartAt(mesh, {7.03, 2.51}), hall) << "the den";
    EXPECT_EQ(PartAt(mesh, {2.03, 9.51}), hall) << "the yard";
    EXPECT_THAT(PartAt(mesh, {11.03, 2.51}), testing::Not(testing::AnyOf(hall, -1))) << "the vault";
    EXPECT_EQ(PartAt(mesh, {8.9, 2.21}), -1) << "the recess";
    EXPECT_EQ(PartAt(mesh, {1.2, 1.21}), -1) << "the desk";
  }
}

TEST_F(SiteTest, CollidersFillEachDoorwayOnce) {
  const Site site = Loaded();
  const auto at = [&](glm::vec3 point) {
    std::vector<std::string> found;
    for (const Collider& box : SiteColliders(site)) {
      const glm::vec3 away = glm::abs(point - box.base - glm::vec3(0, box.size.y / 2, 0));
      if (glm::all(glm::lessThan(away, box.size / 2.0F))) found.push_back(box.of + box.door);
    }
    return found;
  };
  for (const float half : {-0.1F, 0.1F}) {
    EXPECT_THAT(at({4.6 + half, 1, 2.2}), ElementsAre("dooroak-door"));
    EXPECT_THAT(at({4.6 + half, -0.05, 2.2}), ElementsAre("floor"));
    EXPECT_THAT(at({9 + half, 1, 2.2}), ElementsAre("wall")) << "a recess";
    EXPECT_THAT(at({2.2, 0.5, 4.6 + half}), ElementsAre()) << "no door";
    EXPECT_THAT(at({1.5, 0.5, 4.6 + half}), ElementsAre("wall")) << "a jamb";
  }
  EXPECT_THAT(at({2.2, -0.05, 6.9}), ElementsAre("floor"));
  EXPECT_THAT(at({2, 2.65, 2}), ElementsAre("ceiling"));
  EXPECT_THAT(at({2, 1.05, 9}), ElementsAre()) << "outdoors";
}

TEST_F(SiteTest, GivesEachSpaceItsSpawnPointsAndLight) {
  Put("den", "lamp_1", {6, 0, 1}, {.emission = {1, 1, 1}});
  request.mutable_engine()->set_spawn_points(true);
  EXPECT_EQ(Count("category", "entrance"),
            (Counts{{"den", 2}, {"hall", 2}, {"vault", 1}, {"yard", 1}}));
  request.mutable_engine()->set_spawn_points(false);
  request.mutable_engine()->set_lights(true);
  EXPECT_EQ(Count("of", "den:lamp_1"), (Counts{{"den", 1}}));
  EXPECT_EQ(Count("of", "ceiling"), (Counts{{"corridor:1", 1}, {"hall", 1}, {"vault", 1}}));
}

TEST_F(SiteTest, CountsTheBuildingAgainstATriangleBudget) {
  request.mutable_engine()->set_max_triangles(100);
  EXPECT_THAT(Check(), FailsWith(kInvalidArgument, "allow at least"));
}

TEST_F(SiteTest, NamesTheFieldThatIsWrong) {
  Put("attic", "box_1", {1, 0, 1});
  EXPECT_THAT(Check(), FailsWith(kInvalidArgument, "placements[0] is in \"attic\""));
  scene().mutable_connections(2)->mutable_to()->set_location("moon");
  EXPECT_THAT(Check(), FailsWith(kInvalidArgument, "connections[2] leads to \"moon\""));
  scene().mutable_spaces(3)->mutable_details()->mutable_room()->set_depth(-1);
  EXPECT_THAT(Check(), FailsWith(kInvalidArgument, "spaces[3].details.room.depth"));
  scene().mutable_spaces(1)->set_id("hall");
  EXPECT_THAT(Check(), FailsWith(kInvalidArgument, "spaces[1].id is used twice"));
  scene().clear_ground();
  EXPECT_THAT(Check(), FailsWith(kInvalidArgument, "ground.width"));
}

}  // namespace
}  // namespace diorama::renderer
