// What a thing leaves free of its box, so that a chair can stand partly under a table.
#pragma once

#include <vector>

#include "common/space/body.h"

namespace diorama {

// In the thing's own frame. With neither list, it fills its box.
struct Profile {
  // Floor beneath it that is free up to `headroom`.
  struct Hollow {
    Rect rect;
    Mm headroom = 0;
  };
  // From `z` to its front, none of it is higher than `height`.
  struct Step {
    Mm z = 0;
    Mm height = 0;
  };

  std::vector<Hollow> hollows;
  std::vector<Step> steps;  // From the front.

  bool empty() const { return hollows.empty() && steps.empty(); }
};

// Whether things can be set on this v1::Surface of a model. The others state its profile.
template <typename Surface>
bool IsSupport(const Surface& surface) {
  return surface.width() > 0 && (surface.height() > 0 || surface.headroom() == 0);
}

template <typename Surfaces>
Profile ProfileOf(const Surfaces& surfaces) {
  Profile profile;
  for (const auto& surface : surfaces) {
    if (IsSupport(surface)) continue;
    const Rect rect = Rect::Around({ToMm(surface.x()), ToMm(surface.z())}, ToMm(surface.width()),
                                   ToMm(surface.depth()));
    if (surface.width() > 0) {
      profile.hollows.push_back({rect, ToMm(surface.headroom())});
    } else {
      profile.steps.push_back({rect.z0, ToMm(surface.height())});
    }
  }
  std::ranges::stable_sort(profile.steps, std::greater(), &Profile::Step::z);
  return profile;
}

// Whether the two take up some of the same space.
bool Intersect(const Body& a, const Profile& of_a, const Body& b, const Profile& of_b);

}  // namespace diorama
