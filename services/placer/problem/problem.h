#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/space/built_room.h"
#include "services/placer/problem/room_ladder.h"
#include "services/placer/space/relation.h"

namespace diorama::placer {

inline constexpr int kMaxPieces = 20'000;

// As in knowledge.proto.
struct Traits {
  enum class Area {
    kStage,
    kTiers,
    kGallery,
    kPoolside,
    kPool,
    kPit,
    kRecess,
    kEntrance,
    kFarEnd,
    kEnds,
    kSides,
    kCentre,
  };

  bool has_front = false;
  bool joins = false;
  bool corner = false;
  bool loose = false;
  bool fitted = false;
  bool raised = false;
  bool varied = false;
  bool staffed = false;
  bool tucks = false;
  bool fixed = false;
  std::optional<Mm> clearance;
  std::optional<Mm> elevation;
  std::optional<Mm> spacing;
  std::vector<Area> zones;
};

struct Surface {
  Rect rect;  // In its piece's frame.
  Mm y = 0;
  Mm headroom = 0;  // 0 when open above.

  // Whether a thing of this size fits, either way round.
  bool Takes(const Size& size) const {
    const Mm width = rect.width();
    const Mm depth = rect.depth();
    return (headroom == 0 || size.height < headroom) &&
           std::min(size.width, size.depth) <= std::min(width, depth) &&
           std::max(size.width, size.depth) <= std::max(width, depth);
  }
};

// One object to place.
struct Piece {
  std::string id;
  std::string category;
  Size size;
  Traits traits;
  std::vector<Surface> surfaces;  // The main one first.
  bool is_box = false;            // Its only surface is its whole top, which things may overhang.
  double importance = 0.5;
  std::optional<Pose> pinned;

  // A story's prop must be there, in sight and in reach.
  bool is_prop = false;
  bool portable = false;
  bool has_holder = false;  // The story says what it is on.
  Mm verge = 0;  // On the floor, it keeps this far from the walls or the border, to be seen.
  bool grounded = false;  // Nothing had room for it, so it goes on the floor.

  // Someone asked for it, or for where it is. It goes first, and what is typical gives way.
  bool asked = false;
  bool covers_window = false;  // It is asked to stand before one, however tall it is.

  // Where it came from: the caller's own object, or else an instance of a kind, with this model.
  bool given = false;
  int kind = kNone;
  int model = 0;
  int owner = kNone;   // What it was counted for: a piece, kDoor or kWindow.
  int ordinal = 0;     // Its number among those counted with it.
  bool grows = false;  // Their number grows with the floor.

  // What follows from its links.
  int support = kFloor;    // kFloor, kWall, kCeiling, a piece, or kNone if nothing can hold it.
  std::vector<int> links;  // Those that it is the subject or the object of.

  bool IsRug() const { return support == kFloor && size.height <= kRugHeight && !is_prop; }
  // What can be carried off holds up only what the story puts on it.
  bool MayHold(const Piece& load) const { return !portable || load.has_holder; }
};

// A relation between pieces.
struct Link {
  int subject = 0;
  Label label = Label::kNoRelation;
  int object = kNone;  // A piece or a part of the room.
  // If set, an index into Problem::choices: any of those pieces will do in place of `object`.
  int choices = kNone;
  float confidence = 1;
  std::optional<Mm> gap;
  // The index of the request's relation that it stands for. kNone for a hint, which nobody asked
  // for and is not scored: a sofa that faces a television is placed facing its stand.
  int relation = kNone;
  std::optional<Side> wall;  // With the object kWall, which one.
  bool asked = false;        // Someone asked for it, or it is a hint that follows from that.

