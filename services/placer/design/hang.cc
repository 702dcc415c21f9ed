#include <cmath>

#include "services/placer/design/dressing.h"
#include "services/placer/design/free_space.h"

namespace diorama::placer {
namespace {

constexpr Mm kViewDepth = 450;  // Anything this near the wall would hide what hangs there.
constexpr Mm kMargin = 120;     // Of bare wall at each side, where there is room.
constexpr Mm kRoomy = 1300;     // So much bare wall is all that anything wants.
constexpr Mm kOverHost = 140;
constexpr Mm kRaiseStep = 150;
constexpr Mm kLowestLowered = 750;
constexpr Mm kJoint = 20;             // The widest gap in a run.
constexpr int kJoinLead = 1'000'000;  // Over the length of any wall.
constexpr int kOtherHosts = 12;
constexpr unsigned kInTheWayOfWallThings = kSolid | kUse | kDoorway | kDaylight | kOpening;

struct Spot {
  const Wall* wall;
  Mm along;
  float look;
};

using Spots = absl::InlinedVector<Spot, 64>;

// The height of the tallest thing that is to stand on `piece`.
Mm TallestLoad(const Problem& problem, int piece) {
  Mm tallest = 0;
  for (const int index : problem.pieces[piece].links) {
    const Piece& load = problem.pieces[problem.links[index].subject];
    if (load.support == piece) tallest = std::max(tallest, load.size.height);
  }
  return tallest;
}

class Hanger {
 public:
  Hanger(Interior& interior, int piece, Random& random)
      : interior_(interior),
        piece_(piece),
        self_(interior.piece(piece)),
        y_(interior.needs(piece).y),
        load_(TallestLoad(interior.problem(), piece)),
        random_(random),
        tolerance_(interior.problem().IsDirected(piece) ? kAskedHintWeight - 1 : 0) {}

  void Hang() {
    if (self_.traits.joins && !interior_.problem().IsDirected(piece_) && InRun()) return;
    for (const int index : self_.links) {
      const Link& link = interior_.problem().links[index];
      const int other = link.Other(piece_);
      if (link.label == Label::kFarFrom || link.label == Label::kNoRelation) continue;
      if (other <= kDoor ? AtOpening(link)
                         : other >= 0 && interior_.piece(other).support != piece_ && ByAny(link))
        return;
    }
    if (self_.traits.fitted && self_.owner == kWindow) return;
    const bool is_directed = interior_.problem().IsDirected(piece_);
    if (is_directed && interior_.problem().Find(piece_, Label::kInMiddleOf, kWall) != nullptr &&
        Sweep())
      return;
    // A hood that is not over its stove is better left out; a picture may hang elsewhere.
    const bool may_break = self_.given || self_.asked ||
                           (self_.owner == kNone && self_.size.depth <= 150) ||
                           self_.importance >= 1;
    for (const bool breaks : {false, true}) {
      if (breaks && (!may_break || (is_directed && Sweep()))) return;
      may_break_ = breaks;
      if (breaks && !was_refused_) break;
      if (OnBareWall(y_, kMargin) || OnBareWall(y_, 0) || AtOtherHeights()) return;
    }
    if (self_.asked) Sweep();
  }

 private:
  // Over furniture, or under a slope. A shelf stays within reach.
  bool AtOtherHeights() {
    if (KeepsItsLevel() && load_ == 0) return false;
    const Mm highest = interior_.room().height() - self_.size.height - load_;
    for (const int steps : {3, -2, 5}) {
      const Mm y = std::min(y_ + steps * kRaiseStep, highest);
      const bool is_odd = steps < 0 ? y < kLowestLowered : steps > 3 && load_ > 0;
      if (!is_odd && OnBareWall(y, 0)) return true;
    }
    return false;
  }

  // Whether a run goes on from what is filed at `end` of a span: its like, or a hood.
  bool Adjoins(const Wall& wall, Mm end) const {
    const Problem& problem = interior_.problem();
    const Box own{{end - kJoint, 0, end + kJoint, self_.size.depth}, y_, y_ + self_.size.height};
    return std::ranges::any_of(
        interior_.wall_claims().Along(wall, own.rect.x0, own.rect.x1), [&](const Claim& claim) {
          if (claim.layer != kSolid || claim.owner < 0 || !claim.box.Overlaps(own)) return false;
          const Piece& other = problem.pieces[claim.owner];
          return other.support == kWall &&
                 (other.category == self_.category || (problem.FindOver(piece_) != nullptr &&
                                                       problem.FindOver(claim.owner) != nullptr &&
                                                       other.size.depth >= self_.size.depth));
        });
  }

