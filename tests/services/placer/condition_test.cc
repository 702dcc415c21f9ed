#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "common/layout_rank.h"
#include "common/request_source.h"
#include "gmock/gmock.h"
#include "services/placer/handler.h"
#include "tests/services/placer/faults.h"
#include "tests/services/placer/problems.h"

namespace diorama::placer {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::array kConditions = {"new", "lived-in", "messy", "ransacked", "abandoned"};

Sketch Cafe(int seed) {
  Sketch cafe(7 + seed % 3, 6);
  cafe.request.set_seed(seed);
  cafe.request.set_restarts(4);
  cafe.AddKind("table", {1.2, 0.75, 0.8}, 3);
  v1::Traits& chair = *cafe.AddKind("chair", {0.44, 0.9, 0.5}, 2, "table").mutable_traits();
  chair.set_has_front(true);
  chair.set_tucks(true);
  cafe.AddKind("plate", {0.22, 0.02, 0.22}, 2, "table");
  cafe.AddKind("shelf", {0.9, 1.4, 0.3}, 2).mutable_traits()->set_has_front(true);
  cafe.AddKind("vase", {0.12, 0.3, 0.12}, 1, "shelf");
  cafe.AddKind("stove", {0.6, 0.9, 0.6}, 1).mutable_traits()->set_fixed(true);
  cafe.AddKind("picture", {0.5, 0.4, 0.03}, 3);
  for (const char* sentence :
       {"chair next_to faces table", "plate on_top table", "shelf next_to wall",
        "vase on_top shelf", "stove next_to wall", "picture on_top wall"}) {
    cafe.Say(sentence);
  }
  return cafe;
}

v1::Layout PlaceIn(const std::string& condition, Sketch& sketch) {
  sketch.request.mutable_place()->mutable_direction()->set_condition(condition);
  return Handler(1).Place(sketch.request).value();
}

bool Lies(const v1::Placement& thing) { return thing.pitch() != 0 || thing.roll() != 0; }

// With each toppled thing as the upright box around it.
v1::Layout AsBoxes(v1::Layout layout) {
  for (v1::Placement& thing : *layout.mutable_placements()) {
    Metres size{thing.size().width(), thing.size().height(), thing.size().depth()};
    if (std::fmod(thing.pitch(), 180) != 0) std::swap(size.height, size.depth);
    if (std::fmod(thing.roll(), 180) != 0) std::swap(size.width, size.height);
    thing.mutable_size()->set_width(size.width);
    thing.mutable_size()->set_height(size.height);
    thing.mutable_size()->set_depth(size.depth);
  }
  return layout;
}

std::vector<std::string> IdsAndSizes(const v1::Layout& layout) {
  std::vector<std::string> things;
  for (const v1::Placement& thing : layout.placements()) {
    things.push_back(thing.id() + thing.size().ShortDebugString());
  }
  return things;
}

TEST(Condition, KeepsTheRoomItsThingsAndAWayThrough) {
  for (int seed = 1; seed <= 2; ++seed) {
    Sketch cafe = Cafe(seed);
    const v1::Layout tidy = PlaceIn("new", cafe);
    for (const char* condition : kConditions) {
      SCOPED_TRACE(testing::Message() << condition << " " << seed);
      const v1::Layout layout = PlaceIn(condition, cafe);
      EXPECT_THAT(FaultsOf(AsBoxes(layout), /*walk=*/true), IsEmpty());
      EXPECT_EQ(IdsAndSizes(layout), IdsAndSizes(tidy));
      EXPECT_EQ(LayoutRank(layout), LayoutRank(tidy));
      EXPECT_EQ(layout.kept_size() + layout.dropped_size(), tidy.kept_size() + tidy.dropped_size());
      EXPECT_EQ(Find(layout, "stove_1").DebugString(), Find(tidy, "stove_1").DebugString());
    }
  }
}

TEST(Condition, IsLivedInByDefaultWhichTurnsThingsAndDropsNoRelation) {
  for (int seed = 1; seed <= 5; ++seed) {
    Sketch cafe = Cafe(seed);
    const v1::Layout tidy = PlaceIn("new", cafe);
    const v1::Layout used = PlaceIn("", cafe);
    EXPECT_EQ(used.DebugString(), PlaceIn("lived-in", cafe).DebugString());
    EXPECT_EQ(used.kept_size(), tidy.kept_size());
    const auto is_askew = [](const v1::Placement& it) { return std::fmod(it.yaw(), 90) != 0; };
    EXPECT_EQ(std::ranges::count_if(tidy.placements(), is_askew), 0);
    for (const char* kind : {"table", "chair", "plate"}) {
      EXPECT_GT(std::ranges::count_if(All(used, kind), is_askew), 0) << kind;
    }
    EXPECT_EQ(std::ranges::count_if(used.placements(), Lies), 0);
  }
}

TEST(Condition, RansackingTopplesAndThrowsAndSaysWhichRelationsWent) {
  int chairs = 0;
  int pictures = 0;
  int plates = 0;
  for (int seed = 1; seed <= 5; ++seed) {
    Sketch cafe = Cafe(seed);
    const v1::Layout layout = PlaceIn("ransacked", cafe);
    for (const v1::Placement& thing : layout.placements()) {
      EXPECT_FALSE(Lies(thing) && thing.has_front());
      chairs += static_cast<int>(thing.category() == "chair" && Lies(thing));
      pictures += static_cast<int>(thing.category() == "picture" && Lies(thing));
      if (thing.category() != "plate" || thing.support() != "floor") continue;
      ++plates;
      EXPECT_EQ(std::ranges::count(layout.dropped(), thing.id(), &v1::Relation::subject), 1);
    }
  }
  EXPECT_GE(chairs, 15);
  EXPECT_GE(pictures, 6);
  EXPECT_GE(plates, 15);
}

TEST(Condition, LeavesPinnedThingsPropsAndWhatWasAskedFor) {
  for (int seed = 1; seed <= 3; ++seed) {
    Sketch cafe = Cafe(seed);
    Pin(cafe.Add("heirloom", {0.4, 0.9, 0.4}), 5, 0, 5, 30);
    cafe.Add("desk", {1, 0.75, 0.6});
    cafe.Add("key", {0.1, 0.02, 0.04}).mutable_prop()->set_name("key");
    cafe.Say("key on_top desk");
    cafe.Add("stand", {0.5, 0.7, 0.5});
    cafe.Add("lamp", {0.2, 0.4, 0.2});
    cafe.Say("lamp on_top stand");
    cafe.request.mutable_relations()->rbegin()->set_source(kRequestSource);
    const v1::Layout tidy = PlaceIn("new", cafe);
    const v1::Layout wreck = PlaceIn("ransacked", cafe);
    for (const char* id : {"heirloom", "desk", "key"}) {
      EXPECT_EQ(Find(wreck, id).DebugString(), Find(tidy, id).DebugString());
    }
    EXPECT_EQ(Find(wreck, "lamp").support(), "stand");
  }
}

void AddSurface(v1::Model& model, double height, double z, Metres room) {
  v1::Surface& surface = *model.add_surfaces();
  surface.set_height(height);
  surface.set_z(z);
  surface.set_width(room.width);
  surface.set_headroom(room.height);
  surface.set_depth(room.depth);
}

// How far each chair's front is under its table.
std::vector<double> Tucks(double headroom, double seat_depth) {
  Sketch cafe = Cafe(1);
  const auto model_of = [&](int index) -> v1::Model& {
    v1::Kind& kind = *cafe.request.mutable_kinds(index);
    *kind.add_models()->mutable_size() = kind.thing().size();
    return *kind.mutable_models(0);
  };
  v1::Model& table = model_of(0);
  AddSurface(table, 0.75, 0, {1.2, 0, 0.8});
  AddSurface(table, 0, 0, {1.1, headroom, 0.8});
  AddSurface(table, 0, 0, {1.2, headroom, 0.7});
  AddSurface(model_of(1), 0.46, 0.25 - seat_depth / 2, {0, 0, seat_depth});
  const v1::Layout layout = PlaceIn("new", cafe);
  for (const v1::Placement& plate : All(layout, "plate")) EXPECT_EQ(plate.position().y(), 0.75);
  std::vector<double> tucks;
  for (const v1::Placement& chair : All(layout, "chair")) {
    const v1::Position at = SeenBy(Find(layout, chair.owner()), chair);
    tucks.push_back(0.25 - std::max(std::abs(at.x()) - 0.6, std::abs(at.z()) - 0.4));
  }
  EXPECT_EQ(tucks.size(), 6);
  return tucks;
}

TEST(Condition, AChairGoesAsFarUnderItsTableAsTheirShapesAllow) {
  EXPECT_THAT(Tucks(0.65, 0.42), testing::Each(testing::DoubleNear(0.37, 0.05)));
  EXPECT_THAT(Tucks(0.65, 0.15), testing::Each(testing::DoubleNear(0.125, 0.026)));
  EXPECT_THAT(Tucks(0.4, 0.42), testing::Each(testing::Le(0.001)));
}

TEST(Condition, ChangesNothingForThePapersAlgorithm) {
  Sketch cafe = Cafe(1);
  cafe.request.set_algorithm("paper");
  EXPECT_EQ(PlaceIn("ransacked", cafe).DebugString(), PlaceIn("new", cafe).DebugString());
}

TEST(Condition, IsRefusedIfUnknown) {
  Sketch cafe = Cafe(1);
  cafe.request.mutable_place()->mutable_direction()->set_condition("flooded");
  EXPECT_THAT(std::string(Handler(1).Place(cafe.request).status().message()),
              HasSubstr("condition is \"flooded\""));
}

}  // namespace
}  // namespace diorama::placer
