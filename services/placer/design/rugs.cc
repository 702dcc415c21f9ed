#include "services/placer/design/bond.h"
#include "services/placer/design/dressing.h"

namespace diorama::placer {
namespace {

constexpr Mm kBorder = 450;      // Of rug, around a thing without seats.
constexpr Mm kSeatBorder = 120;  // And behind the seats of one with.
constexpr Mm kBareFloor = 100;   // Between a rug and the wall.
constexpr Mm kSizeStep = 100;    // So that made-to-measure models repeat, and are cached.

class RugLayer {
 public:
  RugLayer(Job& job, int piece)
      : job_(job), interior_(job.interior), piece_(piece), self_(interior_.piece(piece)) {}

  void Lay() {
    if (self_.asked && AsAsked()) return;
    const Link* beneath = interior_.problem().FindBeneath(piece_);
    if (beneath != nullptr && Under(beneath->Other(piece_))) return;
    for (const int index : self_.links) {
      const Link& link = interior_.problem().links[index];
      if (link.subject != piece_) continue;
      if ((link.label == Label::kInFrontOf || link.label == Label::kFaces) &&
          IsRunnerTo(link.object)) {
        // Across the rows, it is worse than none.
        if (AsRunner(link) || !(self_.given || self_.asked)) return;
      }
      if (IsNear(link.label) && By(link.object)) return;
    }
    if (OnOpenFloor()) return;
    may_break_ = self_.owner == kNone;
    if (may_break_) OnOpenFloor();
  }

 private:
  // Under all that is asked to be on it, and where it is asked to be.
  bool AsAsked() {
    const Problem& problem = interior_.problem();
    const Rect room = interior_.room().bounds();
    std::optional<Rect> covered;
    std::vector<int> partners;
    int largest = kNone;
    for (const int index : self_.links) {
      const Link& link = problem.links[index];
      const int other = link.Other(piece_);
      if (!link.asked || (other >= 0 ? !interior_.draft()[other] : !link.Directs())) continue;
      if (other < 0 || IsBeside(link.label)) {
        partners.push_back(other);
        continue;
      }
      const Body& body = interior_.draft()[other].body;
      covered = Union(covered.value_or(body.box.rect), body.box.rect);
      if (largest == kNone || body.size.footprint() > interior_.piece(largest).size.footprint())
        largest = other;
    }
    if (!covered && partners.empty()) return false;
    tolerance_ = kAskedHintWeight - 1;
    if (covered && (Under(largest) || Over(covered->Grown(kSeatBorder * 2)))) return true;
    const Point middle = MiddleOf(interior_.room());
    if (covered &&
        Over(Union(*covered, Rect::Between(middle * 2 - covered->corner(),
                                           middle * 2 - Point{covered->x1, covered->z1}))))
      return true;
    for (const int other : partners) {
      if (!covered && (other == kFloor ? Over(Rect::Between(middle, middle)) : By(other)))
        return true;
    }
    constexpr int kDraws = 60;
    for (int i = 0; i < kDraws; ++i) {
      const Point at{job_.random.Between(0, room.x1), job_.random.Between(0, room.z1)};
      const Rect spot = Rect::Between(at, at);
      if (Over(covered ? Union(*covered, spot) : spot)) return true;
    }
    return false;
  }

  // Centred on `area`, and if it is made to measure, at least as large.
  bool Over(const Rect& area) {
    const Rect room = interior_.room().bounds();
    const Rect& shape = area.empty() ? room : area;
    const int turn =
        (shape.width() >= shape.depth()) == (self_.size.width >= self_.size.depth) ? 0 : 1;
    Size size = self_.size;
    if (self_.traits.fitted) {
      const Rect local = Turned(area, turn);
      const Rect most = Turned(room, turn).Grown(-kBareFloor);
      const auto measure = [](Mm own, Mm needed, Mm limit) {
        return std::min(std::max(own, needed + kSizeStep), limit) / kSizeStep * kSizeStep;
      };
      size.width = measure(size.width, local.width(), most.width());
      size.depth = measure(size.depth, local.depth(), most.depth());
    }
    return Put(area.centre(), turn, size) || Put(area.centre(), turn + 1, self_.size);
  }

