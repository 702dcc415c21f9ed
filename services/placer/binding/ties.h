#pragma once

#include <map>
#include <vector>

#include "services/placer/binding/families.h"
#include "services/placer/problem/request.h"

namespace diorama::placer {

// Against a confidence: what counts against a host for each like thing that it has.
inline constexpr double kRepeatCost = 0.2;
// Of one kind, for one piece: bounds the cost of a large room.
inline constexpr int kHostsWeighed = 16;

// All that is said of one kind and one object: "next to and facing a table".
struct Tie {
  Party object;
  std::vector<int> relations;
  float confidence = 0;
  unsigned labels = 0;

  bool Has(Label label) const { return (labels >> static_cast<int>(label)) & 1; }
  bool IsStacking() const { return Has(Label::kAbove) || Has(Label::kUnder); }
  bool IsInLine() const { return Has(Label::kInFrontOf) || Has(Label::kBehind); }
  bool IsNear() const { return Has(Label::kNextTo) || IsInLine() || IsStacking(); }
  bool IsSeat() const { return IsNear() && Has(Label::kFaces); }
  bool IsOpening() const { return !object.is_kind && object.index <= kDoor; }
};

// Whether each instance takes the relation or leaves it. The rest are bound as they are stated.
inline bool IsTie(const Relation& relation) {
  return relation.subject.is_kind && relation.label <= Label::kFaces && !relation.wall;
}

// A tie, and the piece or part of the room that takes its object's place.
struct Choice {
  const Tie* tie = nullptr;
  int target = kNone;
  double merit = -1e9;
};

// The relations between kinds, and the making of links between pieces from them.
class Ties {
 public:
  Ties(const Request& request, Problem& problem);

  // The most confident first.
  const std::vector<Tie>& OfKind(int kind) const { return ties_[kind]; }
  const std::vector<Tie>& Of(int piece) const { return OfKind(problem_.pieces[piece].kind); }

  // The index in the request of the tie's relation with this label, which it must have.
  int RelationOf(const Tie& tie, Label label) const;

  // A kind's instances in turn.
  int NextOf(int kind);

  // What Link::choices takes for "any instance of these"; kNone if that is no choice.
  int ChoicesOf(const std::vector<int>& kinds);

  // Links `subject` to `object` for one of the request's relations.
  void Bind(int subject, int relation, int object, int choices = kNone);

  // The same for each relation of the choice's tie but its support.
  void BindAll(int piece, const Choice& choice, int choices = kNone);

  Families& families() { return families_; }

 private:
  void AddToTie(int index);

  const Request& request_;
  Problem& problem_;
  Families families_;
  std::vector<std::vector<Tie>> ties_;
  std::vector<size_t> cursor_;
  std::map<std::vector<int>, int> choices_;
};

}  // namespace diorama::placer
