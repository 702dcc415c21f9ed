// A story's words: its staging, made ready to be told from. Immutable, and shared by its sessions.
#pragma once

#include <memory>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "diorama/v1/staging.pb.h"
#include "services/mediator/mediation/story.h"
#include "services/mediator/telling/facts.h"

namespace diorama::telling {

using Texts = google::protobuf::RepeatedPtrField<std::string>;

class Script {
 public:
  // `staging` has the defaults in it. INVALID_ARGUMENT names a formula that cannot be read.
  static absl::StatusOr<std::shared_ptr<const Script>> Open(v1::Staging staging,
                                                            const mediation::Story& story);

  const v1::Staging& staging() const { return staging_; }
  const std::string& player() const { return player_; }

  // The staging's, or else one that is made from the object's name.
  const v1::Noun& NounOf(const std::string& object) const;
  bool IsCharacter(const std::string& object) const { return characters_.contains(object); }

  // "the brass key", "Martha", "you"; and "a brass key", "some matches".
  std::string The(const std::string& object) const;
  std::string A(const std::string& object) const;

  // `text` with each bound variable written as staging.proto says.
  std::string Fill(const std::string& text, const Binding& binding) const;

  // `formula` is one of the staging's. ?player is bound.
  std::optional<Binding> Match(const std::string& formula, const Facts& facts,
                               Binding binding = {}) const;

  // The first that holds, filled in; empty if none does.
  std::string FirstOf(const google::protobuf::RepeatedPtrField<v1::Wording>& wordings,
                      const Facts& facts, const Binding& binding) const;

  // The rules that fit an action, the best first.
  const std::vector<const v1::ActionRule*>& RulesOf(const std::string& action) const;
  // Null if there is none.
  const v1::FactRule* RuleOf(const pddl::Atom& fact) const;

  // The predicates of facts that the player is not shown, that never change and that some action's
  // precondition asks about: who is the murderer.
  const Names& telltales() const { return telltales_; }
  // Whether a formula asks about `predicate`. Refusals are left out.
  bool DependsOn(const std::string& predicate) const { return asked_.contains(predicate); }

 private:
  absl::Status ReadFormulas(const google::protobuf::Message& message, const std::string& path);
  void NameObjects(const pddl::LiftedTask& task);

  v1::Staging staging_;
  std::string player_;
  Names telltales_;
  absl::flat_hash_set<std::string> asked_;
  absl::flat_hash_map<std::string, v1::Noun> nouns_;
  absl::flat_hash_map<std::string, bool> characters_;
  absl::flat_hash_map<std::string, pddl::Formula> formulas_;
  absl::flat_hash_map<std::string, std::vector<const v1::ActionRule*>> actions_;
  absl::flat_hash_map<std::string, std::vector<const v1::FactRule*>> facts_;
};

// ?1, ?2, … for the arguments.
Binding Numbered(const Names& arguments);

// Whether a rule's `arguments` fit.
bool FitArguments(const Texts& wanted, const Names& arguments);

// "a", "a and b", "a, b and c".
std::string Listed(const Names& items, const char* last = " and ");

// Adds `more` after a space, or `gap`, unless either is empty.
void Append(std::string& text, const std::string& more, const char* gap = " ");

// The words of a name or a typed line, in lower case and without punctuation.
Names WordsIn(const std::string& text);

}  // namespace diorama::telling