  // Flush with the last of its run, and made to measure where that closes a gap. A run that is over
  // nothing starts at one end of the longest free stretch.
  bool InRun() {
    struct Joint {
      int rank;
      Span span;
      bool at_start;
    };
    const Mm usual = self_.size.width;
    const bool is_to_measure = !self_.given && !self_.asked;
    const bool is_free = interior_.problem().FindOver(piece_) == nullptr;
    const Strip strip{is_to_measure ? usual / 3 : usual, self_.size.depth, y_,
                      y_ + self_.size.height, kInTheWayOfWallThings & ~kUse};
    Spans spans;
    for (const Wall& wall : interior_.room().walls())
      FindSpans(interior_, {&wall, 0, wall.length}, strip, spans);
    absl::InlinedVector<Joint, 16> joints;
    for (const Span& span : spans) {
      const bool at_start = Adjoins(*span.wall, span.from);
      const bool at_end = Adjoins(*span.wall, span.to);
      // Gaps are closed first, and the shortest of them.
      const int rank = span.length() - (at_start && at_end ? 3 : 2) * kJoinLead;
      if (at_start) joints.push_back({rank, span, true});
      if (at_end) joints.push_back({rank, span, false});
      if (is_free && !at_start && !at_end && span.length() >= usual)
        joints.push_back({-span.length(), span, !span.EndsInCorner()});
    }
    std::ranges::stable_sort(joints, {}, &Joint::rank);
    return std::ranges::any_of(joints, [&](const Joint& joint) {
      Size size = self_.size;
      const Span& span = joint.span;
      if (is_to_measure && span.length() < usual + strip.width)
        size.width = span.length() / kJoint * kJoint;
      const Mm along = joint.at_start ? span.from + size.width / 2 : span.to - size.width / 2;
      return size.width > 0 && Put(*span.wall, along, y_, size);
    });
  }

  // Every wall from its middle outward, at its own height and then at others.
  bool Sweep() {
    constexpr Mm kStep = 150;
    constexpr int kMostSteps = 60;
    const std::vector<Wall>& walls = interior_.room().walls();
    const size_t first = random_.Below(static_cast<int>(walls.size()));
    for (const Mm rise : {0, -2, 2, -4, 4, 6}) {
      const Mm y = y_ + rise * kRaiseStep;
      for (size_t i = 0; i < walls.size() && y >= 0; ++i) {
        const Wall& wall = walls[(first + i) % walls.size()];
        const Mm slack = (wall.length - self_.size.width) / 2;
        for (Mm out = 0; out <= slack; out += std::max(kStep, slack / kMostSteps)) {
          if (Put(wall, wall.length / 2 + out, y) || Put(wall, wall.length / 2 - out, y)) {
            interior_.Charge(rise == 0 ? 0 : 1);
            return true;
          }
        }
      }
    }
    return false;
  }

  // A picture rises clear of what stands before it; a cupboard stays level with its neighbours.
  bool KeepsItsLevel() const { return self_.traits.elevation && self_.size.depth > 150; }

  bool ByAny(const Link& link) {
    if (By(link, link.Other(piece_))) return true;
    if (link.choices == kNone || link.subject != piece_) return false;
    const std::vector<int>& choices = interior_.problem().choices[link.choices];
    const int count = static_cast<int>(choices.size());
    for (int i = 0, first = random_.Below(count); i < std::min(count, kOtherHosts); ++i) {
      if (By(link, choices[(first + i) % count])) return true;
    }
    return false;
  }

  bool By(const Link& link, int other) {
    if (!interior_.draft()[other]) return false;
    const Body& host = interior_.draft()[other].body;
    const bool is_over = interior_.problem().FindOver(piece_) == &link ||
                         (link.asked && link.label == Label::kBehind && link.subject == piece_);
    const bool is_stacked = link.label == Label::kAbove || link.label == Label::kUnder;
    // Things that are asked side by side on a wall have their middles level.
    const bool is_abreast = link.asked && !is_stacked &&
                            interior_.draft()[other].support == kWall &&
                            host.box.low > kStepHeight * 5;
    const Mm y = is_abreast ? host.box.low + (host.size.height - self_.size.height) / 2 : y_;
    // The wall at its back first, or the one that it faces; then any other that it is near.
    const bool is_opposite =
        link.asked && (link.label == Label::kAcrossFrom || link.label == Label::kFaces ||
                       (link.label == Label::kInFrontOf && link.subject == piece_));
    for (const bool at_back : {true, false}) {
      for (const Wall& wall : interior_.room().walls()) {
        if ((wall.frame.turn == (host.pose.turn + (is_opposite ? 2 : 0)) % 4) != at_back) continue;
        const Rect seen = wall.frame.ToLocal(host.box.rect);
        const Mm reach = is_stacked                     ? 0
                         : link.label == Label::kNextTo ? kNextToGap
                                                        : interior_.room().diagonal();
        if (seen.z0 < 0 || seen.z0 >= self_.size.depth + reach || seen.x1 <= 0 ||
            seen.x0 >= wall.length)
          continue;
        if (is_over ? Over(wall, seen, other) : Near(wall, seen, y, link.label != Label::kNextTo))
          return true;
      }
    }
    return false;
  }

