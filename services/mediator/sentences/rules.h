// Actions, and the rules about them.
#pragma once

#include <optional>
#include <vector>

#include "services/mediator/sentences/nouns.h"

namespace diorama::sentences {

struct Rule {
  enum class Type {
    kAction,   // "To light the lamp:", "Martha can ring the bell when …"
    kInstead,  // "Instead of taking the idol:"
    kCheck,    // "Check taking the idol:"
    kAfter,    // "After taking the idol:"
    kOnly,     // "The player can take the idol only when …"
    kNever,    // "The player cannot take the idol while …"
    kWhen,     // "When the player takes the idol", or any condition
    kTyped,    // "Understand "rub [something]" as polishing"
  };

  Type type = Type::kAction;
  Words source;
  // Empty for the player, or if `phrase` starts with its subject.
  Words who;
  Words phrase;
  Words when;
  bool unless = false;  // `when` is negated.
  bool again = false;   // "Whenever"
  // The story keeps them, since what is read from them points into them.
  std::vector<Sentence>* clauses = nullptr;
};

// Nothing if the sentence is no rule. It needs no knowledge of the story's things.
std::optional<Rule> AsRule(const Sentence& sentence, Story& story);

// Lets conditions speak of the actions that `rules` will add, as in "the player rings the bell".
void NoteVerbs(const std::vector<Rule>& rules, Story& story);

// Adds the actions, and then applies the other rules to them.
void ReadRules(const std::vector<Rule>& rules, bool library, Story& story);

// Makes each action that a condition speaks of leave its flag. It comes after all conditions.
void RecordEvents(Story& story);

}  // namespace diorama::sentences
