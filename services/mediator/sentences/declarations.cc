#include "services/mediator/sentences/declarations.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

constexpr size_t kLongestAdjective = 3;  // Words.
constexpr char kKindOf[] = "* is|are a? kind|kinds|type|types|sort|sorts of *";

bool IsCore(const std::string& kind) {
  return IsOneOf(kind, "object|room|thing|character|door|container|supporter|topic");
}

bool HasQuotation(Words words) { return std::ranges::any_of(words, &Token::quoted); }

// "Guards are a kind of man" declares the guard.
std::string Singular(Words subject, const Story& story) {
  const std::string words = KeyOf(WithoutArticle(subject));
  const bool is_bare = WithoutArticle(subject).size() == subject.size();
  return is_bare && story.KindCalled(words).empty() ? WithoutS(words) : words;
}

bool DeclareKinds(Words words, bool library, Story& story) {
  const Parts parts = Match(words, kKindOf);
  if (!parts || HasQuotation(words)) return false;
  for (const Words subject : SplitList(parts[0])) {
    const std::string name = Singular(subject, story);
    const std::string known = story.KindCalled(name);
    const bool is_synonym = !known.empty() && PddlName(name) != known && IsCore(known);
    if (known.empty() || is_synonym) story.AddKind(name, kObject, library);
  }
  return true;
}

void SetParents(Words words, Story& story) {
  const Parts parts = Match(words, kKindOf);
  const std::string parent = story.KindCalled(KeyOf(WithoutArticle(parts[1])));
  for (const Words subject : SplitList(parts[0])) {
    const std::string kind = story.KindCalled(Singular(subject, story));
    if (parent.empty()) {
      story.faults.Fail(parts[1], absl::StrCat("there is no kind ", Shown(parts[1]),
                                               "; use thing, room, person, container, supporter, "
                                               "door or topic, or declare it as a kind of one"));
    } else if (story.IsKindOf(parent, kind)) {
      story.faults.Fail(words, "this makes " + Shown(subject) +
                                   " a kind of itself; name a more general kind, such as thing");
    } else if (!IsCore(kind) || story.kinds[kind].parent == kObject) {
      story.kinds[kind].parent = parent;
    }
  }
}

void AddUsual(Words subject, const std::vector<Adjective>& usual, Story& story) {
  const Words name = WithoutArticle(subject);
  const std::string kind = story.KindCalled(KeyOf(name));
  std::vector<Adjective>& list =
      kind.empty() ? story.usual_by_name[PddlName(KeyOf(name))] : story.kinds[kind].usually;
  list.insert(list.end(), usual.begin(), usual.end());
}

bool DeclareProperty(Words words, Story& story) {
  const Parts parts = Match(words, "* can|may be either? *");
  if (!parts || HasQuotation(words)) return false;
  Names values;
  for (const Words value : SplitList(parts[1], /*or_too=*/true)) {
    if (value.size() > kLongestAdjective) return false;
    values.push_back(KeyOf(value));
  }
  if (values.empty()) return false;
  if (values.size() == 2) {
    if (!story.FindAdjective(values[0]) && story.FindAdjective(values[1]))
      std::swap(values[0], values[1]);
    const Adjective first = story.AdjectiveFor(values[0]);
    if (story.adjectives.contains(values[1])) return true;
    story.adjectives[values[1]] = {first.predicate, !first.positive};
    std::string& opposite = story.predicates[first.predicate].opposite;
    if (first.positive && opposite.empty()) opposite = "be " + values[1];
    return true;
  }
  std::vector<Adjective> all;
  for (const std::string& value : values) all.push_back(story.AdjectiveFor(value));
  for (const Adjective& one : all) {
    for (const Adjective& other : all) {
      if (one.positive && other.positive && one.predicate != other.predicate)
        AddName(story.predicates[one.predicate].rivals, other.predicate);
    }
  }
  if (all.size() > 2) AddUsual(parts[0], {all[0]}, story);
  return true;
}

bool DeclareSynonyms(Words words, Story& story) {
  const Parts parts = Match(words, "understand * as =a|an? *");
  if (!parts) return false;
  const std::string meant = KeyOf(parts[2]);
  const std::string kind = parts[1].empty() ? "" : story.KindCalled(meant);
  const std::optional<Adjective> adjective = story.FindAdjective(meant);
  if (kind.empty() && (!adjective || meant.ends_with("ing"))) return false;
  for (const Token& token : parts[0]) {
    if (!token.quoted()) continue;
    if (kind.empty()) {
      story.adjectives.try_emplace(NormalizeName(token.text), *adjective);
    } else {
      story.kind_words.try_emplace(NormalizeName(token.text), kind);
    }
  }
  return true;
}

bool DeclareUsual(Words words, Story& story) {
  const Parts parts = Match(words, "* is|are =usually|normally|always|never|seldom *");
  if (!parts || HasQuotation(parts[2])) return false;
  const bool is_by_name = static_cast<bool>(Match(parts[0], "things called $ *?"));
  const std::vector<Words> subjects = SplitList(parts[0]);
  const auto is_kind = [&](Words subject) {
    return subject[0].word != "the" && !story.KindCalled(KeyOf(WithoutArticle(subject))).empty();
  };
  if (!is_by_name && !std::ranges::all_of(subjects, is_kind)) return false;
  std::vector<Adjective> usual;
  for (const Words part : SplitList(parts[2])) {
    for (Adjective adjective : ReadAdjectives(part, story)) {
      adjective.positive ^= IsOneOf(parts[1][0].word, "never|seldom");
      usual.push_back(adjective);
    }
  }
  for (const Token& token : is_by_name ? parts[0] : Words()) {
    if (token.quoted()) story.usual_by_name[PddlName(token.text)] = usual;
  }
  for (const Words subject : subjects) {
    if (!is_by_name) AddUsual(subject, usual, story);
  }
  return true;
}

}  // namespace

std::vector<Adjective> ReadAdjectives(Words words, Story& story) {
  std::vector<Adjective> adjectives;
  for (bool negated = false; !words.empty();) {
    size_t size = std::min(words.size(), kLongestAdjective);
    while (size > 1 && !story.FindAdjective(KeyOf(words.first(size)))) --size;
    if (size == 1 && words[0].word == "not") {
      negated = true;
    } else if (!words[0].quoted() && !IsOneOf(words[0].word, ",|and|(|)|very|rather")) {
      adjectives.push_back(story.AdjectiveFor(KeyOf(words.first(size))));
      adjectives.back().positive ^= std::exchange(negated, false);
    }
    words.remove_prefix(size);
  }
  return adjectives;
}

std::vector<Sentence*> ReadDeclarations(std::vector<Sentence>& sentences, bool library,
                                        Story& story) {
  std::vector<Sentence*> rest;
  std::vector<Words> kinds;
  for (Sentence& sentence : sentences) {
    if (sentence.body.empty() && DeclareKinds(sentence.tokens, library, story)) {
      kinds.emplace_back(sentence.tokens);
    } else {
      rest.push_back(&sentence);
    }
  }
  for (const auto declare : {DeclareProperty, DeclareSynonyms, DeclareUsual}) {
    std::erase_if(rest, [&](const Sentence* sentence) {
      return sentence->body.empty() && declare(sentence->tokens, story);
    });
    if (declare != DeclareSynonyms) continue;
    for (const Words words : kinds) SetParents(words, story);
  }
  return rest;
}

}  // namespace diorama::sentences
