#pragma once

#include <tuple>

namespace diorama {

// What the placer and whoever shares out its restarts must agree on.

// bench/placer shows score against restarts, which settles this number.
inline constexpr int kDefaultRestarts = 128;
inline constexpr int kMaxRestarts = 1'000'000;

// A dropped relation that was asked for counts as so many others.
inline constexpr int kAskedWeight = 100;

// Orders layouts (v1::Layout): the lowest rank wins.
template <typename Layout>
auto LayoutRank(const Layout& layout) {
  return std::tuple(layout.incompleteness(), layout.cost(), layout.restart());
}

}  // namespace diorama
