#include "services/mediator/learning/clauses.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/utf8.h"
#include "common/words.h"

namespace diorama::mediator::learning {
namespace {

enum class Part { kContent, kDeterminer, kPronoun, kAuxiliary, kPreposition, kName };

constexpr std::pair<Part, const char*> kClosedClasses[] = {
    {Part::kDeterminer,
     "a an the his her their its my our your some all any both each this that these those another "
     "one two three few"},
    {Part::kPronoun, "he she they him them it i we you me us himself herself themselves"},
    {Part::kAuxiliary,
     "is are was were be been being has have had do does did will would could can should then also "
     "just not and or but so if when while as what who which very there"},
    {Part::kPreposition,
     "to of for with at in on into onto from by up down out off over away back around through "
     "inside outside toward towards about after before during under behind"}};
// In "began to cry", the event is the crying.
constexpr const char* kOpeningVerbs[] = {"start", "begin", "try", "proceed", "continue", "manage"};

constexpr std::pair<Deed, const char*> kDeeds[] = {
    {Deed::kGoing, "go walk run drive come step head hurry rush ride return move approach"},
    {Deed::kEntering, "enter arrive visit"},
    {Deed::kLeaving, "leave exit flee escape depart"},
    {Deed::kTaking, "take get grab buy purchase pick receive collect snatch steal"},
    {Deed::kGiving, "give hand pass offer"},
    {Deed::kShowing, "pull show point"}};

struct Word {
  Part part = Part::kContent;
  std::string noun;
  std::string verb;
  bool is_rather_verb = false;
  bool is_adverb = false;
  int capitalised = 0;
  int uncapitalised = 0;
};

struct Token {
  std::string text;  // Without a possessive ending.
  Word* word = nullptr;
  bool possessive = false;
  size_t end = 0;
};

using Vocabulary = std::map<std::string, Word>;

size_t ApostropheAt(absl::string_view text) {
  return absl::StartsWith(text, "'") ? 1 : absl::StartsWith(text, "\u2019") ? 3 : 0;
}

// Bytes of the letter that starts `text`. Two-byte characters are mostly accented letters.
size_t LetterAt(absl::string_view text) {
  if (text.empty()) return 0;
  if (absl::ascii_isalpha(text.front())) return 1;
  return Utf8CharacterSize({text.data(), text.size()}) == 2 ? 2 : 0;
}

std::vector<Token> Tokenise(absl::string_view text, Vocabulary& vocabulary) {
  std::vector<Token> tokens;
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    while (const size_t size = LetterAt(text.substr(at))) at += size;
    if (at == start) {
      ++at;
      continue;
    }
    Token& token =
        tokens.emplace_back(Token{absl::AsciiStrToLower(text.substr(start, at - start))});
    token.word = &vocabulary[token.text];
    ++(absl::ascii_isupper(text[start]) ? token.word->capitalised : token.word->uncapitalised);
    const size_t mark = ApostropheAt(text.substr(at));
    if (mark > 0 && LetterAt(text.substr(at + mark)) > 0) {
      token.possessive = text[at + mark] == 's';
      at += mark;
      while (const size_t size = LetterAt(text.substr(at))) at += size;
    }
    token.end = at;
  }
  return tokens;
}

void Classify(Vocabulary& vocabulary, const Dictionary& dictionary) {
  for (const auto& [part, words] : kClosedClasses) {
    for (const absl::string_view word : absl::StrSplit(words, ' ')) {
      vocabulary[std::string(word)].part = part;
    }
  }
  for (auto& [text, word] : vocabulary) {
    if (word.part != Part::kContent) continue;
    word.noun = dictionary.NounOf(text);
    word.verb = dictionary.VerbOf(text);
    word.is_adverb = text.ends_with("ly") && word.noun.empty() && word.verb.empty();
    word.is_rather_verb = !word.verb.empty() && dictionary.verbs().Familiarity(word.verb) >=
                                                    dictionary.nouns().Familiarity(word.noun);
    // Any word may start a sentence now and then, and a careless writer's names have no capitals.
    const bool has_capitals = word.capitalised >= 2 && word.capitalised > 3 * word.uncapitalised;
    const bool is_sentence_adverb = word.is_adverb && word.capitalised < 8;
    if (has_capitals && !is_sentence_adverb) word.part = Part::kName;
  }
}

bool OpensAnotherVerb(const std::vector<Token>& tokens, size_t at) {
  if (at + 2 >= tokens.size() || tokens[at + 1].text != "to") return false;
  const Token& next = tokens[at + 2];
  if (next.word->part != Part::kContent || next.word->verb != next.text) return false;
  return HasName(kOpeningVerbs, tokens[at].word->verb) ||
         (tokens[at].word->verb == "go" && next.word->is_rather_verb);
}

std::optional<size_t> FindVerb(const std::vector<Token>& tokens) {
  bool has_subject = false;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const Word& word = *tokens[i].word;
    has_subject |= word.part == Part::kName || word.part == Part::kPronoun;
    if (word.part != Part::kContent) continue;
    if (has_subject && !word.verb.empty()) {
      const Token& before = tokens[i - 1];
      const bool follows_subject = before.word->part == Part::kName ||
                                   before.word->part == Part::kPronoun ||
                                   before.word->part == Part::kAuxiliary || before.text == "to";
      if (before.word->part != Part::kDeterminer && !before.possessive &&
          (word.verb != tokens[i].text || word.noun.empty() || follows_subject)) {
        if (!OpensAnotherVerb(tokens, i)) return i;
        continue;
      }
    }
    // An unknown word may be a name that is used once.
    has_subject |= !word.is_adverb && (!word.noun.empty() || word.verb.empty());
  }
  return std::nullopt;
}

