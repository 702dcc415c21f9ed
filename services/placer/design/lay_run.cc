#include "services/placer/design/lay_group.h"

namespace diorama::placer {
namespace {

constexpr Mm kTall = 1350;
constexpr Mm kSkip = 100;  // Along a stretch where nothing fits.
constexpr float kJoinBonus = 3;
constexpr int kLookAhead = 6;
constexpr float kBreakCost = 3;  // For each gap in a run, and each further run.

using Units = absl::InlinedVector<const Group*, 32>;

// A stretch of wall that is filled from one end.
struct Arm {
  const Wall* wall = nullptr;
  Mm start = 0;
  int direction = 1;
  Mm length = 0;
};

// One arm, or two that meet in a corner.
struct Course {
  Arm first, second;
  float rank = 1e9F;
};

Mm WidthOf(const Units& units) {
  Mm width = 0;
  for (const Group* unit : units) width += unit->bounds().width();
  return width;
}

class RunLayer {
 public:
  RunLayer(Job& job, const std::vector<Group>& groups) : job_(job), interior_(job.interior) {
    // The majority vote of Boyer and Moore finds the filler in one pass.
    int lead = 0;
    for (const Group& group : groups) {
      if (lead == 0) filler_ = &group;
      lead += IsFiller(&group) ? 1 : -1;
      left_.push_back(&group);
    }
    const auto count_of = [&](const Group* model) {
      return std::ranges::count_if(
          groups, [&](const Group& g) { return CategoryOf(&g) == CategoryOf(model); });
    };
    if (2 * count_of(filler_) <= std::ssize(groups))
      filler_ = *std::ranges::max_element(left_, {}, count_of);
    depth_ = interior_.piece(filler_->root()).size.depth;
  }

  void Lay() {
    for (int failures = 0; !left_.empty() && failures < 2;) {
      const size_t before = left_.size();
      const Course course = ChooseCourse();
      if (course.first.wall == nullptr) return;
      Units first, second;
      Deal(course, first, second);
      Fill(course.first, first);
      Fill(course.second, second);
      first.insert(first.end(), second.begin(), second.end());
      left_ = first;
      failures += static_cast<int>(left_.size() == before);
      if (!left_.empty()) interior_.Charge(kBreakCost);
    }
  }

 private:
  const std::string& CategoryOf(const Group* unit) const {
    return interior_.piece(unit->root()).category;
  }
  bool IsFiller(const Group* unit) const { return CategoryOf(unit) == CategoryOf(filler_); }
  bool IsTall(const Group* unit) const { return interior_.piece(unit->root()).size.height > kTall; }

  bool AdjoinsAsked(const Span& span, Mm end) const {
    return std::ranges::any_of(
        interior_.wall_claims().Along(*span.wall, end - 1, end + 1), [&](const Claim& claim) {
          const Rect& seen = claim.box.rect;
          return claim.layer == kSolid && claim.owner >= 0 && interior_.piece(claim.owner).asked &&
                 interior_.piece(claim.owner).traits.joins && seen.z0 < kSkip &&
                 (seen.x0 == end || seen.x1 == end);
        });
  }

  Course ChooseCourse() {
    Strip strip = StripOf(interior_, filler_->root(), Ease::kComfortable);
    if (!IsTall(filler_)) strip.high = strip.low + interior_.piece(filler_->root()).size.height;
    Spans spans;
    for (const Wall& wall : interior_.room().walls())
      FindSpans(interior_, {&wall, 0, wall.length}, strip, spans);
    const Mm width = WidthOf(left_);
    float prominence = 0;
    for (const Group* unit : left_) prominence = std::max(prominence, unit->prominence);

    Course best;
    const auto weigh = [&](const Arm& first, const Arm& second, float rank) {
      const float aversion = interior_.Aversion(first.wall->frame.turn);
      const float other =
          second.wall != nullptr ? interior_.Aversion(second.wall->frame.turn) : aversion;
      const Mm excess = std::max(width - first.length - second.length, 0);
      rank += prominence * (aversion + other) / 2 +
              4 * static_cast<float>(excess) / static_cast<float>(width) + (excess > 0 ? 0.7F : 0) +
              static_cast<float>(job_.random.Fraction());
      if (rank < best.rank) best = {first, second, rank};
    };
    for (const Span& span : spans) {
      const Mm spare = std::max(span.length() - width, 0);
      if (span.StartsInCorner()) weigh({span.wall, span.from, 1, span.length()}, {}, 0);
      if (span.EndsInCorner()) weigh({span.wall, span.to, -1, span.length()}, {}, 0);
      weigh({span.wall, span.from + spare / 2, 1, span.length() - spare / 2}, {},
            IsTall(filler_) ? 0 : 0.5F);
      // It goes on from a sink or a fridge that stands where it was asked to, on both sides of
      // that.
      const Arm onward{span.wall, span.from, 1, span.length()};
      const Arm backward{span.wall, span.to, -1, span.length()};
      if (AdjoinsAsked(span, span.from)) weigh(onward, {}, -kJoinBonus);
      if (AdjoinsAsked(span, span.to)) {
        weigh(backward, {}, -kJoinBonus);
        const Span* next = &span + 1;
        if (next != spans.end() && next->wall == span.wall && AdjoinsAsked(*next, next->from)) {
          weigh(backward, {next->wall, next->from, 1, next->length()}, -kJoinBonus - 0.5F);
        }
      }
      if (!span.StartsInCorner() || width < 4 * strip.width || strip.depth > depth_) continue;
      for (const Span& before : spans) {
        const bool meets = before.EndsInCorner() &&
                           before.wall->frame.turn == (span.wall->frame.turn + 1) % 4 &&
                           std::abs(before.wall->frame.tilt - span.wall->frame.tilt) < 0.1F &&
                           before.wall->frame.ToRoom(Point{before.to, 0}) == span.wall->frame.at;
        // A worktop goes into the corner; tall things would be hidden there, so leave it empty.
        const Mm inset = IsTall(filler_) ? depth_ : 0;
        const Arm out{span.wall, inset, 1, span.length() - inset};
        const Arm back{before.wall, before.to - depth_, -1, before.length() - depth_};
        if (meets && std::min(out.length, back.length) >= strip.width)
          weigh(out, back, IsTall(filler_) ? 0.3F : -0.4F);
      }
    }
    return best;
  }

