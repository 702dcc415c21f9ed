#include "services/placer/design/lay_line.h"

#include <tuple>

namespace diorama::placer {
namespace {

constexpr Mm kDeep = 1200;  // Deeper things are reached from the side, so have a walkway between.
constexpr Mm kHandWidth = 80;
constexpr Mm kStretch = 500;  // How much wider than its least a gap may become, to fill a wall.

}  // namespace

void LayLine(Job& job, const std::vector<Group>& groups) {
  Site& site = job.site;
  const Group& model = groups.front();
  const Piece& root = site.piece(model.root());
  Rect bounds = model.bounds();
  for (const Group& group : groups) bounds = Union(bounds, group.bounds());
  const bool has_way_in = bounds.width() - root.size.width >= 400;
  const Mm spacing =
      root.traits.spacing.value_or(root.size.depth > kDeep && !has_way_in ? kWalkway : kHandWidth);
  Strip strip = StripOf(site, model.root(), Ease::kComfortable);
  strip.width = bounds.width();
  strip.zone = std::max(strip.zone, bounds.depth() - root.size.depth);
  const auto fit = [&](const Span& span) {
    return (span.length() + spacing) / (bounds.width() + spacing);
  };

  auto next = groups.begin();
  for (int failures = 0; next != groups.end() && failures < 3;) {
    const int left = static_cast<int>(groups.end() - next);
    Spans spans;
    for (const Wall& wall : site.room().walls())
      FindSpans(site, {&wall, 0, wall.length}, strip, spans);
    const Span* best = nullptr;
    float best_rank = 0;
    for (const Span& span : spans) {
      const float share = static_cast<float>(std::min(fit(span), left)) / static_cast<float>(left);
      const float rank = model.prominence * site.Aversion(span.wall->frame.turn) - 3 * share +
                         1.2F * static_cast<float>(job.random.Fraction());
      if (best == nullptr || rank < best_rank) std::tie(best, best_rank) = std::pair(&span, rank);
    }
    if (best == nullptr) return;

    // Two equal rows look meant; a full one and a straggler do not.
    int count = std::min(fit(*best), left);
    if (count < left && job.random.Chance(0.7)) count = std::min(count, (left + 1) / 2);
    const Mm slack = best->length() - count * bounds.width();
    const Mm gap =
        std::clamp(slack / count, spacing, spacing + (root.traits.spacing ? kHandWidth : kStretch));
    const Mm rest = std::max(slack - gap * (count - 1), 0);
    Mm along =
        best->from + (job.random.Chance(0.6) ? rest / 2 : job.random.Below(2) * rest) - bounds.x0;

    const auto before = next;
    for (int i = 0; i < count; ++i, along += bounds.width() + gap) {
      const Stand stand{best->wall->frame.ToRoom(Pose{.at = {along, -next->bounds().z0}})};
      const int members = static_cast<int>(next->members.size());
      if (BrokenBy(site, *next, members, stand, false) == 0 &&
          TryStand(site, *next, members, stand, Ease::kComfortable)) {
        site.Charge(model.prominence * site.Aversion(stand.frame.turn) / 2);
        ++next;
      }
    }
    site.Charge(0.7F);
    failures += static_cast<int>(next == before);
  }
}

}  // namespace diorama::placer