  bool Under(int host) {
    if (!interior_.draft()[host]) return false;
    const Body& body = interior_.draft()[host].body;
    Rect area = body.outline().Grown(kBorder);
    for (const int follower : job_.programme.followings.followers[host]) {
      if (!interior_.draft()[follower] || !BondOf(interior_.problem(), follower, host).IsSeat())
        continue;
      // Armchairs have their front legs on it; dining chairs stay on it when pulled out.
      const Body& seat = interior_.draft()[follower].body;
      area = Union(area, SeenFrom(body.pose, seat)
                             .Grown(seat.size.depth > 700 ? -seat.size.depth / 3 : kSeatBorder));
    }
    if (interior_.problem().WantsWall(host)) area.z0 = -body.size.depth / 6;
    const Mm half = std::max(-area.x0, area.x1);
    area = {-half, area.z0, half, area.z1};

    const bool crosswise = (area.width() >= area.depth()) != (self_.size.width >= self_.size.depth);
    const int turn = (body.pose.turn + (crosswise ? 1 : 0)) % 4;
    if (body.pose.tilt != 0 && interior_.room().is_slanted()) return Askew(body, area, crosswise);
    if (!self_.traits.fitted) {
      return Put(body.pose.ToRoom(area.centre()), turn, self_.size) ||
             Put(body.pose.at, turn, self_.size) || Put(body.pose.at, turn + 1, self_.size);
    }
    for (Mm trim = 0; trim <= kBorder + kSizeStep; trim += 2 * kSizeStep) {
      const Rect rect = Intersection(body.pose.ToRoom(area).Grown(-trim),
                                     interior_.room().bounds().Grown(-kBareFloor));
      const Rect local = Turned(rect, -turn);
      const Size size{local.width() / kSizeStep * kSizeStep, self_.size.height,
                      local.depth() / kSizeStep * kSizeStep};
      if (size.width > 0 && size.depth > 0 && Put(rect.centre(), turn, size)) return true;
    }
    return false;
  }

  // Square with a host that stands along a slanted wall.
  bool Askew(const Body& host, const Rect& area, bool crosswise) {
    for (Mm trim = 0; trim <= kBorder + kSizeStep; trim += 2 * kSizeStep) {
      const Rect local = Turned(area.Grown(-trim), crosswise ? 1 : 0);
      const Size fitted{local.width() / kSizeStep * kSizeStep, self_.size.height,
                        local.depth() / kSizeStep * kSizeStep};
      const Pose pose = host.pose.ToRoom(Pose{area.centre(), host.pose.y, crosswise ? 1 : 0});
      if (!local.empty() && fitted.footprint() > 0 &&
          Put(Body(pose, self_.traits.fitted ? fitted : self_.size))) {
        return true;
      }
    }
    return false;
  }

  bool IsRunnerTo(int focus) const {
    return self_.traits.fitted && focus >= 0 && interior_.draft()[focus] &&
           self_.size.depth >= 2 * self_.size.width;
  }

  // A long, fitted rug runs from its focus down the aisle, which may be a little to one side.
  bool AsRunner(const Link& to_focus) {
    const Body& body = interior_.draft()[to_focus.object].body;
    const int turn = body.pose.turn + (to_focus.label == Label::kFaces ? 2 : 0);
    for (Mm aside = 0; aside <= self_.size.width / 2; aside += kSizeStep) {
      for (const Mm x : {aside, -aside}) {
        if (RunsFrom(Body(body.pose.ToRoom(Pose{{x, 0}, body.pose.y}), body.size), turn))
          return true;
        if (aside == 0) break;
      }
    }
    return false;
  }