  // Shares the units between the arms, and orders each from its start outward.
  void Deal(const Course& course, Units& first, Units& second) {
    Units fillers, features, talls;
    for (const Group* unit : left_) {
      (IsFiller(unit)                     ? fillers
       : IsTall(unit) && !IsTall(filler_) ? talls
                                          : features)
          .push_back(unit);
    }
    job_.random.Shuffle(features);
    job_.random.Shuffle(talls);
    const double total = course.first.length + course.second.length;
    const double share = course.first.length / total * job_.random.Uniform(0.9, 1.1);
    std::array<std::array<Units, 3>, 2> dealt;
    std::array<Mm, 2> used{};
    const auto deal = [&](const Group* unit, int sort) {
      const Mm width = unit->bounds().width();
      const bool first_has_room = used[0] + width <= course.first.length;
      const bool second_has_room = used[1] + width <= course.second.length;
      const bool first_is_behind = used[0] * (1 - share) <= used[1] * share;
      const int arm = !second_has_room || (first_has_room && first_is_behind) ? 0 : 1;
      dealt[arm][sort].push_back(unit);
      used[arm] += width;
    };
    if (!fillers.empty()) deal(fillers.back(), 0), fillers.pop_back();
    for (const Group* unit : talls) deal(unit, 2);
    for (const Group* unit : features) deal(unit, 1);
    for (const Group* unit : fillers) deal(unit, 0);
    first = Interleave(dealt[0], course.first.length);
    second = Interleave(dealt[1], course.second.length);
  }

  // Spreads the features evenly among the fillers. Fillers that would crowd others out come last.
  static Units Interleave(std::array<Units, 3>& sorts, Mm length) {
    auto& [fillers, features, talls] = sorts;
    Units surplus;
    for (Mm excess = WidthOf(fillers) + WidthOf(features) + WidthOf(talls) - length;
         excess > 0 && !fillers.empty();) {
      excess -= fillers.back()->bounds().width();
      surplus.push_back(fillers.back());
      fillers.pop_back();
    }
    Units order;
    size_t filled = 0;
    for (size_t i = 0; i <= features.size(); ++i) {
      const size_t until = ((i + 1) * fillers.size() + features.size()) / (features.size() + 1);
      while (filled < until) order.push_back(fillers[filled++]);
      if (i < features.size()) order.push_back(features[i]);
    }
    order.insert(order.end(), talls.begin(), talls.end());
    order.insert(order.end(), surplus.begin(), surplus.end());
    return order;
  }

  // Leaves in `units` those that did not fit.
  void Fill(const Arm& arm, Units& units) {
    bool in_gap = false;
    for (Mm used = 0; !units.empty() && used < arm.length;) {
      const auto stands = [&](const Group* unit) {
        const Rect& bounds = unit->bounds();
        if (used + bounds.width() > arm.length) return false;
        const Mm along =
            arm.start + arm.direction * used - (arm.direction > 0 ? bounds.x0 : bounds.x1);
        const Stand stand{arm.wall->frame.ToRoom(Pose{.at = {along, -bounds.z0}})};
        // Only a filler may be shut into a corner.
        const bool in_corner =
            used == 0 && arm.start == 0 && !IsFiller(unit) && units.size() < left_.size();
        return !in_corner && TryStand(interior_, *unit, static_cast<int>(unit->members.size()),
                                      stand, Ease::kComfortable);
      };
      const auto end = units.begin() + std::min<size_t>(units.size(), kLookAhead);
      const auto placed = std::find_if(units.begin(), end, stands);
      if (placed == end) {
        in_gap = used > 0;
        used += kSkip;
        continue;
      }
      interior_.Charge((in_gap ? kBreakCost : 0) +
                       (*placed)->prominence * interior_.Aversion(arm.wall->frame.turn) / 2);
      in_gap = false;
      used += (*placed)->bounds().width();
      units.erase(placed);
    }
  }

  Job& job_;
  Interior& interior_;
  const Group* filler_ = nullptr;
  Mm depth_ = 0;
  Units left_;
};

}  // namespace

void LayRun(Job& job, const std::vector<Group>& groups) { RunLayer(job, groups).Lay(); }

}  // namespace diorama::placer
