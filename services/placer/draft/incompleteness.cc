#include "common/layout_rank.h"
#include "services/placer/draft/draft.h"

namespace diorama::placer {
namespace {

// A seat that is pushed in is still before its desk, and its plate before it: its back counts.
bool HoldsWhenTucked(const Problem& problem, const Room& room, const std::vector<Placed>& placed,
                     const Link& link, int object) {
  constexpr Mm kBack = 40;
  const auto tucks = [&](int piece) { return problem.pieces[piece].traits.tucks; };
  if (link.asked || link.label != Label::kInFrontOf || tucks(link.subject) == tucks(object)) {
    return false;
  }
  const auto shown = [&](int piece) {
    const Body& body = placed[piece].body;
    if (!tucks(piece)) return body;
    return Body(body.pose.ToRoom(Pose{{0, (kBack - body.size.depth) / 2}, body.pose.y}),
                {body.size.width, body.size.height, kBack});
  };
  return link.HoldsBetween(shown(link.subject), shown(object), room);
}

}  // namespace

int64_t PenaltyOf(const Piece& piece) {
  // No amount of furniture makes up for a story that cannot be played.
  if (piece.is_prop) return 1000 * kDroppedRelation;
  // At the default importance, a metre cube counts for ten relations and a cup for about one.
  const double weight = 0.2 + 3.2 * piece.importance * piece.importance;
  const Mm mean_side = (piece.size.width + piece.size.height + piece.size.depth) / 3;
  // To leave out what was asked for is worse than to put it in the wrong place.
  return std::max<int64_t>(static_cast<int64_t>(10 * weight * mean_side), 1) +
         (piece.asked ? kDroppedRelation * 3 * kAskedWeight : 0);
}

int64_t PenaltyOf(const Link& link) { return kDroppedRelation * (link.asked ? kAskedWeight : 1); }

int KeptWith(const Problem& problem, const Room& room, const std::vector<Placed>& placed,
             const Link& link) {
  const Placed& subject = placed[link.subject];
  if (!subject) return kNone;
  if (link.label == Label::kOnTop &&
      (subject.support == link.object || (link.choices != kNone && subject.support >= 0))) {
    return subject.support;
  }
  // What is in a bowl on the table is on the table.
  for (int below = subject.support; link.asked && link.label == Label::kOnTop && below >= 0;
       below = placed[below].support) {
    if (below == link.object) return below;
  }
  if (link.object < 0) return link.HoldsIn(subject.body, room) ? link.object : kNone;
  const auto holds_with = [&](int object) {
    return object != link.subject && placed[object] &&
           (link.HoldsBetween(subject.body, placed[object].body, room) ||
            HoldsWhenTucked(problem, room, placed, link, object));
  };
  if (holds_with(link.object)) return link.object;
  if (link.choices == kNone) return kNone;
  const std::vector<int>& choices = problem.choices[link.choices];
  const auto found = std::ranges::find_if(choices, holds_with);
  return found == choices.end() ? kNone : *found;
}

int64_t Incompleteness(const Draft& draft) {
  const Problem& problem = draft.problem();
  int64_t total = 0;
  for (int piece = 0; piece < std::ssize(problem.pieces); ++piece) {
    if (!draft[piece]) total += PenaltyOf(problem.pieces[piece]);
  }
  for (const Link& link : problem.links) {
    if (!link.is_hint() && KeptWith(problem, draft.room(), draft.placed(), link) == kNone) {
      total += PenaltyOf(link);
    }
  }
  return total;
}

}  // namespace diorama::placer