  // It ends at whatever stands in its way.
  bool RunsFrom(const Body& body, int turn) {
    Mm start = body.size.depth / 2 + 2 * kTouch;
    Mm end = body.pose.ToLocal(interior_.room().bounds()).z1 - kBareFloor;
    const Mm half = self_.size.width / 4;
    // From the foot of its dais, and of the steps to that.
    const auto start_past = [&](const Rect& rect) {
      const Rect seen = body.pose.ToLocal(rect);
      if (seen.Overlaps({-2 * half, 0, 2 * half, end / 2}))
        start = std::max(start, seen.z1 + kTouch);
    };
    for (const Rect& edge : interior_.room().edges()) start_past(edge);
    for (const Stairs& steps : interior_.room().plan().stairs) start_past(steps.area);
    interior_.draft().occupancy().Any(
        {body.pose.ToRoom(Rect{-half, start + kInFrontGap, half, end}), 0, kStepHeight},
        kSolid | kRug, [&](const Claim& claim) {
          end = std::min(end, body.pose.ToLocal(claim.box.rect).z0 - kBareFloor);
          return false;
        });
    const Size size{self_.size.width, self_.size.height, (end - start) / kSizeStep * kSizeStep};
    // Past a deep dais it is too far off to count as before its focus, and still belongs there.
    may_break_ = start > body.size.depth / 2 + kInFrontGap;
    const bool is_laid = size.depth > size.width &&
                         Put(body.pose.ToRoom(Point{0, start + size.depth / 2}), turn, size);
    may_break_ = false;
    return is_laid;
  }

  bool By(int other) {
    const auto before = [&](const Body& body) {
      const auto put = [&](int side) {
        const Pose pose = Beside(body, side, 2 * kTouch, 0, side, self_.size);
        if (!IsInSight(pose)) return false;
        return pose.tilt != 0 && interior_.room().is_slanted()
                   ? Put(Body(pose, self_.size))
                   : Put(pose.at, pose.turn, self_.size);
      };
      return put(0) || put(1) || put(3) || put(2) ||
             Put(Beside(body, 0, 2 * kTouch, 0, 0, self_.size).at, body.pose.turn, self_.size);
    };
    if (other >= 0) return interior_.draft()[other] && before(interior_.draft()[other].body);
    if (other > kDoor) return false;
    const auto by_opening = [&](const Opening& opening) { return before(opening.body); };
    return std::ranges::any_of(
        other == kDoor ? interior_.room().doors() : interior_.room().windows(), by_opening);
  }

  bool IsInSight(const Pose& pose) const {
    const Mm level = interior_.room().LevelAt(pose.at);
    return !interior_.draft().occupancy().Any(
        {Body(pose, self_.size).box.rect.Grown(-kBareFloor), level, level + kStepHeight}, kSolid);
  }

  bool OnOpenFloor() {
    for (int i = 0; i < 8; ++i) {
      Rect free = FindFreeFloor(interior_, 0, Ease::kTight, {}, job_.random);
      if (free.empty() || i == 3) free = interior_.room().bounds();
      const int turn =
          (free.width() >= free.depth()) == (self_.size.width >= self_.size.depth) ? 0 : 1;
      const Point anywhere{job_.random.Between(free.x0, free.x1),
                           job_.random.Between(free.z0, free.z1)};
      const Rect shape = Body({.turn = turn}, self_.size).box.rect;
      const bool lies_free = shape.width() <= free.width() + 2 * kBorder &&
                             shape.depth() <= free.depth() + 2 * kBorder;
      if ((lies_free || i > 3) && Put(i > 4 ? anywhere : free.centre(), turn, self_.size))
        return true;
    }
    return false;
  }

  bool Put(Point at, int turn, const Size& size) {
    const Rect centres =
        interior_.room().bounds().Grown(-ExtentToward(size, turn + 1), -ExtentToward(size, turn));
    return Put(Body({centres.Clamp(at), 0, turn & 3}, size));
  }

  bool Put(const Body& body) {
    const Body levelled = interior_.draft().Levelled(piece_, body, kFloor);
    return (may_break_ || interior_.draft().Broken(piece_, levelled) <= tolerance_) &&
           interior_.TryPut({piece_, levelled, kFloor}, Ease::kTight);
  }

  Job& job_;
  Interior& interior_;
  int piece_;
  const Piece& self_;
  float tolerance_ = 0;  // Typical relations give way to asked ones.
  bool may_break_ = false;
};

}  // namespace

void LayRug(Job& job, int piece) { RugLayer(job, piece).Lay(); }

}  // namespace diorama::placer
