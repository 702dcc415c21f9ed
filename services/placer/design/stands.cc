#include "services/placer/design/stands.h"

#include <cmath>

#include "services/placer/design/slots.h"

namespace diorama::placer {
namespace {

constexpr size_t kMostTargets = 6;
constexpr int kSlotsTried = 16;
constexpr Mm kNeighbourGap = 90;  // Between unrelated things along a wall.

// Costs of looks. One is about the difference between a good spot and a fair one.
constexpr float kCrowding = 3;     // For a spot whose surroundings are all furniture.
constexpr float kOffAxis = 1.5F;   // For each metre beside the line to what it faces.
constexpr float kOffCentre = 12;   // For a focus at the very end of its wall.
constexpr float kOverSill = 0.6F;  // For rising a little before a window.
constexpr float kOffSpot = 4;  // For each metre from the corner or the middle that was asked for.
constexpr float kLeastView = 1.6F;  // Metres to what one faces and does not sit at.
constexpr float kCornerBonus = 1.5F;
constexpr float kNoise = 0.5F;  // What makes restarts differ.

float Metres(Mm length) { return static_cast<float>(std::abs(length)) / 1000; }

// The one of the crowd's labels whose places are the ones to try.
Label AimOf(Label label) {
  if (label == Label::kAcrossFrom) return Label::kFaces;
  return label > Label::kFaces ? Label::kNextTo : label;
}

// What a kind of spot on a wall costs.
struct WallTaste {
  float corner, by_neighbour, centred, anywhere;
};

WallTaste TasteOf(const Group& group, const Piece& root, const Rect& bounds) {
  if (root.traits.corner) return {-kCornerBonus, 0.2F, 0.6F, 0.8F};
  const bool is_showpiece = group.is_focus || bounds.width() > root.size.width + 400 ||
                            bounds.depth() > 1200 || root.support == kWall;
  if (is_showpiece) return {0.7F, 0.6F, 0, 0.7F};
  if (root.size.width < 550) return {0, 0.1F, 0.5F, 0.7F};
  return root.size.height > 1400 ? WallTaste{0, 0.2F, 0.25F, 0.7F}
                                 : WallTaste{0.25F, 0.35F, 0, 0.7F};
}

}  // namespace

StandFinder::StandFinder(const Interior& interior, const Group& group, int count, Ease ease,
                         Random& random, std::vector<Candidate>& candidates)
    : interior_(interior),
      group_(group),
      root_(interior.piece(group.root())),
      count_(count),
      bounds_(group.members[count - 1].bounds),
      ease_(ease),
      random_(random),
      candidates_(candidates) {
  for (const Member& member : std::span(group.members).first(count)) AddTargets(member);
}

void StandFinder::AddTargets(const Member& member) {
  const Problem& problem = interior_.problem();
  for (const int index : problem.pieces[member.piece].links) {
    const Link& link = problem.links[index];
    if (link.label == Label::kFarFrom || link.label == Label::kNoRelation) continue;
    if (link.object == kFloor && link.label >= Label::kInMiddleOf) {
      spots_.emplace_back(&member, link.label);
    }
    const auto add = [&](const Body& body, int piece) {
      if (targets_.size() < kMostTargets) {
        targets_.push_back({body, &member, piece, AimOf(link.label), link.subject == member.piece});
      }
    };
    const int other = link.Other(member.piece);
    if (other <= kDoor) {
      const Piece& piece = problem.pieces[member.piece];
      const std::vector<Opening>& all = other == kDoor           ? interior_.room().doors()
                                        : piece.owner == kWindow ? interior_.room().plain_windows()
                                                                 : interior_.room().windows();
      const int count = static_cast<int>(all.size());
      if (count == 0) continue;
      add(all[piece.owner == other ? piece.ordinal % count : random_.Below(count)].body, other);
    } else if (link.choices != kNone && link.subject == member.piece) {
      const std::vector<int>& choices = problem.choices[link.choices];
      const int count = static_cast<int>(choices.size());
      for (int i = 0, first = random_.Below(count); i < std::min<int>(count, kMostTargets); ++i) {
        const int choice = choices[(first + i) % count];
        if (interior_.draft()[choice]) add(interior_.draft()[choice].body, choice);
      }
    } else if (other >= 0 && interior_.draft()[other]) {
      add(interior_.draft()[other].body, other);
    }
  }
}

void StandFinder::AlongWalls(Mm standoff, float cost) {
  Strip strip = StripOf(interior_, group_.root(), ease_);
  strip.width = bounds_.width();
  strip.depth += standoff;
  if (ease_ == Ease::kComfortable)
    strip.zone = std::max(strip.zone, bounds_.depth() - strip.depth + standoff);
  Spans spans = SampleSpans(interior_, strip, random_);
  // In a hall the sample may miss the one stretch that matters.
  for (const Wall& wall : interior_.room().walls()) {
    if (interior_.room().diagonal() < 16'000) break;
    const Mm half = bounds_.width() + kInFrontGap;
    const auto look_near = [&](Mm along) {
      FindSpans(interior_, {&wall, std::max(along - half, 0), std::min(along + half, wall.length)},
                strip, spans);
    };
    if (group_.is_focus) look_near(wall.length / 2);
    if (!targets_.empty()) look_near(wall.frame.ToLocal(targets_.front().body.pose.at).x);
  }
  const bool may_mirror = count_ > 1 && !group_.is_handed;
  for (const Span& span : spans) {
    const bool mirrored = may_mirror && random_.Chance(0.5);
    AlongSpan(span, standoff, cost, mirrored);
    if (may_mirror && (!spots_.empty() || sweep_step_ > 0))
      AlongSpan(span, standoff, cost, !mirrored);
  }
}

void StandFinder::AlongSpan(const Span& span, Mm standoff, float cost, bool mirrored) {
  const Wall& wall = *span.wall;
  const Mm least = span.from + (mirrored ? bounds_.x1 : -bounds_.x0);
  const Mm most = span.to - (mirrored ? -bounds_.x0 : bounds_.x1);
  const auto add = [&](Mm along, float look) {
    along = std::clamp(along, least, most);
    if (group_.is_focus) look += kOffCentre * Metres(2 * along - wall.length) / Metres(wall.length);
    for (const Opening& window : interior_.room().windows()) {
      const bool is_before_it =
          &interior_.room().walls()[window.wall] == &wall &&
          std::abs(window.along - along) < (window.body.size.width + root_.size.width) / 2;
      if (is_before_it && root_.size.height > window.body.box.low) look += kOverSill;
    }
    Add({wall.frame.ToRoom(Pose{.at = {along, standoff - bounds_.z0}}), mirrored}, cost + look,
        standoff == 0);
  };
  const WallTaste taste = TasteOf(group_, root_, bounds_);
  const Mm gap = ease_ == Ease::kComfortable ? kNeighbourGap : 0;
  span.StartsInCorner() ? add(least, taste.corner) : add(least + gap, taste.by_neighbour);
  span.EndsInCorner() ? add(most, taste.corner) : add(most - gap, taste.by_neighbour);
  if (most - least > kNeighbourGap) {
    add((least + most) / 2, taste.centred + 0.05F);
    if (least <= wall.length / 2 && wall.length / 2 <= most) add(wall.length / 2, taste.centred);
    add(random_.Between(least, most), taste.anywhere);
  }
  for (Mm along = least + sweep_step_; sweep_step_ > 0 && along < most; along += sweep_step_) {
    add(along, taste.anywhere);
  }

  for (const Target& target : targets_) {
    const Rect seen = wall.frame.ToLocal(target.body.box.rect);
    const Mm offset = mirrored ? -target.member->pose.at.x : target.member->pose.at.x;
    const Mm centre = seen.centre().x - offset;
    if (target.label != Label::kNextTo || seen.z0 > 0 || target.piece == kWindow) add(centre, 0);
    if (target.label != Label::kNextTo || seen.z0 > bounds_.depth() + kNextToGap) continue;
    const Mm apart = (seen.width() + interior_.piece(target.member->piece).size.width) / 2 +
                     (root_.traits.joins ? 0 : kNeighbourGap / 2);
    for (const Mm along : {centre - apart, centre + apart}) {
      if (least - kNextToGap <= along && along <= most + kNextToGap) add(along, 0);
    }
  }
}

void StandFinder::OnOpenFloor(bool sole) {
  const bool comfortable = ease_ == Ease::kComfortable;
  const Rect room = interior_.room().bounds();
  for (int sample = 0; sample < (comfortable ? 3 : 5); ++sample) {
    const Mm aisle = comfortable ? kWalkway * (sample < 2 ? 1 : 0) : 0;
    const Rect free = FindFreeFloor(interior_, aisle, ease_, {}, random_,
                                    std::max(bounds_.width(), bounds_.depth()));
    for (int turn = 0; turn < 4 && !free.empty(); ++turn) {
      const Rect shape = Turned(bounds_, turn);
      const Rect centres = free.Grown(-(shape.width() + 1) / 2, -(shape.depth() + 1) / 2);
      const Mm slack = std::min(centres.width(), centres.depth());
      if (slack < -2 * aisle) continue;
      const bool crosswise =
          (shape.width() - shape.depth()) * int64_t{free.width() - free.depth()} < 0;
      const float look =
          (crosswise ? 0.3F : 0) + std::max(1.2F - Metres(slack + 2 * aisle) / 1.5F, 0.0F);
      AddCentred(free.centre(), turn, look + (sole ? 0.1F : 0.5F));
      if (slack < 0) continue;
      if (sole) AddCentred(centres.Clamp(room.centre()), turn, look);
      // At one end, which leaves the rest in one piece.
      const Point end{random_.Chance(0.5) ? centres.x0 : centres.x1,
                      random_.Chance(0.5) ? centres.z0 : centres.z1};
      const bool is_wide = centres.width() > centres.depth();
      AddCentred(is_wide ? Point{end.x, centres.centre().z} : Point{centres.centre().x, end.z},
                 turn, look + (sole ? 0.8F : 0.3F));
      AddCentred(end, turn, look + (sole ? 1 : 0.5F));
      AddCentred({random_.Between(centres.x0, centres.x1), random_.Between(centres.z0, centres.z1)},
                 turn, look + 1.2F);
      for (const Target& target : targets_) {
        AddCentred(centres.Clamp(target.body.pose.at), turn, look + 0.2F);
      }
    }
  }
}

void StandFinder::Scattered() {
  const Rect floor = interior_.room().bounds().Grown(-std::max(kNextToGap, root_.verge));
  for (int i = 0; i < kSlotsTried && !floor.empty(); ++i) {
    AddCentred({random_.Between(floor.x0, floor.x1), random_.Between(floor.z0, floor.z1)},
               random_.Below(4), 0);
  }
}

void StandFinder::ByTargets() {
  static const Piece kOpeningPiece;
  // For a usual thing with a choice of targets, the best few slots of each will do.
  const int slots =
      root_.asked || root_.given || targets_.size() <= 2 ? kSlotsTried : kSlotsTried / 4;
  for (const Target& target : targets_) {
    const int piece = target.member->piece;
    Bond bond = BondOf(interior_.problem(), piece, target.piece);
    if (target.piece < 0 && target.label != Label::kNextTo && target.label != Label::kFaces)
      bond.in_front = bond.asked;
    const bool is_far = target.label == Label::kFaces && !bond.IsNear();
    if (is_far) bond = {.in_front = true, .faces = true, .gap = kInFrontGap};
    if (!bond.IsNear()) bond.next_to = true;
    const Piece& anchor = target.piece >= 0 ? interior_.piece(target.piece) : kOpeningPiece;
    int tried = 0;
    Slots(interior_.piece(piece), bond, anchor, target.body).ForEachOther([&](const Pose& pose) {
      interior_.Spend(1);
      const Body body(pose, interior_.piece(piece).size);
      if (!interior_.draft().IsClear(piece, body, kFloor) ||
          interior_.draft().Broken(piece, body) > (bond.asked ? kAskedHintWeight - 1 : 0))
        return false;
      Pose frame{.turn = (pose.turn - target.member->pose.turn) & 3, .tilt = pose.tilt};
      frame.at = pose.at - frame.ToRoom(target.member->pose.at);
      Add({frame}, 0.05F * static_cast<float>(tried));
      return ++tried == slots;
    });
  }
}

void StandFinder::AtAskedSpots() {
  constexpr Mm kAside = 330;  // A step from the middle, where something else is in it too.
  const Room& room = interior_.room();
  for (const auto& [member, label] : spots_) {
    for (int turn = 0; turn < 4; ++turn) {
      const Rect shape = Turned(bounds_, turn);
      if (label == Label::kInCorner) {
        const Rect centres =
            room.bounds().Grown(-(shape.width() + 1) / 2, -(shape.depth() + 1) / 2);
        for (const Wall& wall : room.walls()) AddCentred(centres.Clamp(wall.frame.at), turn, 1);
        continue;
      }
      const bool is_crosswise =
          (shape.width() - shape.depth()) * int64_t{room.bounds().width() - room.bounds().depth()} <
          0;
      const Point at = MiddleOf(room) - Turned(member->pose.at, turn);
      Add({{.at = at, .turn = turn}}, is_crosswise ? 0.3F : 0);
      for (int way = 0; way < 4; ++way) {
        for (const Mm step : {kAside, 2 * kAside}) {
          Add({{.at = at + Forward(way) * step, .turn = turn}}, is_crosswise ? 0.3F : 0);
        }
      }
    }
  }
}

void StandFinder::Sweep(bool along_walls) {
  constexpr int kStepsRound = 100;
  constexpr int kDraws = 120;
  const Room& room = interior_.room();
  if (along_walls) {
    sweep_step_ = std::max(2 * (room.bounds().width() + room.bounds().depth()) / kStepsRound, 100);
    return AlongWalls(0, 0);
  }
  for (int i = 0; i < kDraws; ++i) {
    const int turn = random_.Below(4);
    const Rect shape = Turned(bounds_, turn);
    const Rect centres = room.bounds().Grown(-(shape.width() + 1) / 2, -(shape.depth() + 1) / 2);
    const Rect area =
        targets_.empty() || i % 2 == 0
            ? room.bounds()
            : targets_[random_.Below(static_cast<int>(targets_.size()))].body.box.rect.Grown(
                  kInFrontGap);
    AddCentred(
        centres.Clamp({random_.Between(area.x0, area.x1), random_.Between(area.z0, area.z1)}), turn,
        1);
  }
}

float StandFinder::SpotCost(const Stand& stand) const {
  float cost = 0;
  for (const auto& [member, label] : spots_) {
    const Body body(stand.PoseOf(*member), interior_.piece(member->piece).size);
    cost += label == Label::kInCorner
                ? std::sqrt(static_cast<float>(SquaredGapToCorner(body, interior_.room()))) / 1000
                : Metres(Distance(body.pose.at, MiddleOf(interior_.room())));
  }
  return kOffSpot * cost;
}

void StandFinder::AddCentred(Point centre, int turn, float look) {
  Add({{.at = centre - Turned(bounds_.centre(), turn), .turn = turn}}, look);
}

void StandFinder::Add(const Stand& stand, float look, bool backs_wall) {
  if (backs_wall || root_.traits.has_front)
    look += group_.prominence * interior_.Aversion(stand.frame.turn);
  look += kCrowding * interior_.coverage().Around(stand.frame.ToRoom(bounds_.centre())) +
          AimCost(stand) + SpotCost(stand);
  candidates_.push_back(
      {stand, look, look + kNoise * static_cast<float>(random_.Fraction()), backs_wall});
}

// What faces another thing is best on its axis, and what is near it, close.
float StandFinder::AimCost(const Stand& stand) const {
  float aim = 0;
  float nearest = targets_.empty() ? 0 : 2;
  Mm off_line = 0;  // From the middle of all that it may stand before: a whole run.
  int in_line = 0;
  for (const Target& target : targets_) {
    const Pose pose = stand.PoseOf(*target.member);
    if (target.label == Label::kFaces || target.piece == kWindow) {
      const Point seen =
          target.is_object ? pose.ToLocal(target.body.pose.at) : target.body.pose.ToLocal(pose.at);
      const bool face_to_face =
          (pose.turn - target.body.pose.turn + 4) % 4 == 2 || target.label != Label::kFaces;
      aim += std::min(kOffAxis * Metres(seen.x), 3.0F) + (face_to_face ? 0 : 1.5F);
    }
    if (target.label == (target.is_object ? Label::kInFrontOf : Label::kBehind)) {
      off_line += target.body.pose.ToLocal(stand.frame.ToRoom(bounds_.centre())).x;
      ++in_line;
    }
    const Rect rect = Body(pose, interior_.piece(target.member->piece).size).box.rect;
    const float gap = std::sqrt(static_cast<float>(SquaredGap(rect, target.body.box.rect))) / 1000;
    if (target.label == Label::kFaces && target.piece >= 0 && root_.asked &&
        !BondOf(interior_.problem(), target.member->piece, target.piece).IsNear() &&
        !BondOf(interior_.problem(), target.piece, target.member->piece).IsNear()) {
      aim += kOffAxis * std::max(kLeastView - gap, 0.0F);
    }
    nearest = std::min(nearest, target.label == Label::kFaces ? gap / 5 : gap);
  }
  return aim + nearest + Metres(off_line / std::max(in_line, 1));
}

}  // namespace diorama::placer
