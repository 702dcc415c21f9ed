// The part of AnchorBinder that weighs what is typical against what is asked.
#include "services/placer/binding/anchors.h"
#include "services/placer/binding/implications.h"

namespace diorama::placer {
namespace {

constexpr Mm kTall = 1000;  // A taller thing with a front looks lost away from the wall.
constexpr Mm kWidestChair = 800;

// Whether a typical relation can hold along with an asked one between the same two.
bool Agrees(Label typical, Label asked, bool is_subject) {
  if (typical == Label::kOnTop || typical == Label::kFarFrom || typical == asked) return false;
  if (typical == Label::kAbove || typical == Label::kUnder) return asked == Label::kNear;
  switch (asked) {
    case Label::kNextTo:
    case Label::kNear:
    case Label::kFaces:
      return true;
    case Label::kAcrossFrom:
      return typical == Label::kFaces;
    case Label::kInRowWith:
    case Label::kFarFrom:
    case Label::kAbove:
    case Label::kUnder:
      return false;
    default:
      return typical == Label::kNextTo || (typical == Label::kFaces && is_subject);
  }
}

bool IsSeatLabel(Label label) {
  return label == Label::kAround || label == Label::kAtLongSide || label == Label::kAtShortSide;
}

}  // namespace

bool AnchorBinder::BindAsked(int piece, int support) {
  // Binding adds links, which moves them.
  std::vector<Link> asked;
  for (const int index : pieces_[piece].links) {
    const Link& link = problem_.links[index];
    if (link.Directs() || (link.asked && link.object == piece && IsRug(problem_, piece))) {
      asked.push_back(link);
    }
  }
  bool is_settled = false;  // What is asked says where it is.
  bool is_bound = false;
  bool is_turned = false;
  for (const Link& link : asked) {
    const int other = link.Other(piece);
    const bool is_subject = link.subject == piece;
    const bool is_rug = other >= 0 && IsRug(problem_, other);
    if (other >= 0 && !is_bound && !is_rug) is_bound = BindToPartner(piece, link);
    is_turned |= is_subject && (link.label == Label::kFaces || link.label == Label::kAcrossFrom);
    if (is_subject) {
      is_settled |= link.label != Label::kFarFrom && !(is_rug && link.label == Label::kAbove);
    } else if (IsBeside(link.label)) {
      is_settled |= !is_rug && (problem_.IsAnchored(other) ||
                                pieces_[other].size.footprint() > pieces_[piece].size.footprint());
    } else {
      is_settled |= support != kFloor || IsRug(problem_, piece);
    }
  }
  if (!is_settled && !is_bound) return false;
  if (support != kFloor || IsRug(problem_, piece)) return true;

  const bool is_led = problem_.FindLink(piece, [&](const Link& link) {
    return link.subject == piece && link.object >= 0 && IsBeside(link.label);
  }) != nullptr;
  const bool is_seated = is_led && problem_.Find(piece, Label::kFaces) != nullptr;
  const bool is_central = problem_.Find(piece, Label::kInMiddleOf, kFloor) != nullptr;
  for (const Tie& tie : ties_.Of(piece)) {
    if (!tie.object.is_kind) {
      if (tie.object.index != kWall || problem_.WantsWall(piece)) continue;
      if (tie.Has(Label::kFarFrom) ? !is_led && !problem_.IsAnchored(piece)
                                   : KeepsTypicalWall(piece, is_seated)) {
        ties_.BindAll(piece, {&tie, kWall});
      }
      continue;
    }
    // It may still turn to what it usually faces, and what it usually stands before may line up.
    const bool turns = tie.Has(Label::kFaces) && !is_turned && !is_led && !is_central;
    const bool lines_up = tie.Has(Label::kInFrontOf) && is_central && !tie.IsSeat();
    const int target = turns || lines_up ? TargetOf(piece, tie) : kNone;
    if (target < 0) continue;
    problem_.AddLink({piece, turns ? Label::kFaces : Label::kInFrontOf, target});
    is_turned = true;
  }
  return true;
}

// Chairs that are asked next to a table face it too. True if that settles where the piece stands.
bool AnchorBinder::BindToPartner(int piece, const Link& asked) {
  const int other = asked.Other(piece);
  const bool is_subject = asked.subject == piece;
  if (!on_floor_[piece] || problem_.FindOver(other) != nullptr) return false;
  bool is_bound = false;
  bool is_seat = false;
  for (const Tie& tie : ties_.Of(piece)) {
    is_seat |= tie.IsSeat();
    if (!tie.object.is_kind || tie.object.index != pieces_[other].kind) continue;
    for (const int index : tie.relations) {
      const Label label = request_.relations[index].label;
      if (!Agrees(label, asked.label, is_subject) ||
          problem_.Find(piece, label, other) != nullptr) {
        continue;
      }
      const bool is_contradicted = problem_.FindLink(piece, [&](const Link& link) {
        return link.Directs() && link.Other(piece) == other && link.label != label &&
               !Agrees(label, link.label, link.subject == piece);
      }) != nullptr;
      if (is_contradicted) continue;
      ties_.Bind(piece, index, other);
      is_bound |= IsBeside(label);
    }
    is_bound |= tie.IsNear() && IsBeside(asked.label) && is_subject;
  }
  // Any chair is drawn up to any table, and whatever is around a thing is turned to it.
  const Piece& self = pieces_[piece];
  const bool is_drawn_up =
      (is_seat || self.traits.has_front || IsSeatLabel(asked.label)) &&
      (is_seat || asked.label != Label::kNextTo) && self.size.depth < kWidestChair &&
      self.size.height < 1450 && self.size.footprint() < pieces_[other].size.footprint() &&
      IsTable(pieces_[other]) && !problem_.IsAnchored(piece) &&
      (asked.label == Label::kFaces || asked.label == Label::kNextTo || IsSeatLabel(asked.label) ||
       (is_seat && (asked.label == Label::kInFrontOf || asked.label == Label::kBehind)));
  if (is_subject && (is_drawn_up || (is_seat && IsSeatLabel(asked.label)))) {
    for (const Label label : {Label::kNextTo, Label::kFaces}) {
      if (problem_.Find(piece, label, other) == nullptr) problem_.AddLink({piece, label, other});
    }
    is_bound = true;
  }
  if (is_bound) families_.Attach(piece, other);
  return is_bound;
}

bool AnchorBinder::KeepsTypicalWall(int piece, bool is_seated) const {
  const Piece& self = pieces_[piece];
  if (!self.asked) return true;
  const auto pulls_away = [&](const Link& link) {
    if (!link.asked) return false;
    if (link.object < 0) {
      return link.object == kWall ? link.label == Label::kFarFrom
                                  : link.object == kFloor && link.label == Label::kInMiddleOf;
    }
    const int other = link.Other(piece);
    const Link* support = problem_.FindSupport(other);
    if (support != nullptr && support->object != kFloor && support->object != kWall &&
        !(support->object >= 0 && IsRug(problem_, support->object))) {
      return false;
    }
    if (link.object == piece) {
      return link.label == Label::kBehind && (support == nullptr || support->object != kWall);
    }
    if (link.label == Label::kInFrontOf) return support == nullptr || support->object != kWall;
    if (link.label == Label::kAround) return true;
    const bool is_bulky = (self.traits.has_front && self.size.height > kTall) ||
                          self.size.footprint() > pieces_[other].size.footprint();
    return IsBeside(link.label) && link.label != Label::kNear && !is_bulky &&
           !problem_.WantsWall(other);
  };
  return !is_seated && problem_.FindLink(piece, pulls_away) == nullptr;
}

}  // namespace diorama::placer
