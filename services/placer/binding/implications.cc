#include "services/placer/binding/implications.h"

namespace diorama::placer {
namespace {

constexpr size_t kAudience = 4;
constexpr int kAHost = 0;         // As a typical support: some other thing.
constexpr int kDeepest = 64;      // Of a chain that is followed. A caller's may be a cycle.
constexpr Mm kDeepestHung = 400;  // Deeper things are hung from the ceiling, or low on a wall.
constexpr Mm kFloating = 150;     // Under furniture that is fixed to a wall.
constexpr Mm kThin = 60;          // Of a mat or a tray, which lies under other things.
constexpr Mm kScreenWidth = 500;  // What is wider is turned only by turning its host.

class Implier {
 public:
  Implier(Ties& ties, HostBinder& hosts, Problem& problem)
      : ties_(ties), hosts_(hosts), problem_(problem), pieces_(problem.pieces) {
    RelaxAudiences();
    std::ranges::copy_if(problem.links, std::back_inserter(asked_), &Link::asked);
  }

  void Imply() {
    for (const Link& link : asked_) ImplySupport(link);
    for (const Link& link : asked_) ImplyStacking(link);
    ShareHosts();
    for (const Link& link : asked_) {
      if (!link.Directs()) continue;
      for (const int piece : {link.object, link.subject}) {
        if (piece >= 0 && SupportOf(piece) == kNone) ChooseSupport(piece, link);
      }
      if (link.object >= 0) Share(link);
    }
    for (int piece = 0; piece < std::ssize(pieces_); ++piece) {
      if (!pieces_[piece].asked || pieces_[piece].pinned) continue;
      if (SupportOf(piece) == kNone && pieces_[piece].traits.raised && !HasHostKind(piece)) {
        RestOnAnything(piece);
      }
      LowerFurniture(piece);
    }
    const size_t said = problem_.links.size();
    for (size_t i = 0; i < said; ++i) PassDown(Link(problem_.links[i]));
    const size_t passed = problem_.links.size();
    for (size_t i = 0; i < passed; ++i) ImplyWall(Link(problem_.links[i]));
    for (const Link& link : asked_) {
      GatherOnRug(link);
      TurnFaceToFace(link);
      PutBetween(link);
    }
  }

 private:
  int SupportOf(int piece) const {
    const Link* link = problem_.FindSupport(piece);
    return link != nullptr ? link->object : kNone;
  }

  // kFloor, kWall, kCeiling or kAHost.
  int TypicalSupport(int piece) const {
    if (pieces_[piece].kind >= 0) {
      for (const Tie& tie : ties_.Of(piece)) {
        if (tie.Has(Label::kOnTop) && !tie.IsOpening()) {
          return tie.object.is_kind ? kAHost : std::min(tie.object.index, kAHost);
        }
      }
    }
    return pieces_[piece].traits.raised ? kAHost : kFloor;
  }

  bool HasHostKind(int piece) const {
    return pieces_[piece].kind >= 0 && std::ranges::any_of(ties_.Of(piece), [&](const Tie& tie) {
             const auto takes_it = [&](int host) { return Takes(host, piece); };
             return tie.Has(Label::kOnTop) &&
                    (!tie.object.is_kind ||
                     std::ranges::any_of(ties_.families().InstancesOf(tie.object.index), takes_it));
           });
  }

  bool Takes(int host, int piece) const {
    return std::ranges::any_of(pieces_[host].surfaces,
                               [&](const Surface& it) { return it.Takes(pieces_[piece].size); });
  }

  bool IsCarriedBy(int piece, int host) const {
    for (int depth = 0; piece >= 0 && piece != host && depth < kDeepest; ++depth) {
      piece = SupportOf(piece);
    }
    return piece == host;
  }

  void Hint(int subject, Label label, int object, std::optional<Side> wall = std::nullopt) {
    const Link* said = problem_.Find(subject, label, object);
    if (subject == object || (said != nullptr && said->asked && said->wall == wall)) return;
    problem_.AddLink(
        {.subject = subject, .label = label, .object = object, .wall = wall, .asked = true});
    pieces_[subject].asked = true;
    if (object >= 0) pieces_[object].asked = true;
  }

