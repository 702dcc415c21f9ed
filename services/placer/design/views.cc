#include "services/placer/design/views.h"

#include "common/space/court.h"
#include "common/space/cover.h"
#include "services/placer/design/bond.h"
#include "services/placer/problem/uses.h"

namespace diorama::placer {
namespace {

constexpr Mm kSeatedEye = 1100;
constexpr Mm kBesideLine = 200;  // Kept open on each side of a line of sight.
constexpr Mm kAtHand = 700;      // Nothing fits between a seat and what is this near.
// The view from the entrance reaches so far, or so many hundredths of the way across the room.
constexpr Mm kEntranceView = 3000;
constexpr int kEntranceShare = 45;
constexpr int kViewIn = 5;  // What covers one part in so many of the floor may stand in that view.
// Past so many of each, the rest are not weighed, so that a move costs no more in a hall.
constexpr size_t kMostWeighed = 48;
constexpr int kFewWatchers = 4;  // An audience keeps its rows, whatever stands before it.

bool Crosses(Point from, Point to, const Rect& rect) {
  if (!Rect::Between(from, to).Grown(1).Overlaps(rect)) return false;
  const Point way = to - from;
  const Point off = rect.centre() - from;
  return 2 * std::abs(int64_t{way.x} * off.z - int64_t{way.z} * off.x) <
         int64_t{std::abs(way.x)} * rect.depth() + int64_t{std::abs(way.z)} * rect.width();
}

Point FrontOf(const Body& body) { return body.pose.ToRoom(Point{0, body.size.depth / 2}); }

bool AreTied(const Problem& problem, int piece, int other) {
  return problem.FindLink(piece, [&](const Link& link) {
    return link.Other(piece) == other && IsBeside(link.label);
  }) != nullptr;
}

}  // namespace

Views::Views(const Draft& draft, const std::vector<Needs>& needs)
    : draft_(draft), roles_(needs.size()), has_court_(HasCourt(draft.problem())) {
  const Problem& problem = draft.problem();
  for (int i = 0; i < std::ssize(needs); ++i) {
    const Piece& piece = problem.pieces[i];
    if (piece.support != kFloor || piece.IsRug()) continue;
    roles_[i].hides = piece.size.height > kSeatedEye;
    // A net or a vaulting box belongs on it, and a ball may lie there.
    roles_[i].keeps_off_court =
        has_court_ && !piece.traits.loose && problem.Find(i, Label::kFarFrom, kWall) == nullptr &&
        std::ranges::count(piece.traits.zones, Traits::Area::kCentre) == 0 &&
        std::ranges::count(piece.traits.zones, Traits::Area::kEnds) == 0;
  }
  for (int i = 0; i < std::ssize(problem.links); ++i) {
    const Link& link = problem.links[i];
    if (link.label != Label::kFaces || link.object < 0 || !needs[link.subject].is_furniture ||
        !needs[link.object].is_furniture || BondOf(problem, link.subject, link.object).next_to) {
      continue;
    }
    roles_[link.subject].looks.push_back(i);
    roles_[link.object].looks.push_back(i);
    ++roles_[link.object].watchers;
  }
}

Views& Views::operator=(const Views& other) {
  if (this == &other) return *this;
  entrance_ = other.entrance_;
  court_ = other.court_;
  lines_ = other.lines_;
  hiders_ = other.hiders_;
  return *this;
}

void Views::Reset(bool is_rehearsal) {
  lines_.clear();
  hiders_.clear();
  entrance_ = court_ = {};
  if (is_rehearsal) return;
  const BuiltRoom& room = draft_.room();
  if (has_court_) {
    Rect floor = LargestWithout(room.bounds(), room.voids());
    for (const Feature& feature : room.plan().features) {
      if (feature.kind != Feature::Kind::kColumn && feature.kind != Feature::Kind::kGallery &&
          feature.area.Overlaps(floor)) {
        floor = LargestBeside(floor, feature.area);
      }
    }
    court_ = CourtOn(floor);
  }
  if (room.doors().empty()) return;
  const Pose& door = room.doors().front().body.pose;
  const Mm reach = std::min(kEntranceView, door.ToLocal(room.bounds()).z1 * kEntranceShare / 100);
  entrance_ = door.ToRoom(Rect{-kBesideLine, 0, kBesideLine, reach});
}

int Views::Add(int piece) {
  const Body& body = draft_[piece].body;
  int blocked = 0;
  for (const int index : roles_[piece].looks) {
    if (lines_.size() == kMostWeighed) break;
    const std::optional<Line> line = LineOf(draft_.problem().links[index], piece, body);
    if (!line) continue;
    lines_.push_back(*line);
    blocked += static_cast<int>(IsBlocked(*line));
  }
  if (roles_[piece].hides && hiders_.size() < kMostWeighed) hiders_.push_back(piece);
  return blocked;
}

Rect Views::BarredTo(int piece) const {
  if (roles_[piece].keeps_off_court) return court_;
  const Piece& self = draft_.problem().pieces[piece];
  // A car in its garage hides nothing: it is what there is to see.
  const bool is_the_view = self.size.footprint() > draft_.room().bounds().area() / kViewIn;
  return self.support == kFloor && self.size.height > kTallFurniture && !is_the_view ? entrance_
                                                                                     : Rect{};
}

bool Views::Allow(int piece, const Body& body) const {
  const Role& role = roles_[piece];
  if (const Rect barred = BarredTo(piece);
      !barred.empty() && barred.Overlaps(body.box.rect) && body.box.low < kHeadHeight) {
    return false;
  }
  if (role.hides &&
      std::ranges::any_of(lines_, [&](const Line& line) { return Blocks(piece, body, line); })) {
    return false;
  }
  return hiders_.empty() || role.watchers > kFewWatchers ||
         std::ranges::none_of(role.looks, [&](int index) {
           const Link& link = draft_.problem().links[index];
           if (roles_[link.object].watchers > kFewWatchers) return false;
           const std::optional<Line> line = LineOf(link, piece, body);
           return line && IsBlocked(*line);
         });
}

// None if the link's other end is not there, or is at hand, or is not looked at after all.
std::optional<Views::Line> Views::LineOf(const Link& link, int piece, const Body& body) const {
  const Placed& other = draft_[link.Other(piece)];
  if (!other) return std::nullopt;
  const Body& seat = link.subject == piece ? body : other.body;
  const Body& focus = link.subject == piece ? other.body : body;
  const Point seen = seat.pose.ToLocal(focus.pose.at);
  if (seen.z < std::abs(seen.x) || SquaredGap(seat.box.rect, focus.box.rect) < Squared(kAtHand))
    return std::nullopt;
  return Line{FrontOf(seat), focus.box.rect.Clamp(FrontOf(focus)), link.subject, link.object,
              draft_.room().LevelAt(seat.pose.at, seat.pose.y)};
}

// Fellow watchers do not, nor what stands by either end or on another level, such as a stage.
bool Views::Blocks(int piece, const Body& body, const Line& line) const {
  const Problem& problem = draft_.problem();
  return body.box.low == line.level && piece != line.seat && piece != line.focus &&
         Crosses(line.from, line.to, body.box.rect.Grown(kBesideLine)) &&
         problem.Find(piece, Label::kFaces) == nullptr && !AreTied(problem, piece, line.seat) &&
         !AreTied(problem, piece, line.focus);
}

bool Views::IsBlocked(const Line& line) const {
  return std::ranges::any_of(hiders_,
                             [&](int piece) { return Blocks(piece, draft_[piece].body, line); });
}

}  // namespace diorama::placer
