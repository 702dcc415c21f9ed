// Motives in words, made from the names of a task: "Martha takes the key, to open the chest,
// because she wants the letter".
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "services/mediator/planner/motives/definition.h"

namespace diorama::planner {

struct Reason {
  // As PDDL.
  struct Motive {
    std::string character;
    std::string intention;
    std::vector<std::string> toward;
  };

  std::string text;
  std::vector<Motive> motives;
};

class ReasonWriter {
 public:
  using Naming = std::function<std::string(const std::string& object)>;

  // `task` must outlast it. `player` may be kNoPlayer. With no `naming`, names are told from the
  // task.
  ReasonWriter(const Task& task, ObjectId player, Naming naming = {});

  // "takes the key", or if not `finite`, "take the key".
  std::string Predicate(ActionId step, ObjectId subject, bool finite) const;
  // The same for a step that need not be ground. `ground` may be empty, for plainer words.
  std::string Predicate(const pddl::Step& written, const Action& ground, ObjectId subject,
                        bool finite) const;

  // `motives` are those of the step's agents, as CheckMotives() gives them.
  Reason Write(ActionId step, const std::vector<Motive>& motives) const;

 private:
  // "Martha", "the brass key".
  std::string NameOf(const std::string& object) const;
  // Whether `word` is part of the name of `object`, or one of its types.
  bool IsCalled(const std::string& object, const std::string& word) const;

  // "to open the chest, because she wants the letter".
  std::string Purpose(const Motive& motive) const;
  // What `wanter` wants: "the letter", "Bob to be alive".
  std::string Wish(const pddl::Formula& goal, const std::string& wanter, bool negated) const;
  std::string Wish(const pddl::Atom& fact, const std::string& wanter, bool negated) const;
  std::string Wish(const Want& want) const;

  const Task& task_;
  ObjectId player_;
  Naming naming_;
  // By object. What is no character has no pronoun.
  std::vector<std::vector<std::string>> types_;
  std::vector<std::string> pronouns_;
};

}  // namespace diorama::planner
