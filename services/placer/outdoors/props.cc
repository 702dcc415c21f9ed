// A story's props have their places before the other things: beside a way, on even ground, apart
// from each other, and with nothing tall between them and a camera in the south.
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "common/facts/relation_words.h"
#include "services/placer/outdoors/things.h"

namespace diorama::placer::outdoors {
namespace {

// Metres.
constexpr double kFromTheWay = 0.6;
constexpr double kApart = 5;
constexpr double kBare = 0.45;  // Around one, where no grass grows.
constexpr int kFarthestSteps = 30;

// What is against a node, the least the best. `from` is the walk to each node.
double CostOf(int index, const Standing& one, const std::vector<int>& from,
              const std::vector<Vec>& taken, const Works& works) {
  const Ground& ground = works.ground;
  const Vec at = ground.PlaceOf(index);
  int steps = 0;
  for (int on = index; !ground[on].Is(kWay) && steps < kFarthestSteps; on = from[on]) ++steps;
  double cost = std::abs(kCell * steps - one.area.radius() - kFromTheWay) +
                0.6 * Noise(works.seed + taken.size(), at * 0.4) +
                0.12 * Length(at - works.entrance);
  for (const Vec other : taken) cost += 0.5 * std::max(kApart - Length(at - other), 0.0);
  for (const Vec step : {Vec{kCell, 0}, {-kCell, 0}, {0, kCell}, {0, -kCell}})
    cost += 6 * std::abs(ground.NodeAt(at + step).top() - ground[index].top());
  for (int south = 1; south <= 5; ++south) {
    const Node& before = ground.NodeAt(at + kSouth * south);
    cost += before.Is(kBuilt) ? 3 : before.Is(kSolid) ? 1.5 / south : 0;
  }
  return cost;
}

}  // namespace

bool Things::SetBesideAWay(Standing& one) {
  Ground& ground = works_.ground;
  const std::vector<int> from = WalkFrom(ground.IndexAt(works_.entrance), ground);
  std::vector<Vec> taken;
  for (const Exit& exit : works_.exits) taken.push_back(exit.at);
  for (const Standing& other : things_) {
    if (other.is_prop()) taken.push_back(other.area.at);
  }
  std::vector<std::pair<double, int>> places;
  for (int i = 0; i < ground.count(); ++i) {
    if (from[i] >= 0 && !ground[i].Is(kWay | kKept))
      places.emplace_back(CostOf(i, one, from, taken, works_), i);
  }
  std::ranges::sort(places);
  for (const auto& [cost, index] : places) {
    one.area.at = ground.PlaceOf(index);
    int before = index;
    while (from[before] != before &&
           Length(ground.PlaceOf(before) - one.area.at) < one.area.radius() + kFromTheWay)
      before = from[before];
    one.area.front = Squared(ground.PlaceOf(before) - one.area.at);
    const Spot spot = {one.area.at, one.area.front, nullptr, ground[index].plot};
    if (!Fits(one, spot, works_)) continue;
    // A key would sink into the least slope.
    if (!ground[index].Is(kDeck)) ground.Level(one.area, ground[index].height, 1, false);
    for (int on = index; !ground[on].Is(kWay) && from[on] != on; on = from[on])
      ground[on].uses |= kKept;
    ground.Mark(one.area, kBare, kSeen | kKept);
    works_.obstacles.Add({one.area, one.area.Grown(kBare), one.height, 0, false, one.group});
    return true;
  }
  return false;
}

void Things::PutProps() {
  std::map<std::string, const v1::Relation*> rests_on;
  for (const v1::Relation& relation : request_.relations()) {
    if (relation.label() == NameOf(facts::Label::kOnTop) && ids_.contains(relation.object()))
      rests_on[relation.subject()] = &relation;
  }
  std::vector<const v1::Object*> props;
  for (const v1::Object& object : request_.objects()) {
    if (object.has_prop() && !object.has_pinned() && Find(object.category()) != nullptr)
      props.push_back(&object);
  }
  // What holds another is the larger, and so comes first.
  std::ranges::stable_sort(props, {}, [&](const v1::Object* prop) {
    return std::pair(rests_on.contains(prop->id()), -prop->size().width() * prop->size().depth());
  });
  const Wish plain(v1::Landscape::Element::default_instance(), 4998);
  Random random(works_.seed, "props");
  for (const v1::Object* prop : props) {
    Stock& stock = *Find(prop->category());
    stock.objects.push_front(prop);
    if (const auto wish = rests_on.find(prop->id()); wish != rests_on.end()) {
      const auto holder = std::ranges::find(things_, wish->second->object(), &Standing::id);
      const bool is_held = holder != things_.end() &&
                           SetOn(stock, static_cast<int>(holder - things_.begin()), 1, random) > 0;
      *(is_held ? layout_.add_kept() : layout_.add_dropped()) = *wish->second;
      if (is_held) continue;
    }
    Standing one = Make(stock, plain, random);
    one.wild = one.soft = one.floats = false;
    if (SetBesideAWay(one)) {
      Commit(std::move(one), plain, {});
    } else {
      LeaveOut(stock, 1);
    }
  }
}

}  // namespace diorama::placer::outdoors
