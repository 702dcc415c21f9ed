#include <cstdlib>

#include "common/status.h"
#include "services/placer/binding/implications.h"
#include "services/placer/problem/settling.h"

namespace diorama::placer {
namespace {

constexpr Mm kResting = 20;  // How far a pinned piece may be from what holds it.

int StatedSupport(const Problem& problem, int piece) {
  if (problem.pieces[piece].grounded) return kFloor;
  const Link* link = problem.FindSupport(piece);
  return link != nullptr ? link->object : kNone;
}

absl::Status CheckForCycles(const Problem& problem) {
  // The piece whose climb first passed each one.
  std::vector<int> passed_by(problem.pieces.size(), kNone);
  for (int start = 0; start < std::ssize(problem.pieces); ++start) {
    int piece = start;
    for (; piece >= 0 && passed_by[piece] == kNone; piece = problem.pieces[piece].support) {
      passed_by[piece] = start;
    }
    if (piece < 0 || passed_by[piece] != start) continue;
    const Piece& first = problem.pieces[piece];
    return Invalid("relations: support cycle: \"", first.id, "\" is on top of \"",
                   problem.pieces[first.support].id,
                   "\", which rests on it; remove one on_top relation");
  }
  return absl::OkStatus();
}

int PinnedSupport(const Problem& problem, int piece) {
  const BuiltRoom& room = problem.rooms.smallest();
  const Body body(*problem.pieces[piece].pinned, problem.pieces[piece].size);
  if (body.box.low <= room.LevelAt(body.pose.at, body.box.low) + kResting) return kFloor;
  for (int other = 0; other < std::ssize(problem.pieces); ++other) {
    const Piece& host = problem.pieces[other];
    if (!host.pinned || host.pinned->y >= body.box.low) continue;
    for (const Surface& surface : host.surfaces) {
      if (std::abs(host.pinned->y + surface.y - body.box.low) <= kResting &&
          surface.rect.Contains(host.pinned->ToLocal(body.pose.at))) {
        return other;
      }
    }
  }
  if (Holds(body, Label::kOnTop, kWall, room)) return kWall;
  return body.box.high >= room.TopOver(body.box.rect) - kTouch ? kCeiling : kNone;
}

// The piece that decides where `piece` ends up: what it rests on or hangs over, or else itself.
int GroundOf(const Problem& problem, int piece) {
  constexpr int kDeepest = 16;
  for (int depth = 0; depth < kDeepest && !problem.pieces[piece].pinned; ++depth) {
    const int support = problem.pieces[piece].support;
    const Link* over = support == kWall || support == kCeiling ? problem.FindOver(piece) : nullptr;
    if (support < 0 && over == nullptr) break;
    piece = support >= 0 ? support : over->Other(piece);
  }
  return piece;
}

}  // namespace

absl::Status SettleSupports(Problem& problem) {
  for (int i = 0; i < std::ssize(problem.pieces); ++i) {
    problem.pieces[i].support = StatedSupport(problem, i);
  }
  if (absl::Status status = CheckForCycles(problem); !status.ok()) return status;

  for (int i = 0; i < std::ssize(problem.pieces); ++i) {
    Piece& piece = problem.pieces[i];
    if (piece.support != kNone || piece.traits.raised) continue;
    const Link* above = problem.Find(i, Label::kAbove);
    if (above == nullptr || problem.pieces[above->object].size.height <= kRugHeight) {
      piece.support = kFloor;
    } else {
      piece.support = problem.WantsWall(above->object) || problem.WantsWall(i) ? kWall : kCeiling;
    }
  }
  // To stand on a rug is to stand on the floor, with the rug laid underneath.
  for (int i = 0; Piece & piece : problem.pieces) {
    if (problem.WantsWall(i++)) piece.verge = 0;
    if (piece.support >= 0 && problem.pieces[piece.support].IsRug() &&
        piece.size.height > kRugHeight && !IsSetOnRug(piece, problem.pieces[piece.support])) {
      piece.support = kFloor;
    }
  }
  return absl::OkStatus();
}

absl::Status SettlePinnedSupports(Problem& problem) {
  for (int i = 0; i < std::ssize(problem.pieces); ++i) {
    Piece& piece = problem.pieces[i];
    if (!piece.pinned) continue;
    piece.support = PinnedSupport(problem, i);
    if (piece.support == kNone) {
      return Invalid("\"", piece.id,
                     "\" is pinned in mid-air; put it on the floor, a wall or the ceiling, or "
                     "pin what it rests on too");
    }
  }
  return absl::OkStatus();
}

void AddHints(Problem& problem) {
  const size_t stated = problem.links.size();
  for (size_t i = 0; i < stated; ++i) {
    Link hint = problem.links[i];
    if (hint.label < Label::kNextTo || hint.label == Label::kNoRelation ||
        hint.label > Label::kFaces)
      continue;
    if (hint.object == kFloor || hint.object == kCeiling) continue;
    const int subject = GroundOf(problem, hint.subject);
    const int object = hint.object < 0 ? hint.object : GroundOf(problem, hint.object);
    if (subject == object || (subject == hint.subject && object == hint.object)) continue;

    // A plate is in front of a chair, but its table is not: the chair has its own relation to that.
    const auto is_said = [&](int index) {
      const Link& link = problem.links[index];
      return link.Other(subject) == object && (link.subject != subject || link.label == hint.label);
    };
    if (std::ranges::any_of(problem.pieces[subject].links, is_said)) continue;
    hint.subject = subject;
    hint.object = object;
    hint.choices = kNone;
    hint.relation = kNone;
    hint.asked = false;
    problem.AddLink(hint);
  }
}

}  // namespace diorama::placer