  bool Over(const Wall& wall, const Rect& seen, int host) {
    // Those that share the host hang evenly over it.
    int count = 0;
    int rank = 0;
    for (const int index : interior_.piece(host).links) {
      const Link& link = interior_.problem().links[index];
      if (link.label != Label::kAbove || link.object != host ||
          interior_.piece(link.subject).category != self_.category)
        continue;
      if (link.subject == piece_) rank = count;
      ++count;
    }
    const Mm pitch = std::min(seen.width() / std::max(count, 1), self_.size.width + kMargin);
    const Mm along =
        seen.centre().x +
        (count > 1 ? (2 * rank + 1 - count) * std::max(pitch, self_.size.width) / 2 : 0);
    const Mm top = interior_.draft()[host].body.box.high;
    const Mm highest = interior_.room().height() - self_.size.height;
    const Mm lowest =
        std::max(y_, std::min(top + (self_.traits.elevation ? kTouch : kOverHost), highest));
    const int raises = KeepsItsLevel() ? 0 : 4;
    for (const Mm depth : {kViewDepth, 0}) {
      for (int i = 0; i <= raises && lowest + i * kRaiseStep <= highest; ++i) {
        if (At(wall, along, lowest + i * kRaiseStep, depth,
               depth > 0 ? kMargin : self_.size.width / 2))
          return true;
      }
    }
    return false;
  }

  bool Near(const Wall& wall, const Rect& seen, Mm y, bool centred) {
    const Mm apart = (seen.width() + self_.size.width) / 2 + kMargin;
    const Mm side = random_.Chance(0.5) ? apart : -apart;
    const Mm centre = seen.centre().x;
    for (const Mm depth : {kViewDepth, 0}) {
      if ((centred || seen.z0 > 0) && At(wall, centre, y, depth, kNextToGap)) return true;
      if (At(wall, centre + side, y, depth, kNextToGap) ||
          At(wall, centre - side, y, depth, kNextToGap))
        return true;
    }
    return At(wall, centre, y, 0, kNextToGap);
  }

  bool AtOpening(const Link& link) {
    const std::vector<Opening>& all = link.object == kDoor     ? interior_.room().doors()
                                      : self_.owner == kWindow ? interior_.room().plain_windows()
                                                               : interior_.room().windows();
    const int count = static_cast<int>(all.size());
    const bool is_its_own = self_.owner == link.object;
    for (int i = 0; i < (is_its_own ? std::min(count, 1) : count); ++i) {
      const Opening& opening = all[(self_.ordinal + i) % count];
      const Wall& wall = interior_.room().walls()[opening.wall];
      const Box& box = opening.body.box;
      if (self_.traits.fitted && link.object == kWindow &&
          (!link.asked || self_.size.height > kRoomy / 2))
        return HangCurtain(interior_, piece_, opening);
      if (link.label == Label::kAbove && At(wall, opening.along, box.high + kMargin, 0, 0))
        return true;
      if (link.label == Label::kUnder &&
          At(wall, opening.along, std::min(y_, box.low - kMargin - self_.size.height), 0, 0))
        return true;
      if (Near(wall, wall.frame.ToLocal(box.rect), y_, false)) return true;
      for (const Wall& opposite : interior_.room().walls()) {
        const Mm along = opposite.frame.ToLocal(opening.body.pose.at).x;
        if (link.label == Label::kAcrossFrom && At(opposite, along, y_, 0, kNearGap)) return true;
      }
    }
    return false;
  }

  // Centred over furniture or in a bare stretch, on the walls that one sees on entering.
  bool OnBareWall(Mm y, Mm margin) {
    Spots spots;
    const Mm half = self_.size.width / 2 + margin;
    for (const Span& span :
         SampleSpans(interior_, StripAt(y, margin > 0 ? kViewDepth : 0, margin), random_)) {
      AddSpots(span, y, half, spots);
    }
    while (!spots.empty()) {
      const auto best = std::ranges::min_element(spots, {}, &Spot::look);
      if (Put(*best->wall, best->along, y)) {
        interior_.Charge(0.15F * interior_.Aversion(best->wall->frame.turn) +
                         (margin == 0 ? 0.3F : 0));
        return true;
      }
      spots.erase(best);
    }
    return false;
  }

