#include "common/space/profile.h"

#include "absl/container/inlined_vector.h"

namespace diorama {
namespace {

constexpr Mm kRounding = 3;

using Slices = absl::InlinedVector<Body, 4>;

Slices SlicesOf(const Body& body, const Profile& profile) {
  Slices slices;
  const Mm back = -body.size.depth / 2;
  Mm front = body.size.depth / 2;
  const auto cut = [&](Mm z, Mm height) {
    if (z >= front) return;
    slices.emplace_back(body.pose.ToRoom(Pose{{0, (z + front) / 2}, body.pose.y}),
                        Size{body.size.width, height, (front - z + 1) / 2 * 2});
    front = z;
  };
  for (const Profile::Step& step : profile.steps) cut(std::max(step.z, back), step.height);
  cut(back, body.size.height);
  return slices;
}

// Whether all of `part` that is within the box of `host` is in one of its hollows.
bool IsSheltered(const Body& part, const Body& host, const Profile& profile) {
  if (profile.hollows.empty()) return false;
  const Rect within = Intersection(SeenFrom(host.pose, part), host.outline());
  return std::ranges::any_of(profile.hollows, [&](const Profile::Hollow& hollow) {
    return part.box.high <= host.box.low + hollow.headroom &&
           hollow.rect.Grown(kRounding).Contains(within);
  });
}

}  // namespace

bool Intersect(const Body& a, const Profile& of_a, const Body& b, const Profile& of_b) {
  const auto meet = [](const Body& one, const Body& other) {
    return one.box.Overlaps(other.box) && SharedArea(one, other) > 0;
  };
  if (!meet(a, b)) return false;
  const Slices theirs = SlicesOf(b, of_b);
  for (const Body& ours : SlicesOf(a, of_a)) {
    if (IsSheltered(ours, b, of_b)) continue;
    for (const Body& other : theirs) {
      if (meet(ours, other) && !IsSheltered(other, a, of_a)) return true;
    }
  }
  return false;
}

}  // namespace diorama
