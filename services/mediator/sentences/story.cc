#include "services/mediator/sentences/story.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/words.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::sentences {
namespace {

constexpr char kPddlWords[] =
    "and|or|not|imply|exists|forall|when|either|oneof|intends|increase|decrease|assign|scale-up|"
    "scale-down|preference|always|sometime|within|probabilistic|unknown|number|object|define|"
    "type|location|place|character|adjacent|to|lost|over|under|below|up|down|inventory|camera";

}  // namespace

Story::Story() {
  kinds[kObject] = {.library = true};
  kind_words[kObject] = kObject;
  predicates = {{"player", {{kPerson}}},
                {"at", {{kThing, kRoom}, "be in the ?2"}},
                {"in", {{kThing, kThing}, "be in the ?2"}},
                {"on", {{kThing, kThing}, "be on the ?2"}},
                {"has", {{kPerson, kThing}, "have the ?2"}},
                {"wears", {{kPerson, kThing}, "wear the ?2"}},
                {"knows", {{kPerson, kObject}, "know about the ?2"}},
                {"unlocks", {{kThing, kThing}, "unlock the ?2"}},
                {"connected", {{kRoom, kRoom}, "lead to the ?2"}},
                {"nodoor", {{kRoom, kRoom}}},
                {"above", {{kRoom, kRoom}}},
                {"between", {{kDoor, kRoom, kRoom}}},
                {kInterested, {{kPerson, kObject}, "be interested in the ?2"}}};
}

const Thing* Story::Find(const std::string& name) const {
  const auto found = index.find(name);
  return found == index.end() ? nullptr : &things[found->second];
}

Thing* Story::Add(Thing thing) {
  if (things.size() >= kMaxThings) {
    faults.Fail(thing.source, absl::StrCat("the story has over ", kMaxThings,
                                           " rooms, things, people and topics; split it"));
    return nullptr;
  }
  index[thing.name] = things.size();
  return &things.emplace_back(std::move(thing));
}

void Story::Call(const Thing& thing, const std::string& words) {
  const std::string name = PddlName(words);
  AddName(short_names[name], thing.name);
  // "the key of the cellar" is no cellar.
  const size_t end = std::min(name.find("-of-"), name.size());
  AddName(short_names[name.substr(0, end)], thing.name);
  for (size_t gap = name.find('-'); gap < end; gap = name.find('-', gap + 1)) {
    AddName(short_names[name.substr(gap + 1, end - gap - 1)], thing.name);
    if (thing.proper) AddName(short_names[name.substr(0, gap)], thing.name);
  }
}

bool Story::IsKindOf(const std::string& kind, const std::string& ancestor) const {
  for (const std::string* next = &kind; !next->empty(); next = &kinds.at(*next).parent) {
    if (*next == ancestor) return true;
  }
  return false;
}

Names Story::AllOf(const std::string& kind) const {
  Names names;
  for (const Thing& thing : things) {
    if (IsKindOf(thing.kind, kind)) names.push_back(thing.name);
  }
  return names;
}

std::string Story::KindCalled(const std::string& words) const {
  if (const auto found = kind_words.find(words); found != kind_words.end()) return found->second;
  if (!words.ends_with('s') && !words.ends_with("men")) return "";
  Names singulars = PossibleSingulars(words);
  if (words.ends_with("men")) singulars.push_back(words.substr(0, words.size() - 2) + "an");
  for (const std::string& singular : singulars) {
    if (const auto found = kind_words.find(singular); found != kind_words.end())
      return found->second;
  }
  return "";
}

std::string Story::AddKind(const std::string& words, const std::string& parent, bool library) {
  std::string name = PddlName(words);
  while (!library && (kinds.contains(name) || IsOneOf(name, kPddlWords) || name.empty()))
    name += name.empty() ? "kind" : "-kind";
  kinds[name] = {.parent = parent, .library = library};
  return kind_words[words] = name;
}

std::optional<Adjective> Story::FindAdjective(const std::string& words) const {
  if (const auto found = adjectives.find(words); found != adjectives.end()) return found->second;
  for (const std::string prefix : {"not ", "un"}) {
    if (!words.starts_with(prefix)) continue;
    if (const auto found = adjectives.find(words.substr(prefix.size())); found != adjectives.end())
      return Adjective{found->second.predicate, !found->second.positive};
  }
  return std::nullopt;
}

Adjective Story::AdjectiveFor(const std::string& words) {
  if (const std::optional<Adjective> known = FindAdjective(words)) return *known;
  if (words.starts_with("not ")) {
    const Adjective other = AdjectiveFor(words.substr(4));
    return {other.predicate, !other.positive};
  }
  // "unsigned" and "signed" are one property, whichever comes first.
  if (const auto other = adjectives.find("un" + words); other != adjectives.end())
    return adjectives[words] = {other->second.predicate, !other->second.positive};
  return adjectives[words] = {PredicateFor(words, 1, "be " + words)};
}

std::string Story::PredicateFor(const std::string& words, size_t arity, const std::string& phrase) {
  for (std::string name = PddlName(words);; name = name.empty() ? "so" : "is-" + name) {
    if (name.empty() || IsOneOf(name, kPddlWords)) continue;
    const auto [found, is_new] =
        predicates.try_emplace(name, Predicate{Names(arity, kObject), phrase});
    if (is_new || found->second.phrase == phrase) return name;
  }
}

std::string Story::AddFlag(const std::string& words) {
  constexpr size_t kMostWords = 7;
  Names parts = SplitWords(absl::StrReplaceAll(PddlName(words), {{"-", " "}}));
  std::erase_if(parts, [](const std::string& word) { return IsOneOf(word, "the|a|an"); });
  std::string stem;
  for (size_t i = 0; i < std::min(parts.size(), kMostWords); ++i)
    stem += (i > 0 ? "-" : "") + parts[i];
  if (parts.size() < 2) stem = parts.empty() ? "done" : "done-" + stem;
  std::string name = stem;
  for (int number = 2; IsOneOf(name, kPddlWords) || !predicates.try_emplace(name).second; ++number)
    name = absl::StrCat(stem, "-", number);
  return name;
}

std::string Story::The(const std::string& name) const {
  const Thing& thing = At(name);
  return thing.proper ? thing.text : "the " + thing.text;
}

const std::string* PlacedBy(const Atom& fact) {
  if (fact.predicate == "has") return &fact.arguments[1];
  return IsOneOf(fact.predicate, "at|in|on|%nowhere") ? fact.arguments.data() : nullptr;
}

}  // namespace diorama::sentences