  // Makes `host` the support, ahead of any other that is stated.
  void Rest(int piece, int host) {
    if (pieces_[piece].pinned || (host >= 0 && IsCarriedBy(host, piece))) return;
    Hint(piece, Label::kOnTop, host);
    std::vector<int>& links = pieces_[piece].links;
    const auto link =
        std::ranges::find(links, problem_.Find(piece, Label::kOnTop, host) - problem_.links.data());
    std::rotate(links.begin(), link, link + 1);
  }

  // Puts `piece` on `host`, and that where the piece was said to be: the bowl of the apples on the
  // table is on the table.
  void Interpose(int piece, int host) {
    const int stated = SupportOf(piece);
    if (stated >= 0 && stated != host && SupportOf(host) == kNone &&
        TypicalSupport(host) == kAHost) {
      Rest(host, stated);
    }
    Rest(piece, host);
  }

  void ImplySupport(const Link& link) {
    const int piece = link.subject;
    const int stated = SupportOf(piece);
    if (link.object < 0) {
      const bool hangs = link.object <= kDoor && link.label == Label::kAbove;
      const bool is_overhead = link.object == kCeiling && link.label >= Label::kInMiddleOf;
      if (stated == kNone && (hangs || is_overhead)) Rest(piece, hangs ? kWall : kCeiling);
      if (stated == kNone && link.object == kFloor && link.label == Label::kInMiddleOf &&
          TypicalSupport(piece) == kWall) {
        Rest(piece, kFloor);
      }
    } else if (link.label == Label::kInside) {
      Interpose(piece, link.object);
    } else if (link.label == Label::kStackedOn) {
      int top = link.object;
      for (int depth = 0; depth < kDeepest; ++depth) {
        const Link* next = problem_.FindLink(top, [&](const Link& it) {
          return it.subject != piece && it.subject != top && SupportOf(it.subject) == top &&
                 it.is_hint() && problem_.Find(it.subject, Label::kStackedOn) != nullptr;
        });
        if (next == nullptr) break;
        top = next->subject;
      }
      Interpose(piece, top);
    } else if (link.label == Label::kOnTop) {
      if (stated >= 0 && stated != link.object && IsCarriedBy(link.object, stated)) {
        Rest(piece, link.object);
      }
    } else if (link.label >= Label::kInMiddleOf && stated == kNone &&
               problem_.FindOver(piece) == nullptr && problem_.FindBeneath(piece) == nullptr) {
      Rest(piece, link.object);
    }
  }

  void ImplyStacking(const Link& link) {
    if (link.object < 0 || (link.label != Label::kAbove && link.label != Label::kUnder)) return;
    const int upper = link.label == Label::kAbove ? link.subject : link.object;
    const int lower = link.Other(upper);
    if (IsRug(problem_, lower) || pieces_[upper].kind < 0) return;
    const int stated = SupportOf(upper);
    const int typical = stated != kNone ? std::min(stated, kAHost) : TypicalSupport(upper);
    if (typical == kWall || typical == kCeiling) return;
    if (link.label == Label::kAbove) {
      if (stated != kNone) return;
      Rest(upper, pieces_[upper].size.depth <= kDeepestHung ? kWall : kCeiling);
    } else if (typical == kAHost && (stated == kNone || pieces_[lower].size.height <= kThin)) {
      Interpose(upper, lower);
    } else if (SupportOf(lower) == kNone || SupportOf(lower) == kFloor) {
      // Furniture is solid down to its lowest board, so what has none gets as close as it can.
      const auto shelters = [&](const Surface& it) {
        return it.headroom > 0 && it.Takes(pieces_[lower].size);
      };
      const bool has_board = std::ranges::any_of(pieces_[upper].surfaces, shelters);
      Rest(lower, has_board ? upper : kFloor);
      if (!has_board) Hint(lower, Label::kNextTo, GroundOf(upper));
    }
  }

