// A site while it is laid out: what is wanted of it, its ground, and what has its place so far.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "common/random.h"
#include "diorama/v1/landscape.pb.h"
#include "services/placer/outdoors/ground.h"

namespace diorama::placer::outdoors {

// One element of the landscape, read.
class Wish {
 public:
  Wish(const v1::Landscape::Element& element, int index) : element_(&element), index_(index) {}

  const v1::Landscape::Element* operator->() const { return element_; }
  int index() const { return index_; }
  bool Is(absl::string_view kind) const { return element_->kind() == kind; }

  const v1::Landscape::Clause* Find(absl::string_view word) const;
  bool Has(absl::string_view word) const { return Find(word) != nullptr; }
  // Empty if it has no such clause.
  std::string Object(absl::string_view word) const;
  // A clause with fewer numbers gives its last.
  double Number(absl::string_view word, double usual, int which = 0) const;
  double Width(double usual) const { return Or(element_->size().width(), usual); }
  double Depth(double usual) const { return Or(element_->size().depth(), usual); }
  double Height(double usual) const { return Or(element_->size().height(), usual); }

  // The points of its "through" clause, in `frame`. Empty if it has none.
  Course Through(const Footprint& frame) const;

  // The clause that places it by another: "round campfire". Null if it has none.
  const v1::Landscape::Clause* Relation() const;

 private:
  static double Or(double stated, double usual) { return stated > 0 ? stated : usual; }

  const v1::Landscape::Element* element_;
  int index_;
};

// Something that has its place, and that later things may be placed by.
struct Region {
  enum Type { kLandform, kWaterside, kRoute, kPlot, kLot, kFence, kThing };

  Type type = kPlot;
  Footprint area;
  // Its middle, for a way, a stream or a fence. Else its outline, or a sea's shore.
  Course line;
  double half_width = 0;
  double pavement = 0;
  int plot = 0;    // The plot that it is, or else stands in.
  int thing = -1;  // Its index among the things.
  // Where a path to it ends, and the way that one leaves there.
  std::optional<Vec> door;
  Vec door_front = kSouth;
  bool wants_path = false;
};

struct PlotUse {
  int parent = 0;
  // Things that are placed by something else may stand on it.
  bool is_common = false;
  bool is_joined = false;  // A way leads into it.
};

// Where a walker leaves a story's location.
struct Exit {
  Vec at;
  Vec inward;
  double width = 0;
};

// The group of buildings that nobody enters.
inline constexpr int kShellGroup = -3;

// What takes up room above the ground.
struct Obstacle {
  Footprint body;
  // What it takes at a walker's height: a trunk, or a building's walls.
  Footprint stand;
  double height = 0;
  double clearance = 0;  // Under the rest of its body.
  bool wild = false;
  int group = -1;  // Those of one group may stand close.
};

class Obstacles {
 public:
  explicit Obstacles(Vec size);

  // Returns what Remove takes.
  int Add(const Obstacle& obstacle);
  void Remove(int index);

  // Whether `test` holds for one that may be within `reach` of `area`.
  template <typename Test>
  bool Any(const Footprint& area, double reach, Test test) const {
    const auto [west, north, east, south] = BinsOf(area.Grown(reach));
    for (int row = north; row <= south; ++row) {
      for (int column = west; column <= east; ++column) {
        for (const int index : bins_[row * columns_ + column]) {
          if (test(all_[index])) return true;
        }
      }
    }
    return false;
  }

 private:
  std::array<int, 4> BinsOf(const Footprint& area) const;

  int columns_;
  int rows_;
  std::vector<Obstacle> all_;
  std::vector<std::vector<int>> bins_;
};

struct Works {
  Works(Vec size, uint64_t site_seed, std::string space_id);

  Random RandomFor(const Wish& wish) const { return Random(seed, 1000 + wish.index()); }

  // It answers to the wish's name and kind, and to each of `names`.
  Region& Add(Region region, const Wish& wish, const std::vector<std::string>& names);
  // "way" means the paths where there is no other.
  std::vector<const Region*> Find(const std::string& name) const;

  // The whole site, turned so that its back is to the far end, the left or the right.
  Footprint Facing(const std::string& side) const;

  // Whether what is meant for the plot `own` may be on `node`.
  bool Allows(const Node& node, int own, bool on_common) const;

  uint64_t seed;
  std::string space;  // The id of the open ground.
  Ground ground;
  // The dry land within the border, which "at left" and the like refer to.
  Footprint inner;
  Obstacles obstacles;
  std::deque<Region> regions;
  std::map<std::string, std::vector<const Region*>> named;
  std::vector<PlotUse> plots = {{}};
  // What stands in the middle or at the far end, and so what the way leads to.
  const Region* focus = nullptr;
  Vec entrance;
  // It is a story's location, which is small, seen from above, and left only by its exits.
  bool is_enclosed = false;
  std::vector<Exit> exits;
  v1::Finish path;  // Of those that join things to the ways.
  v1::Land land;
};

// Whether it is a hard surface that people lay, and no natural ground.
bool IsLaid(const v1::Finish& finish);

}  // namespace diorama::placer::outdoors
