#include <tuple>

#include "services/placer/design/lay_group.h"

namespace diorama::placer {
namespace {

constexpr Mm kDeep = 1200;  // Deeper things are reached from the side, so have a walkway between.
constexpr Mm kHandWidth = 80;
constexpr Mm kStretch = 500;     // How much wider than its least a gap may become, to fill a wall.
constexpr Mm kColonnade = 1000;  // Things spaced this widely line both side walls.
constexpr Mm kNudge = 150;
constexpr float kCrosswiseCost = 8;
constexpr float kRowCost = 1;  // For each row that the things are split into.

class LineLayer {
 public:
  LineLayer(Job& job, const std::vector<Group>& groups)
      : job_(job),
        interior_(job.interior),
        model_(groups.front()),
        root_(interior_.piece(model_.root())),
        next_(groups.begin()),
        end_(groups.end()),
        bounds_(model_.bounds()) {
    for (const Group& group : groups) bounds_ = Union(bounds_, group.bounds());
    const bool needs_way_in = root_.size.depth > kDeep && bounds_.width() - root_.size.width < 400;
    // Bare boxes may be meant to stand flush.
    const Mm least = root_.given && job.random.Chance(0.5) ? 0 : kHandWidth;
    spacing_ = root_.traits.spacing.value_or(needs_way_in ? kWalkway : least);
  }

  void Lay() {
    if (spacing_ >= kColonnade) FlankTheRoom();
    for (int failures = 0; next_ != end_ && failures < 3;) {
      const auto before = next_;
      const std::optional<Span> span = ChooseSpan();
      if (!span) return;
      Fill(*span);
      interior_.Charge(kRowCost + (IsCrosswise(*span) ? kCrosswiseCost : 0));
      if (turn_ == kNone && next_ != before) turn_ = span->wall->frame.turn;
      failures += static_cast<int>(next_ == before);
    }
  }

 private:
  int left() const { return static_cast<int>(end_ - next_); }
  int Capacity(const Span& span) const {
    return (span.length() + spacing_) / (bounds_.width() + spacing_);
  }

  // Beds and cars stand in rows that face each other across one aisle.
  bool IsCrosswise(const Span& span) const {
    return root_.size.depth > kDeep && turn_ != kNone && (span.wall->frame.turn - turn_) % 2 != 0;
  }

  Stand StandAt(const Wall& wall, Mm along, const Group& group) const {
    return {wall.frame.ToRoom(Pose{.at = {along, -group.bounds().z0}})};
  }

  bool Put(const Stand& stand) {
    const int members = static_cast<int>(next_->members.size());
    if (BrokenBy(interior_, *next_, members, stand, false) > 0 ||
        !TryStand(interior_, *next_, members, stand, Ease::kComfortable)) {
      return false;
    }
    ++next_;
    return true;
  }

  // In pairs that face each other across the room, evenly from the far wall to the door's.
  void FlankTheRoom() {
    const Room& room = interior_.room();
    if (room.walls().size() != 4 || room.doors().empty()) return;
    const Wall& one = room.walls()[(room.doors().front().wall + 1) % 4];
    const Wall& other = room.walls()[(room.doors().front().wall + 3) % 4];
    const auto fits = [&](const Stand& stand) {
      return interior_.Fits(
          {next_->root(), Body(stand.PoseOf(next_->members.front()), root_.size), root_.support},
          Ease::kComfortable);
    };
    const int pairs = left() / 2;
    const Mm pitch = one.length / (pairs + 1);
    for (int pair = 1; pair <= pairs; ++pair) {
      for (int nudge = 0; nudge * kNudge < pitch && left() > 1; ++nudge) {
        const Mm along = pair * pitch + (nudge % 2 == 0 ? nudge : -nudge - 1) * kNudge / 2;
        const Stand here = StandAt(one, along, *next_);
        const Stand across = StandAt(other, one.length - along, next_[1]);
        if (!fits(here) || !fits(across) || !Put(here)) continue;
        Put(across);
        interior_.Charge(0.05F * static_cast<float>(nudge));
        break;
      }
    }
  }

  std::optional<Span> ChooseSpan() {
    Strip strip = StripOf(interior_, model_.root(), Ease::kComfortable);
    strip.width = bounds_.width();
    strip.zone = std::max(strip.zone, bounds_.depth() - strip.depth);
    Spans spans;
    for (const Wall& wall : interior_.room().walls())
      FindSpans(interior_, {&wall, 0, wall.length}, strip, spans);
    std::optional<Span> best;
    float best_rank = 0;
    for (const Span& span : spans) {
      const float share =
          static_cast<float>(std::min(Capacity(span), left())) / static_cast<float>(left());
      const float rank = model_.prominence * interior_.Aversion(span.wall->frame.turn) - 3 * share +
                         1.5F * static_cast<float>(job_.random.Fraction()) +
                         (IsCrosswise(span) ? kCrosswiseCost : 0);
      if (!best || rank < best_rank) std::tie(best, best_rank) = std::pair(span, rank);
    }
    return best;
  }

  void Fill(const Span& span) {
    // Two equal rows look meant; a full one and a straggler do not.
    int count = std::min(Capacity(span), left());
    if (count < left() && job_.random.Chance(0.6)) count = std::min(count, (left() + 1) / 2);
    const Mm slack = span.length() - count * bounds_.width();
    const bool may_stretch = spacing_ > 0 && !root_.traits.spacing && job_.random.Chance(0.7);
    const Mm gap = std::clamp(slack / count, spacing_, spacing_ + (may_stretch ? kStretch : 0));
    const Mm rest = std::max(slack - gap * (count - 1), 0);
    Mm along =
        span.from - bounds_.x0 + (job_.random.Chance(0.6) ? rest / 2 : job_.random.Below(2) * rest);
    for (int i = 0; i < count; ++i, along += bounds_.width() + gap) {
      if (Put(StandAt(*span.wall, along, *next_))) {
        interior_.Charge(0.7F * model_.prominence * interior_.Aversion(span.wall->frame.turn));
      }
    }
  }

  Job& job_;
  Interior& interior_;
  const Group& model_;
  const Piece& root_;
  std::vector<Group>::const_iterator next_, end_;
  Rect bounds_;
  Mm spacing_;
  int turn_ = kNone;  // Of the first row.
};

}  // namespace

void LayLine(Job& job, const std::vector<Group>& groups) { LineLayer(job, groups).Lay(); }

}  // namespace diorama::placer