  // Small things that are side by side are on one host.
  bool Share(const Link& link) {
    if (link.object < 0 || !IsBeside(link.label)) return false;
    for (const int piece : {link.subject, link.object}) {
      const int host = SupportOf(link.Other(piece));
      // A small speaker that is left of a shelf is on the wall with it.
      const Size& size = pieces_[piece].size;
      if (host == kWall && piece == link.subject && SupportOf(piece) == kNone &&
          pieces_[piece].kind >= 0 &&
          (link.label == Label::kLeftOf || link.label == Label::kRightOf) &&
          TypicalSupport(piece) == kFloor && TypicalSupport(link.object) == kWall &&
          size.height <= kDeepestHung && size.depth <= kDeepestHung / 2) {
        Rest(piece, kWall);
        return SupportOf(piece) == kWall;
      }
      if (host < 0 || host == piece || SupportOf(piece) != kNone ||
          TypicalSupport(piece) != kAHost) {
        continue;
      }
      Rest(piece, host);
      return SupportOf(piece) == host;
    }
    return false;
  }

  void ShareHosts() {
    for (int round = 0; round < kDeepest; ++round) {
      if (std::ranges::count_if(asked_, [&](const Link& link) { return Share(link); }) == 0) return;
    }
  }

  // For a piece whose place is asked for, and not what it rests on.
  void ChooseSupport(int piece, const Link& link) {
    if (pieces_[piece].kind < 0 || pieces_[piece].pinned) return;
    const int other = link.Other(piece);
    const int typical = TypicalSupport(piece);
    if (typical == kFloor) return;
    if (typical == kAHost && other >= 0 && IsBeside(link.label)) {
      if (Share(link)) return;
      if (SupportOf(other) < 0 && TypicalSupport(other) != kAHost) {
        return Rest(piece, HostBeside(piece, other));
      }
      if (SupportOf(other) == kFloor) return Rest(piece, kFloor);
    }
    if (typical == kAHost && !HasHostKind(piece)) return RestOnAnything(piece);
    hosts_.BindSupport(piece);
  }

  // One of its usual hosts that is by `furniture` anyway, or is small enough to be moved there.
  int HostBeside(int piece, int furniture) {
    constexpr int64_t kSideTable = 400'000;  // mm²
    int best = kFloor;
    for (const Tie& tie : ties_.Of(piece)) {
      if (!tie.Has(Label::kOnTop) || !tie.object.is_kind) continue;
      for (const int host : ties_.families().InstancesOf(tie.object.index)) {
        if (host == furniture || !Takes(host, piece)) continue;
        const auto joins = [&](const Link& it) {
          return it.Other(host) == furniture && IsBeside(it.label);
        };
        const auto stands_by = [&](const Tie& it) {
          return it.IsNear() && it.object.is_kind && it.object.index == pieces_[furniture].kind;
        };
        if (problem_.FindLink(host, joins) != nullptr) return host;
        if (problem_.IsDirected(host)) continue;
        if (std::ranges::any_of(ties_.Of(host), stands_by)) return host;
        if (best == kFloor && pieces_[host].size.footprint() < kSideTable) best = host;
      }
    }
    return best;
  }

  // For a small thing in a room with none of its usual hosts: the emptiest top of about a table's
  // height, or else the floor.
  void RestOnAnything(int piece) {
    int best = kFloor;
    int64_t most = 0;
    for (int host = 0; host < std::ssize(pieces_); ++host) {
      if (!Takes(host, piece) || TypicalSupport(host) != kFloor) continue;
      const Surface& top = pieces_[host].surfaces.front();
      const int64_t room = top.rect.area() * (pieces_[host].asked ? 2 : 1) *
                           (top.y + 100 > pieces_[host].size.height ? 8 : 1) /
                           (1 + std::ssize(pieces_[host].links));
      if (top.y > 300 && top.y < 1300 && room > most) {
        best = host;
        most = room;
      }
    }
    Rest(piece, best);
  }