  bool is_hint() const { return relation == kNone; }
  // Whether it is asked for, and says more than what its subject rests on or backs onto.
  bool Directs() const {
    if (!asked || label == Label::kNoRelation) return false;
    if (object == kWall) return wall.has_value() || label > Label::kBehind;
    return object <= kDoor ||
           (label != Label::kOnTop && label != Label::kInside && label != Label::kStackedOn);
  }
  // Whether it is asked for, and ties its subject to one spot or wall of the room.
  bool Anchors() const {
    return Directs() && object < 0 && label != Label::kFarFrom && label != Label::kFaces;
  }
  bool HoldsBetween(const Body& from, const Body& to, const Room& room) const {
    return asked ? HoldsAsAsked(from, label, to, room) : Holds(from, label, to, room);
  }
  // For an object that is a part of the room.
  bool HoldsIn(const Body& from, const Room& room) const {
    return asked ? HoldsAsAsked(from, label, object, wall, room) : Holds(from, label, object, room);
  }
  int Other(int piece) const { return piece == subject ? object : subject; }
};

// What every restart works on. It does not change while they run.
struct Problem {
  std::vector<Piece> pieces;
  std::vector<Link> links;
  std::vector<std::vector<int>> choices;
  RoomLadder rooms;  // There are several when the caller left the room open.
  uint32_t seed = 0;

  void AddLink(const Link& link) {
    pieces[link.subject].links.push_back(static_cast<int>(links.size()));
    if (link.object >= 0) pieces[link.object].links.push_back(static_cast<int>(links.size()));
    links.push_back(link);
  }

  // Whether anything is the caller's own, or was asked for.
  bool HasStated() const {
    return std::ranges::any_of(pieces, [](const Piece& it) { return it.given || it.asked; });
  }

  // The first link from `subject` with this label, to `object` or by default to any piece.
  const Link* Find(int subject, Label label, std::optional<int> object = std::nullopt) const {
    for (const int index : pieces[subject].links) {
      const Link& link = links[index];
      if (link.subject == subject && link.label == label &&
          (object ? link.object == *object : link.object >= 0)) {
        return &link;
      }
    }
    return nullptr;
  }

  // The link that says what `piece` rests on or is fixed to.
  const Link* FindSupport(int piece) const {
    return FindLink(piece, [&](const Link& link) {
      return link.subject == piece && link.label == Label::kOnTop && link.object >= kCeiling;
    });
  }

  // The first of the piece's links, from it or to it, that passes `test`.
  template <typename Test>
  const Link* FindLink(int piece, Test test) const {
    for (const int index : pieces[piece].links) {
      if (test(links[index])) return &links[index];
    }
    return nullptr;
  }

  // Whether its place is asked for, other than as the host of what is on or over it.
  bool IsDirected(int piece) const {
    return pieces[piece].asked &&
           FindLink(piece, [&](const Link& link) {
             const int other = link.Other(piece);
             const Link* own = other >= 0 ? FindSupport(other) : nullptr;
             const Link* beneath = other >= 0 ? FindBeneath(other) : nullptr;
             return link.Directs() && (own == nullptr || own->object != piece) &&
                    (other < 0 || FindOver(other) != &link || FindOver(piece) == &link) &&
                    (beneath != &link || !pieces[other].IsRug());
           }) != nullptr;
  }
  bool IsAnchored(int piece) const {
    return pieces[piece].asked &&
           FindLink(piece, [](const Link& link) { return link.Anchors(); }) != nullptr;
  }

  // The link that puts `piece` over another, or beneath another, whichever way it is stated.
  const Link* FindOver(int piece) const {
    return FindStacking(piece, Label::kAbove, Label::kUnder);
  }
  const Link* FindBeneath(int piece) const {
    const Link* link = FindStacking(piece, Label::kUnder, Label::kAbove);
    return link != nullptr ? link : FindStacking(piece, Label::kUnder, Label::kOnTop);
  }

  // Whether its back belongs against a wall. With a wall, most labels mean just that.
  bool WantsWall(int piece) const {
    return std::ranges::any_of(pieces[piece].links, [&](int index) {
      return links[index].object == kWall && links[index].label <= Label::kBehind;
    });
  }

 private:
  const Link* FindStacking(int piece, Label from_it, Label to_it) const {
    for (const int index : pieces[piece].links) {
      const Link& link = links[index];
      if (link.object >= 0 && link.label == (link.subject == piece ? from_it : to_it)) return &link;
    }
    return nullptr;
  }
};

}  // namespace diorama::placer
