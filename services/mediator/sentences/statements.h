// The sentences that need the story's things to be known: descriptions, speech, secrets, wants,
// endings, and facts in an author's own words.
#pragma once

#include <optional>

#include "services/mediator/sentences/pattern.h"
#include "services/mediator/sentences/story.h"

namespace diorama::sentences {

struct Statement {
  const Sentence* sentence = nullptr;
  Parts parts;
  void (*read)(const Statement&, Story&) = nullptr;
  // What "it" means after it, if that changes.
  Words subject;
  // Roles and topics are read first, since other statements may name them.
  bool comes_first = false;
};

// Nothing if the sentence has none of the forms. It needs no knowledge of the story's things.
std::optional<Statement> AsStatement(const Sentence& sentence, Story& story);

// For a sentence that has no other form: "Martha trusts the player", "The murderer is Julian".
Statement AsFact(const Sentence& sentence);

// A quotation that follows a sentence about `subject`.
void Describe(Words subject, Words quotation, Story& story);

// Makes what characters say about their topics the text of asking them.
void GiveAnswers(Story& story);

// A rule in the language itself, with all its words placed at `at`.
Sentence RuleAt(const std::string& text, const Token& at);

}  // namespace diorama::sentences