  // A toilet or a desk that is fixed to the wall is not hung at eye level.
  void LowerFurniture(int piece) {
    Piece& self = pieces_[piece];
    if (self.kind >= 0 && SupportOf(piece) == kWall && TypicalSupport(piece) == kFloor &&
        !self.traits.elevation && self.size.depth >= kDeepestHung - 20 &&
        problem_.FindOver(piece) == nullptr) {
      self.traits.elevation = kFloating;
    }
  }

  // What it rests on that rests on no other thing.
  int CarrierOf(int piece) const {
    for (int depth = 0; depth < kDeepest && SupportOf(piece) >= 0; ++depth)
      piece = SupportOf(piece);
    return piece;
  }

  // Many that face one thing sit in rows, and only the middle of a row looks straight at it.
  void RelaxAudiences() {
    const auto only_faces = [&](const Link& link) {
      return link.asked && link.label == Label::kFaces && link.object >= 0 &&
             problem_.FindLink(link.subject, [&](const Link& it) {
               return it.Other(link.subject) == link.object && IsBeside(it.label);
             }) == nullptr;
    };
    std::map<int, std::vector<Link*>> audiences;
    for (Link& link : problem_.links) {
      if (only_faces(link)) audiences[link.object].push_back(&link);
    }
    for (const auto& [focus, links] : audiences) {
      if (links.size() < kAudience || (IsTable(pieces_[focus]) && !pieces_[focus].traits.has_front))
        continue;
      for (Link* link : links) {
        link->asked = false;
        // Nor can the one that they face look at each.
        for (const int index : pieces_[link->subject].links) {
          Link& back = problem_.links[index];
          if (back.subject == focus && back.label == Label::kFaces) back.asked = false;
        }
      }
    }
  }

  // What decides where a piece is: what it rests on or hangs over, or else itself.
  int GroundOf(int piece) const {
    for (int depth = 0; depth < kDeepest && !pieces_[piece].pinned; ++depth) {
      const int support = SupportOf(piece);
      const Link* over =
          support == kWall || support == kCeiling ? problem_.FindOver(piece) : nullptr;
      const int below = over != nullptr ? over->Other(piece) : support;
      if (below < 0 || (IsRug(problem_, below) && over == nullptr)) break;
      piece = below;
    }
    return piece;
  }

  void PassDown(const Link& link) {
    if (!link.Directs() ||
        (link.object >= 0 && !IsBeside(link.label) && link.label != Label::kFaces &&
         link.label != Label::kAcrossFrom && link.label != Label::kFarFrom)) {
      return;
    }
    if (link.label == Label::kFaces && pieces_[link.subject].size.width < kScreenWidth &&
        SupportOf(link.subject) >= 0) {
      return;
    }
    const int subject = GroundOf(link.subject);
    const int object = link.object >= 0 ? GroundOf(link.object) : link.object;
    if (subject == link.subject && object == link.object) return;
    if (link.label == Label::kAbove) return Hint(subject, Label::kNear, object);
    // Beside a thing on a wall is the shelf that holds the other, and not the desk under the shelf.
    if (link.object >= 0 && IsBeside(link.label) && SupportOf(CarrierOf(link.subject)) == kWall &&
        SupportOf(CarrierOf(link.object)) == kWall) {
      Hint(CarrierOf(link.subject), link.label, CarrierOf(link.object));
      return Hint(subject, Label::kNear, object);
    }
    Hint(subject, link.label, object == kCeiling ? kFloor : object, link.wall);
  }

