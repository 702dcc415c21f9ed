// A site's ground while it is shaped: a grid of nodes, each with its height and what it is used
// for.
#pragma once

#include <cstdint>
#include <vector>

#include "common/space/height_field.h"
#include "services/placer/outdoors/plane.h"

namespace diorama::placer::outdoors {

inline constexpr double kCell = 0.5;  // Metres between nodes.

enum Use : uint16_t {
  kWater = 1 << 0,
  kGap = 1 << 1,       // A cleft, which ways bridge.
  kWay = 1 << 2,       // Nothing stands here but what drives.
  kPavement = 1 << 3,  // Beside a street.
  kLaid = 1 << 4,      // A way's surface lies on the ground.
  kDeck = 1 << 5,      // A paving, bridge or pier is over it, at `deck`.
  kJoined = 1 << 6,    // The ways lead here from the entrance.
  kLevelled = 1 << 7,  // Its height is settled.
  kSolid = 1 << 8,     // A walker cannot stand here.
  kKept = 1 << 9,      // It is kept clear for a walker.
  kBuilt = 1 << 10,    // A building stands here.
  kSeen = 1 << 11,     // Nothing tall may hide it from a camera above, in the south.
};

struct Node {
  float height = 0;
  float deck = 0;
  float water = 0;  // The level of its surface.
  uint16_t uses = 0;
  uint16_t plot = 0;  // The number of the plot that it is in; 0 for none.

  bool Is(int any) const { return (uses & any) != 0; }
  double top() const { return Is(kDeck) ? deck : height; }
};

class Ground {
 public:
  // A node near a course.
  struct Near {
    int node = 0;
    float gap = 0;    // Negative inside an outline.
    float along = 0;  // The index of the nearest point, with a fraction.
  };

  // The sides are whole metres.
  explicit Ground(Vec size);

  Vec size() const { return size_; }
  int columns() const { return columns_; }
  int count() const { return static_cast<int>(nodes_.size()); }
  Node& operator[](int index) { return nodes_[index]; }
  const Node& operator[](int index) const { return nodes_[index]; }
  Vec PlaceOf(int index) const {
    const int row = index / columns_;
    return {kCell * (index - row * columns_), kCell * row};
  }
  int IndexAt(Vec at) const { return Row(at.z + kCell / 2) * columns_ + Column(at.x + kCell / 2); }
  const Node& NodeAt(Vec at) const { return nodes_[IndexAt(at)]; }
  bool Holds(Vec at, double margin = 0) const {
    return std::min({at.x, at.z, size_.x - at.x, size_.z - at.z}) >= margin - 1e-6;
  }
  bool Holds(const Footprint& area, double margin) const {
    return Holds(area.at - area.Reach(), margin) && Holds(area.at + area.Reach(), margin);
  }

  // Whether `test(index, gap)` holds for each node within `reach` of `area`.
  template <typename Test>
  bool All(const Footprint& area, double reach, Test test) const {
    const Vec half = area.Reach() + Vec{reach, reach};
    const int east = Column(area.at.x + half.x);
    for (int row = Row(area.at.z - half.z), south = Row(area.at.z + half.z); row <= south; ++row) {
      for (int column = Column(area.at.x - half.x); column <= east; ++column) {
        const double gap = area.Gap({kCell * column, kCell * row});
        if (gap <= reach && !test(row * columns_ + column, gap)) return false;
      }
    }
    return true;
  }

  void Mark(const Footprint& area, double reach, int uses);

  // The nodes within `reach` of a course, and with `filled` all those inside it, which is closed.
  std::vector<Near> Survey(const Course& course, double reach, bool filled = false) const;

  // Makes `area` level, and eases the ground around it over `blend`. What is settled stays, but
  // with `overrules` only outside it.
  void Level(const Footprint& area, double height, double blend, bool overrules);

  double MeanHeight(const Footprint& area) const;

  // As it is drawn. A large site has half as many nodes a side.
  HeightField Field() const;

 private:
  int Column(double x) const {
    return static_cast<int>(std::clamp(x / kCell, 0.0, columns_ - 1.0));
  }
  int Row(double z) const { return static_cast<int>(std::clamp(z / kCell, 0.0, rows_ - 1.0)); }

  Vec size_;
  int columns_;
  int rows_;
  std::vector<Node> nodes_;
};

// The value at a fractional index.
double Between(const std::vector<double>& values, double index);

}  // namespace diorama::placer::outdoors