Deed DeedOf(const Clause& clause) {
  const auto found = std::ranges::find_if(kDeeds, [&](const auto& verbs) {
    return HasName(absl::StrSplit(verbs.second, ' '), clause.verb);
  });
  if (found == std::end(kDeeds)) return Deed::kOther;
  const std::string& way = clause.particle;
  // "Got into the car" takes nothing.
  if (found->first != Deed::kGoing && clause.verb != "get") return found->first;
  if (way == "in" || way == "into" || way == "inside") return Deed::kEntering;
  if (way == "out" || way == "outside" || way == "from" || way == "away") return Deed::kLeaving;
  return found->first;
}

void Parse(const std::vector<Token>& tokens, Clause& clause) {
  const std::optional<size_t> verb = FindVerb(tokens);
  // "John had a gun" has no verb but an auxiliary.
  const size_t pivot = verb.value_or(
      std::ranges::find_if(tokens,
                           [](const Token& token) {
                             return token.word->part == Part::kAuxiliary && token.text != "and";
                           }) -
      tokens.begin());
  if (verb) {
    clause.verb = tokens[*verb].word->verb;
    clause.rest = clause.sentence->text.substr(tokens[*verb].end);
  }
  for (size_t i = 0; i < tokens.size(); ++i) {
    const auto& [text, word, possessive, end] = tokens[i];
    const std::string& noun = word->noun.empty() ? text : word->noun;
    if (i == pivot || (word->is_adverb && word->part != Part::kName)) continue;
    if (word->part == Part::kName) {
      (i < pivot && !possessive ? clause.doers : clause.names).push_back(text);
    } else if (word->part == Part::kPreposition && i > pivot) {
      clause.prepositions.push_back(text);
      if (verb && i == pivot + 1) clause.particle = text;
    } else if (word->part == Part::kContent && i < pivot) {
      if (!OpensAnotherVerb(tokens, i)) clause.subjects.push_back(noun);
    } else if (word->part == Part::kContent) {
      const Token& before = tokens[i - 1];
      const bool may_start_clause = before.text == "to" || before.text == "and";
      const bool is_verb = !word->verb.empty() && before.word->part != Part::kDeterminer &&
                           (word->noun.empty() ||
                            (may_start_clause && word->is_rather_verb && !text.ends_with("s")));
      is_verb ? clause.other_verbs.push_back(word->verb) : clause.nouns.push_back(noun);
    }
  }
}

// "He" and "she" are whoever last did something.
void FillInDoers(const std::vector<Token>& tokens, const Clause* previous, Clause& clause) {
  if (!clause.doers.empty() || !clause.subjects.empty() || tokens.empty()) return;
  const std::string& first = tokens.front().text;
  if (first == "i" || first == "we") {
    clause.doers = {"narrator"};
  } else if (previous != nullptr && (first == "he" || first == "she" || first == "they")) {
    clause.doers = previous->doers;
  }
}

void JoinNamesOfOneRole(std::vector<Clause>& clauses) {
  std::map<std::string, std::set<int>> accounts;
  for (const Clause& clause : clauses) {
    for (const std::string& name : clause.doers) accounts[name].insert(clause.account);
  }
  std::vector<std::string> names;
  for (const auto& [name, where] : accounts) names.push_back(name);
  std::ranges::stable_sort(names, std::greater(), [&](auto& n) { return accounts[n].size(); });
  constexpr size_t kMostRoles = 12;
  std::vector<std::string> roles;
  std::map<std::string, std::string> role_of;
  for (const std::string& name : names) {
    const auto role = std::ranges::find_if(roles, [&](const std::string& other) {
      const size_t together = std::ranges::count_if(
          accounts[name], [&](int account) { return accounts[other].contains(account); });
      return together * 5 <= accounts[name].size();
    });
    if (role != roles.end()) {
      role_of[name] = *role;
    } else if (roles.size() < kMostRoles) {
      roles.push_back(name);
    }
  }
  for (Clause& clause : clauses) {
    std::map<std::string, std::string> changes;
    for (std::vector<std::string>* list : {&clause.doers, &clause.names}) {
      for (std::string& name : *list) {
        const auto role = role_of.find(name);
        if (role == role_of.end()) continue;
        changes[Capitalised(name)] = Capitalised(role->second);
        name = role->second;
      }
    }
    if (changes.empty()) continue;
    changes.insert({{" his ", " the "}, {" her ", " the "}});
    clause.recast = absl::StrReplaceAll(clause.sentence->text, changes);
  }
}

}  // namespace

std::vector<Clause> ReadClauses(const Corpus& corpus, const Dictionary& dictionary) {
  Vocabulary vocabulary;
  std::vector<Clause> clauses;
  std::vector<std::vector<Token>> tokens;
  for (size_t a = 0; a < corpus.size(); ++a) {
    for (size_t i = 0; i < corpus[a].size(); ++i) {
      clauses.push_back({&corpus[a][i], static_cast<int>(a), (i + 0.5) / corpus[a].size()});
      tokens.push_back(Tokenise(corpus[a][i].text, vocabulary));
    }
  }
  Classify(vocabulary, dictionary);
  for (size_t i = 0; i < clauses.size(); ++i) {
    Parse(tokens[i], clauses[i]);
    clauses[i].deed = DeedOf(clauses[i]);
    const bool follows = i > 0 && clauses[i - 1].account == clauses[i].account;
    FillInDoers(tokens[i], follows ? &clauses[i - 1] : nullptr, clauses[i]);
  }
  JoinNamesOfOneRole(clauses);
  return clauses;
}

}  // namespace diorama::mediator::learning