  void ImplyWall(const Link& link) {
    if (!link.asked) return;
    const auto back_onto_wall = [&](int piece) {
      const int support = SupportOf(piece);
      const bool stands =
          support == kNone || support == kFloor || (support >= 0 && IsRug(problem_, support));
      if (stands && !IsRug(problem_, piece) && !problem_.WantsWall(piece) &&
          problem_.Find(piece, Label::kInMiddleOf, kFloor) == nullptr &&
          problem_.Find(piece, Label::kFarFrom, kWall) == nullptr) {
        Hint(piece, Label::kNextTo, kWall);
      }
    };
    if (link.object < 0) {
      const bool is_before_window = link.object == kWindow && (link.label == Label::kUnder ||
                                                               link.label == Label::kInFrontOf);
      pieces_[link.subject].covers_window |= is_before_window && SupportOf(link.subject) != kWall;
      if (link.label == Label::kInCorner || (is_before_window && link.label == Label::kUnder) ||
          (link.object == kWall && link.label > Label::kFaces &&
           link.label != Label::kAcrossFrom)) {
        back_onto_wall(link.subject);
      }
      return;
    }
    if (!IsNear(link.label) && link.label != Label::kLeftOf && link.label != Label::kRightOf)
      return;
    for (const int hung : {link.subject, link.object}) {
      const bool is_stacked = link.label == Label::kAbove || link.label == Label::kUnder;
      const bool is_before_it = hung == link.object && link.label == Label::kInFrontOf;
      if (SupportOf(hung) == kWall && !is_before_it && (is_stacked || hung == link.subject)) {
        back_onto_wall(GroundOf(link.Other(hung)));
      }
    }
  }

  // One that looks at the other is enough, but it is better if both do.
  void TurnFaceToFace(const Link& link) {
    if (link.label != Label::kAcrossFrom || link.object < 0) return;
    for (const int end : {link.subject, link.object}) {
      const int piece = GroundOf(end);
      const int other = GroundOf(link.Other(end));
      if (piece != other && pieces_[piece].traits.has_front &&
          problem_.Find(piece, Label::kFaces) == nullptr) {
        problem_.AddLink({piece, Label::kFaces, other});
      }
    }
  }

  // What is next to both of two things that face each other is before both.
  void PutBetween(const Link& link) {
    if (link.object < 0 || (link.label != Label::kFaces && link.label != Label::kAcrossFrom))
      return;
    const auto is_next = [&](int piece, int other) {
      const Link* said = problem_.Find(piece, Label::kNextTo, other);
      return said != nullptr && said->asked &&
             problem_.Find(piece, Label::kFaces, other) == nullptr;
    };
    for (const Link& it : asked_) {
      if (it.object == link.subject && is_next(it.subject, link.subject) &&
          is_next(it.subject, link.object)) {
        Hint(it.subject, Label::kInFrontOf, link.subject);
        Hint(it.subject, Label::kInFrontOf, link.object);
      }
    }
  }

  // What stands on one rug stands together, and where the rug is asked to be.
  void GatherOnRug(const Link& link) {
    if (link.object < 0 || (link.label != Label::kOnTop && link.label != Label::kUnder)) return;
    const int rug = link.label == Label::kOnTop ? link.object : link.subject;
    if (!IsRug(problem_, rug)) return;
    const int piece = link.Other(rug);
    int largest = piece;
    for (const int index : pieces_[rug].links) {
      const Link& it = problem_.links[index];
      const int other = it.Other(rug);
      if (other >= 0 && it.asked && it.label <= Label::kUnder &&
          pieces_[other].size.footprint() > pieces_[largest].size.footprint()) {
        largest = other;
      }
    }
    if (problem_.IsDirected(piece) || IsSetOnRug(pieces_[piece], pieces_[rug])) return;
    if (piece != largest) return Hint(piece, Label::kNear, largest);
    if (problem_.Find(rug, Label::kInMiddleOf, kFloor) != nullptr && !pieces_[rug].traits.fitted) {
      Hint(piece, Label::kInMiddleOf, kFloor);
    }
  }

  Ties& ties_;
  HostBinder& hosts_;
  Problem& problem_;
  std::vector<Piece>& pieces_;
  std::vector<Link> asked_;
};

}  // namespace

void AddImplications(Ties& ties, HostBinder& hosts, Problem& problem) {
  Implier(ties, hosts, problem).Imply();
}

}  // namespace diorama::placer
