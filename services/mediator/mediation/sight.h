// What the player can observe. In sight are the player, their location, what is there, what any of
// that holds, bears or contains (unless it is closed), and the doors of the location. A fact is
// observed, true or false, if it mentions something in sight. What is in a mind is not, and nor is
// an open fact that nothing changes and that says nothing of where things are, such as who is
// guilty.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/mediator/mediation/story.h"
#include "services/mediator/planner/task.h"

namespace diorama::mediation {

using planner::FactId;
using planner::ObjectId;
using planner::State;

inline constexpr ObjectId kNobody = -1;

// What is in sight in one state.
struct View {
  bool Sees(ObjectId object) const { return object != kNobody && in_sight[object]; }
  bool Observes(FactId fact) const { return planner::Test(observed, fact); }

  // Whether the two states agree on every observed fact. If one of them is the state of this view,
  // the player cannot tell them apart, and this is the view of the other too.
  bool LooksTheSame(const State& a, const State& b) const;

  ObjectId location = kNobody;
  std::vector<bool> in_sight;
  // A bit for each fact of the task.
  std::vector<uint64_t> observed;
};

// A view in words, each list sorted.
struct Observation {
  std::string location;
  std::vector<std::string> things;
  std::vector<std::string> inventory;
  std::vector<std::string> facts;
};

// Of the predicates of open facts and those of `secrets`, the ones that nothing changes and that do
// not say where things are; and those that are derived from them.
std::vector<std::string> FindSecrets(const pddl::LiftedTask& lifted, const SightWords& words,
                                     std::vector<std::string> secrets);

class Sight {
 public:
  // A player whom the story can never put anywhere sees everything.
  Sight(const planner::Task& task, ObjectId player, const SightWords& words);

  View Look(const State& state) const;

  // Whether something can be at it, or it can be held or shut, or is a door.
  bool IsPlaceOrThing(ObjectId object) const;

  // `task` has the facts of the one that this was made from.
  Observation Describe(const planner::Task& task, const State& state) const;

 private:
  enum class Kind { kAt, kHeld, kOn, kInside, kDoor };
  // A fact by which seeing `host` shows `thing`.
  struct Link {
    Kind kind;
    ObjectId thing;
    ObjectId host;
    FactId fact;  // kAlways if it is static.
  };
  static constexpr FactId kAlways = -1;

  static bool IsTrue(FactId fact, const State& state) { return fact == kAlways || state.Has(fact); }
  void Index(const pddl::Atom& atom, FactId fact, const SightWords& words);
  bool IsClosed(ObjectId container, const State& state) const;
  bool Hides(const Link& link, const View& view, const State& state) const;
  std::vector<ObjectId> Whereabouts(const State& state, View& view) const;

  ObjectId player_;
  size_t fact_words_;
  absl::flat_hash_map<std::string, ObjectId> ids_;
  // Each by object.
  std::vector<std::vector<Link>> as_thing_;
  std::vector<std::vector<Link>> as_host_;
  std::vector<std::vector<FactId>> closing_;
  std::vector<std::vector<FactId>> mentions_;
  // A bit for each fact that is never observed.
  std::vector<uint64_t> secret_;
  bool sees_everything_ = false;
};

}  // namespace diorama::mediation
