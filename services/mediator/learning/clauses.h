// Who does what to what, in the simple sentences of a corpus.
#pragma once

#include <string>
#include <vector>

#include "services/mediator/learning/corpus.h"
#include "services/mediator/learning/dictionary.h"

namespace diorama::mediator::learning {

// What verbs of many wordings come to.
enum class Deed { kOther, kGoing, kEntering, kLeaving, kTaking, kGiving, kShowing };

// Words are in lower case and in their plain forms.
struct Clause {
  const Sentence* sentence = nullptr;
  int account = 0;
  // How far through its account it is, from 0 to 1.
  double moment = 0;

  // Before the verb: proper names, and nouns.
  std::vector<std::string> doers;
  std::vector<std::string> subjects;
  // Empty if none was found.
  std::string verb;
  // The preposition straight after the verb: the "up" of "picked up".
  std::string particle;
  Deed deed = Deed::kOther;
  // The sentence with each name as its part's, if that differs.
  std::string recast;
  // The sentence as it is written, from the end of the verb.
  std::string rest;
  // What is in that.
  std::vector<std::string> names;
  std::vector<std::string> nouns;
  std::vector<std::string> other_verbs;
  std::vector<std::string> prepositions;
};

// One for each sentence, in order. They point into `corpus`. A name that stands in for a commoner
// one, in accounts that lack it, is read as that one.
std::vector<Clause> ReadClauses(const Corpus& corpus, const Dictionary& dictionary);

}  // namespace diorama::mediator::learning
