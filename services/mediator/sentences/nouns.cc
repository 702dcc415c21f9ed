#include "services/mediator/sentences/nouns.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/words.h"
#include "services/mediator/sentences/declarations.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

using Quantity = Referent::Quantity;

constexpr size_t kLongestPhrase = 12;  // Words.
constexpr size_t kLongestTopic = 16;

bool IsPlain(Words words) {
  return !words.empty() && std::ranges::none_of(words, [](const Token& token) {
    return token.quoted() || IsOneOf(token.word, ",|(|)|]");
  });
}

const Names* ThingsCalled(const std::string& words, const Story& story) {
  const auto found = story.short_names.find(PddlName(words));
  return found == story.short_names.end() ? nullptr : &found->second;
}

Formula Having(Words adjectives, const std::string& variable, Story& story) {
  std::vector<Formula> facts;
  for (const Adjective& adjective : ReadAdjectives(adjectives, story)) {
    Formula fact = Fact(adjective.predicate, {variable});
    facts.push_back(adjective.positive ? std::move(fact) : Not(std::move(fact)));
  }
  return All(std::move(facts));
}

// "someone", "nothing", "something lit".
std::optional<Referent> FindPronoun(Words words, const std::string& variable, Story& story) {
  const Parts parts =
      Match(words,
            "=something|anything|everything|nothing|someone|somebody|anyone|anybody|"
            "everyone|everybody|nobody|no_one|no-one|somewhere|anywhere *?");
  if (!parts || (!parts[1].empty() && !story.FindAdjective(KeyOf(parts[1])))) return std::nullopt;
  const std::string& word = parts[0][0].word;
  return Referent{variable,
                  word.ends_with("thing")   ? kThing
                  : word.ends_with("where") ? kRoom
                                            : kPerson,
                  word.starts_with("every") ? Quantity::kEvery
                  : word.starts_with("no")  ? Quantity::kNone
                                            : Quantity::kSome,
                  Having(parts[1], variable, story)};
}

// "a lit torch", "every guard", "all the coins".
std::optional<Referent> FindSeveral(Words words, const std::string& variable, bool library,
                                    Story& story) {
  const Parts parts =
      Match(words, "=a|an|some|any|every|each|all_of_the|all_the|all|both|no|the *");
  if (!parts) return std::nullopt;
  const std::string& word = parts[0][0].word;
  const Words noun = parts[1];
  const std::string key = KeyOf(noun);
  const bool is_plural = key.ends_with('s') && !story.kind_words.contains(key);
  if (word == "the" && !is_plural) return std::nullopt;
  const Quantity quantity = word == "no"                     ? Quantity::kNone
                            : IsOneOf(word, "a|an|some|any") ? Quantity::kSome
                                                             : Quantity::kEvery;
  for (size_t start = 0; start < std::min(noun.size(), size_t{4}); ++start) {
    const Words adjectives = noun.first(start);
    if (start > 0 && IsOneOf(noun[start - 1].word, "the|a|an|is|are|has|of|to|with|and|or|from|on"))
      break;
    if (start > 0 && !story.FindAdjective(KeyOf(adjectives)) &&
        !std::ranges::all_of(adjectives, [&](const Token& one) {
          return story.FindAdjective(one.word).has_value();
        })) {
      continue;
    }
    const std::string head = KeyOf(noun.subspan(start));
    std::string kind = story.KindCalled(head);
    const Names* named = ThingsCalled(head, story);
    if (named == nullptr) named = ThingsCalled(WithoutS(head), story);
    if (named != nullptr && !kind.empty() && (library || !story.AllOf(kind).empty()))
      named = nullptr;
    if (named == nullptr && kind.empty()) continue;
    Formula restriction = Having(adjectives, variable, story);
    if (named != nullptr) {
      kind = story.At(named->front()).kind;
      while (!std::ranges::all_of(*named, [&](const auto& name) { return story.IsA(name, kind); }))
        kind = story.kinds.at(kind).parent;
      restriction = All({Among(variable, *named), std::move(restriction)});
    }
    return Referent{variable, kind, quantity, std::move(restriction)};
  }
  return std::nullopt;
}

Names Spellings(const Story& story) {
  Names all;
  for (const auto& [name, things] : story.short_names)
    all.push_back(absl::StrReplaceAll(name, {{"-", " "}}));
  return all;
}

}  // namespace

std::string FindThing(Words words, const Story& story) {
  if (!IsPlain(words) || words.size() > kLongestTopic) return "";
  const std::string key = KeyOf(WithoutArticle(words));
  if (IsOneOf(key, kPlayerWords)) return story.player;
  if (const Thing* thing = story.Find(PddlName(key))) return thing->name;
  const Names* named = ThingsCalled(key, story);
  if (named != nullptr) return named->size() == 1 ? named->front() : "";
  const auto kind = story.kind_words.find(key);
  if (words[0].word != "the" || kind == story.kind_words.end()) return "";
  const Names all = story.AllOf(kind->second);
  return all.size() == 1 ? all[0] : "";
}