  void AddSpots(const Span& span, Mm y, Mm half, Spots& spots) {
    const Wall& wall = *span.wall;
    const float roominess = std::min(static_cast<float>(span.length() - 2 * half) / kRoomy, 1.0F);
    const float look = interior_.Aversion(wall.frame.turn) + 1.4F * (1 - std::sqrt(roominess)) +
                       0.3F * static_cast<float>(random_.Fraction());
    const size_t first = spots.size();
    const auto add = [&](Mm along, float cost) {
      if (span.from + half <= along && along <= span.to - half)
        spots.push_back({&wall, along, look + cost + Bunching(wall, along)});
    };
    add(span.middle(), 0);
    add(span.from + span.length() / 4, 0.25F);
    add(span.to - span.length() / 4, 0.25F);
    const Box below{{span.from, 0, span.to, kMargin}, 0, std::min(y, kStepHeight * 5)};
    for (const Claim& claim : interior_.wall_claims().Along(wall, span.from, span.to)) {
      if (claim.layer != kSolid || claim.owner < 0 || !claim.box.Overlaps(below)) continue;
      const Rect& seen = claim.box.rect;
      if (interior_.needs(claim.owner).run == kNone) {
        if (seen.width() >= self_.size.width) add(seen.centre().x, -0.5F);
      } else if (y < claim.box.high + 2 * kViewDepth) {
        // The wall right behind a worktop is no place for a picture.
        for (Spot& spot : std::span(spots).subspan(first)) {
          if (seen.x0 <= spot.along && spot.along < seen.x1) spot.look += 0.6F;
        }
      }
    }
  }

  // Lamps and banners keep away from their like, which are numbered next to them.
  float Bunching(const Wall& wall, Mm along) const {
    const Point at = wall.frame.ToRoom(Point{along, 0});
    const auto apart = static_cast<float>(
        std::max(self_.traits.spacing.value_or(0), self_.traits.varied ? kRoomy : 2 * kRoomy));
    float worst = 0;
    for (int like = piece_ - 1; like >= piece_ - std::min(self_.ordinal, kOtherHosts) && like >= 0;
         --like) {
      if (!interior_.draft()[like]) continue;
      const float gap =
          std::sqrt(static_cast<float>(SquaredGap(interior_.draft()[like].body.box.rect, at)));
      worst = std::max(worst, 1 - gap / apart);
    }
    return worst * (self_.traits.varied ? 0.6F : 3);
  }

  Strip StripAt(Mm y, Mm depth, Mm margin) const {
    return {self_.size.width + 2 * margin, std::max(depth, self_.size.depth), y - margin / 2,
            y + self_.size.height + load_ + margin / 2,
            self_.size.depth > 100 ? kInTheWayOfWallThings : kInTheWayOfWallThings & ~kUse};
  }

  // Hangs it at the free spot nearest to `along`, if that is within `slide`.
  bool At(const Wall& wall, Mm along, Mm y, Mm depth, Mm slide) {
    const Mm half = self_.size.width / 2;
    Spans spans;
    FindSpans(
        interior_,
        {&wall, std::max(along - half - slide, 0), std::min(along + half + slide, wall.length)},
        StripAt(y, depth, 0), spans);
    const auto nearest = [&](const Span& span) {
      return std::clamp(along, span.from + half, span.to - half);
    };
    std::ranges::sort(spans, {}, [&](const Span& span) {
      return std::pair(std::abs(nearest(span) - along), span.from);
    });
    return y >= 0 && std::ranges::any_of(
                         spans, [&](const Span& span) { return Put(wall, nearest(span), y); });
  }

  bool Put(const Wall& wall, Mm along, Mm y) { return Put(wall, along, y, self_.size); }

  bool Put(const Wall& wall, Mm along, Mm y, const Size& size) {
    const Move move{piece_, Body(wall.Backing(along, y, size), size), kWall};
    if (!may_break_ && interior_.draft().Broken(piece_, move.body, false) > tolerance_) {
      was_refused_ = true;
      return false;
    }
    return interior_.TryPut(move, Ease::kTouching);
  }

  Interior& interior_;
  int piece_;
  const Piece& self_;
  Mm y_;
  Mm load_;  // So much more must be free over it.
  Random& random_;
  float tolerance_;  // Typical relations give way to asked ones.
  bool may_break_ = false;
  bool was_refused_ = false;  // A free spot was, for the sake of a relation.
};

}  // namespace

void HangOnWall(Interior& interior, int piece, Random& random) {
  Hanger(interior, piece, random).Hang();
}

}  // namespace diorama::placer
