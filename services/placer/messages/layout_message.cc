#include "services/placer/draft/draft.h"
#include "services/placer/messages/fields.h"
#include "services/placer/messages/messages.h"

namespace diorama::placer {
namespace {

std::string NameOf(const Problem& problem, int object) {
  return object >= 0 ? problem.pieces[object].id : std::string(NameOfRoomPart(object));
}

// Sizes and pinned poses are passed back as they came, not as they were rounded.
void WritePlacement(const v1::PlaceRequest& request, const Problem& problem, int index,
                    const Placed& placed, v1::Placement& placement) {
  const Piece& piece = problem.pieces[index];
  placement.set_id(piece.id);
  placement.set_category(piece.category);
  placement.set_support(NameOf(problem, placed.support));
  if (piece.owner != kNone) placement.set_owner(NameOf(problem, piece.owner));
  placement.set_has_front(piece.traits.has_front);
  WritePose(placed.body.pose, placement);

  v1::Size& size = *placement.mutable_size();
  if (index < request.objects_size()) {
    const v1::Object& object = request.objects(index);
    size = object.size();
    placement.set_model(object.model());
    if (object.has_attributes()) *placement.mutable_attributes() = object.attributes();
    if (object.has_prop()) *placement.mutable_prop() = object.prop();
    if (piece.pinned) {
      *placement.mutable_position() = object.pinned().position();
      placement.set_yaw(object.pinned().yaw());
    }
  } else if (const v1::Kind& kind = request.kinds(piece.kind); kind.models().empty()) {
    size = kind.thing().size();
  } else {
    size = kind.models(piece.model).size();
    placement.set_model(kind.models(piece.model).hash());
  }
  if (index >= request.objects_size() && request.kinds(piece.kind).thing().has_attributes()) {
    *placement.mutable_attributes() = request.kinds(piece.kind).thing().attributes();
  }
  if (placed.body.size != piece.size) WriteSize(placed.body.size, size);
}

std::string WhyUnplaced(const Problem& problem, const Solution& solution, const Piece& piece) {
  if (piece.support == kNone) return "the room has nothing for it to stand on";
  for (const int needed : {piece.support, piece.owner}) {
    if (needed >= 0 && !solution.placed[needed]) {
      return absl::StrCat("it goes with ", problem.pieces[needed].id, ", which was left out");
    }
  }
  if (piece.support >= 0) return "no room on " + problem.pieces[piece.support].id;
  return "no room on the " + NameOf(problem, piece.support);
}

}  // namespace

v1::Layout WriteLayout(const v1::PlaceRequest& request, const Problem& problem,
                       const Solution& solution) {
  const Room& room = *solution.room;
  v1::Layout layout;
  WriteRoom(room.plan(), *layout.mutable_room());
  layout.set_incompleteness(static_cast<double>(solution.score.incompleteness) / kDroppedRelation);
  layout.set_cost(static_cast<double>(solution.score.cost) / 1000);
  layout.set_restart(solution.score.restart);

  for (int i = 0; i < std::ssize(problem.pieces); ++i) {
    if (solution.placed[i]) {
      WritePlacement(request, problem, i, solution.placed[i], *layout.add_placements());
      continue;
    }
    v1::Unplaced& unplaced = *layout.add_unplaced();
    unplaced.set_id(problem.pieces[i].id);
    unplaced.set_category(problem.pieces[i].category);
    if (problem.pieces[i].owner != kNone) {
      unplaced.set_owner(NameOf(problem, problem.pieces[i].owner));
    }
    if (problem.pieces[i].is_prop) *unplaced.mutable_prop() = request.objects(i).prop();
    unplaced.set_reason(WhyUnplaced(problem, solution, problem.pieces[i]));
  }

  for (const Link& link : problem.links) {
    if (link.is_hint()) continue;
    const int kept_with = KeptWith(problem, room, solution.placed, link);
    v1::Relation& relation = kept_with == kNone ? *layout.add_dropped() : *layout.add_kept();
    relation = request.relations(link.relation);
    relation.set_subject(NameOf(problem, link.subject));
    relation.set_label(std::string(NameOf(link.label)));
    relation.set_object(NameOf(problem, kept_with == kNone ? link.object : kept_with));
  }
  return layout;
}

}  // namespace diorama::placer