std::optional<Referent> FindReferent(Words words, const Scope& scope, Story& story,
                                     const std::string& variable) {
  if (!IsPlain(words) || words.size() > kLongestPhrase) return std::nullopt;
  const bool is_indefinite = IsOneOf(words[0].word, "a|an");
  const std::string key = KeyOf(WithoutArticle(words));
  if (!is_indefinite) {
    for (const Scope::Alias& alias : scope.aliases) {
      if (alias.words == key) return Referent{alias.term, alias.kind};
    }
    if (const auto role = story.roles.find(key); role != story.roles.end())
      return Referent{variable, kThing, Quantity::kSome, Fact(role->second, {variable})};
  }
  if (auto pronoun = FindPronoun(words, variable, story)) return pronoun;
  const bool names_kind = is_indefinite && (scope.library || story.kind_words.contains(key));
  const bool may_be_thing = !names_kind && (!scope.library || IsOneOf(key, kPlayerWords));
  if (const std::string name = may_be_thing ? FindThing(words, story) : ""; !name.empty())
    return Referent{name, story.At(name).kind};
  return FindSeveral(words, variable, scope.library, story);
}

bool FailUnknown(Words words, Story& story) {
  if (story.faults.full()) return false;
  const std::string key = KeyOf(WithoutArticle(words));
  if (const Names* named = ThingsCalled(key, story); named != nullptr && named->size() > 1) {
    return story.faults.Fail(
        words, absl::StrCat(Shown(words), " could be ", story.The((*named)[0]), " or ",
                            story.The((*named)[1]), "; write the whole name"));
  }
  if (IsOneOf(key, "it|he|she|they|him|her|them|noun|second noun|actor")) {
    return story.faults.Fail(words,
                             "it is not clear what " + Shown(words) + " is here; write its name");
  }
  const std::string near = DidYouMean(Suggest(key, Spellings(story)));
  const std::string cure =
      "; introduce it in a sentence of its own, as in \"The lamp is in the Hall.\" or \"The alarm "
      "is a thing.\"";
  return story.faults.Fail(
      words, "nothing in the story is called " + Shown(words) + (near.empty() ? cure : near));
}

std::optional<Referent> FindKnown(Words words, const Scope& scope, Story& story,
                                  const std::string& variable) {
  const Parts parts = Match(words, "all? about|of? *");
  if (!parts) return std::nullopt;
  words = parts[0];
  const bool is_clause =
      words.size() > 1 && IsOneOf(words[0].word, "that|where|who|how|why|what|when|whether");
  const std::string key =
      KeyOf(words[0].word == "that" && is_clause ? words.subspan(1) : WithoutArticle(words));
  const bool is_role = story.roles.contains(key);
  if (!is_clause && !is_role) {
    if (auto referent = FindReferent(words, scope, story, variable)) return referent;
  }
  const std::string name = PddlName(key);
  if (const Thing* known = story.Find(name)) return Referent{name, known->kind};
  const Names* named = ThingsCalled(key, story);
  const bool is_misspelt =
      key.size() > 5 && std::ranges::any_of(story.things, [&](const Thing& thing) {
        return thing.name.size() + 1 >= name.size() && name.size() + 1 >= thing.name.size() &&
               EditDistance(thing.name, name) == 1;
      });
  if (!IsPlain(words) || words.size() > kLongestTopic || name.empty() || named != nullptr ||
      is_misspelt) {
    FailUnknown(words, story);
    return std::nullopt;
  }
  Thing topic{.name = name, .text = TextOf(WithoutArticle(words)), .kind = kTopic, .source = words};
  topic.proper = WithoutArticle(words).size() == words.size();
  if (is_clause && words[0].word == "that") {
    topic.text = "whether " + TextOf(words.subspan(1));
    topic.descriptions.push_back({Always(), Capitalised(TextOf(words.subspan(1))) + "."});
  }
  if (story.Add(std::move(topic)) == nullptr) return std::nullopt;
  return Referent{name, kTopic};
}

Formula Quantified(const Referent& referent, Formula body) {
  if (referent.quantity == Quantity::kOne) return body;
  if (referent.quantity == Quantity::kEvery)
    return ForAll(referent.term, referent.kind, Any({Not(referent.restriction), std::move(body)}));
  Formula some = Exists(referent.term, referent.kind, All({referent.restriction, std::move(body)}));
  return referent.quantity == Quantity::kSome ? some : Not(std::move(some));
}

Formula IsOfKind(const std::string& term, const std::string& own_kind, const std::string& kind,
                 const Story& story) {
  if (story.IsKindOf(own_kind, kind)) return Always();
  // One who has two kinds has the second as a property.
  const std::optional<Adjective> also = story.FindAdjective(WithArticle(kind));
  return Any({Among(term, story.AllOf(kind)), also ? Fact(also->predicate, {term}) : Never()});
}

Names CandidatesOf(const Referent& referent, const Story& story) {
  if (!IsVariable(referent.term)) return {referent.term};
  Names names = story.AllOf(referent.kind);
  std::erase_if(names, [&](const std::string& name) {
    return IsNever(Substituted(referent.restriction, referent.term, name));
  });
  return names;
}

}  // namespace diorama::sentences
