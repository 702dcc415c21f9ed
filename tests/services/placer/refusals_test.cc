#include "google/protobuf/text_format.h"
#include "services/placer/handler.h"
#include "tests/services/placer/problems.h"
#include "tests/support/status_matchers.h"

namespace diorama::placer {
namespace {

// `addition` is merged into a problem that is fine.
void ExpectRefusal(const std::string& addition, const std::string& words) {
  Sketch sketch(4, 4);
  sketch.Add("desk", {1.4, 0.75, 0.7});
  sketch.Add("lamp", {0.2, 0.4, 0.2});
  sketch.Say("lamp on_top desk");
  ASSERT_TRUE(google::protobuf::TextFormat::MergeFromString(addition, &sketch.request));
  EXPECT_THAT(Handler(1).Place(sketch.request),
              FailsWith(absl::StatusCode::kInvalidArgument, words))
      << addition;
}

std::string Box(const std::string& more) {
  return "objects { id: 'box' size { width: 1 height: 1 depth: 1 } " + more + " }";
}

TEST(Refusals, NameTheBrokenObject) {
  ExpectRefusal("objects { id: 'desk' }", "objects[2].id is a duplicate");
  ExpectRefusal("objects { id: 'Wall' }", "names a part of the room");
  ExpectRefusal("objects { id: 'a' size { width: -1 } }", "objects[2].size.width is -1");
  ExpectRefusal("objects { id: 'a' size { width: 1 height: nan } }", "objects[2].size.height");
  ExpectRefusal(Box("importance: 2"), "objects[2].importance");
  ExpectRefusal(Box("pinned { position { x: 3.9 z: 2 } }"), "pinned outside the room");
  ExpectRefusal(Box("pinned { position { x: 2 y: 1 z: 2 } }"), "pinned in mid-air");
}

TEST(Refusals, NameTheBrokenRelation) {
  ExpectRefusal("relations { subject: 'cat' label: 'under' object: 'desk' }",
                "relations[1].subject");
  ExpectRefusal("relations { subject: 'lamp' label: 'under' object: 'cat' }",
                "relations[1].object");
  ExpectRefusal("relations { subject: 'lamp' label: 'amid' object: 'desk' }", "must be on_top,");
  ExpectRefusal("relations { subject: 'desk' label: 'ON_TOP' object: 'lamp' }", "support cycle");
}

TEST(Refusals, NameTheBrokenPartOfTheRoom) {
  ExpectRefusal("room { width: inf }", "room.width");
  ExpectRefusal("room { doors { wall: 'up' width: 1 } }", "room.doors[1].wall");
  ExpectRefusal("room { doors { wall: 'north' offset: 3.5 width: 1 } }", "room.doors[1].offset");
  ExpectRefusal("room { windows { wall: 'south' offset: 1 width: 1 } }", "overlaps another");
  ExpectRefusal("room { outline: [{}, {x: 4}, {x: 4}, {z: 4}] }", "room.outline[2]");
  ExpectRefusal("room { features { kind: POOL height: 1 area { width: 1 depth: 1 } } }",
                "room.features[0].height");
  ExpectRefusal("place { architecture { doors: 101 } }", "place.architecture.doors");
  ExpectRefusal("room { outline: [{z: 2}, {x: 4 z: 2}, {x: 4}, {x: 2}, {x: 2 z: 4}, {z: 4}] }",
                "crosses itself");
}

TEST(Refusals, StateTheLimit) {
  ExpectRefusal("restarts: 1000001", "request.restarts");
  ExpectRefusal("algorithm: 'annealing'", "default or paper");
  const std::string size = " size { width: 1 height: 1 depth: 1 } } }";
  ExpectRefusal("kinds { thing { name: 'a' count: 1000" + size +
                    "kinds { thing { name: 'b' amounts { count: 1000 per: 'a' }" + size,
                "20000");
}

}  // namespace
}  // namespace diorama::placer
