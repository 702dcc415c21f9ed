// The streets of a town around a site. The site is one of its blocks, and its own streets go on.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "services/renderer/land/land.h"

namespace diorama::renderer {

// Lengths are metres.
class TownPlan {
 public:
  struct Street {
    float middle = 0;  // Its x, or its z.
    float half = 0;    // Of its roadway.
    float pavement = 0;

    float reach() const { return half + pavement; }
  };
  enum class Use { kBlock, kPavement, kKerb, kRoad, kPaint };

  // With no streets.
  TownPlan() = default;
  // Its first streets are `margin` from the site, and its last `reach`.
  TownPlan(const Land& land, float margin, float reach);

  bool empty() const { return streets_[0].empty(); }
  // Those that lie at one x, or at one z, in order.
  const std::vector<Street>& streets(int axis) const { return streets_[axis]; }
  // The cover of the site's own street, if one leaves it.
  std::optional<int> road() const { return road_; }

  Use At(glm::vec2 at) const;

 private:
  void AddOwn(const Land& land, const v1::Way& way);

  std::array<std::vector<Street>, 2> streets_;
  std::optional<int> road_;
};

}  // namespace diorama::renderer
