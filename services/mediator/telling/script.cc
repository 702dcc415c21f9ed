#include "services/mediator/telling/script.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/words.h"
#include "services/mediator/mediation/sight.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"

namespace diorama::telling {
namespace {

using google::protobuf::FieldDescriptor;
using sentences::IsOneOf;

bool IsNamePart(char c) {
  return absl::ascii_isalnum(c) || c == '-' || c == '_' || (c & 0x80) != 0;
}

// Takes a last word such as "the " off `text`, and returns it as written.
std::string TakeArticle(std::string& text) {
  for (const absl::string_view article : {"the ", "a ", "an "}) {
    const size_t start = text.size() - article.size();
    if (!absl::EndsWithIgnoreCase(text, article) || (start > 0 && IsNamePart(text[start - 1])))
      continue;
    std::string written = text.substr(start);
    text.resize(start);
    return written;
  }
  return "";
}

void AddPredicates(const pddl::Formula& formula, absl::flat_hash_set<std::string>& predicates) {
  predicates.insert(formula.atom.predicate);
  for (const pddl::Formula& part : formula.parts) AddPredicates(part, predicates);
}

Names FindTelltales(const v1::Staging& staging, const mediation::Story& story) {
  Names secrets;
  for (const v1::FactRule& rule : staging.facts()) {
    if (rule.secret()) AddName(secrets, absl::AsciiStrToLower(rule.predicate()));
  }
  secrets = mediation::FindSecrets(*story.lifted, story.settings.sight, std::move(secrets));
  std::erase_if(secrets, [&](const std::string& secret) {
    return std::ranges::none_of(story.lifted->domain.actions, [&](const pddl::Action& action) {
      return Mentions(action.precondition, {secret});
    });
  });
  return secrets;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Script>> Script::Open(v1::Staging staging,
                                                           const mediation::Story& story) {
  auto script = std::make_shared<Script>();
  script->staging_ = std::move(staging);
  script->player_ = story.settings.player;
  RETURN_IF_ERROR(script->ReadFormulas(script->staging_, ""));
  script->NameObjects(*story.lifted);
  for (const pddl::Action& action : story.lifted->domain.actions) {
    const std::string name = pddl::HeadOf(action.name);
    const Names words = WordsIn(name);
    std::vector<const v1::ActionRule*>& rules = script->actions_[name] = {};
    for (const v1::ActionRule& rule : script->staging_.actions()) {
      const auto is_its = [&](const std::string& word) {
        return absl::EqualsIgnoreCase(word, name) || HasName(words, absl::AsciiStrToLower(word));
      };
      if (rule.has_name() ? absl::EqualsIgnoreCase(rule.name(), name)
                          : std::ranges::any_of(rule.words(), is_its))
        rules.push_back(&rule);
    }
  }
  for (const v1::FactRule& rule : script->staging_.facts())
    script->facts_[absl::AsciiStrToLower(rule.predicate())].push_back(&rule);
  script->telltales_ = FindTelltales(script->staging_, story);
  return script;
}

absl::Status Script::ReadFormulas(const google::protobuf::Message& message,
                                  const std::string& path) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->name() == "when" || field->name() == "revealed") {
      const std::string text = reflection.GetString(message, field);
      if (!formulas_.contains(text)) {
        absl::StatusOr<pddl::Formula> formula = ReadFormula(text);
        if (!formula.ok())
          return Invalid("staging: ", path, field->name(), " ", formula.status().message());
        formulas_[text] = *std::move(formula);
      }
      if (!absl::StrContains(path, "refusals")) AddPredicates(formulas_[text], asked_);
    } else if (field->message_type() != nullptr && !field->is_repeated()) {
      RETURN_IF_ERROR(
          ReadFormulas(reflection.GetMessage(message, field), path + field->name() + "."));
    } else if (field->message_type() != nullptr) {
      for (int i = 0; i < reflection.FieldSize(message, field); ++i)
        RETURN_IF_ERROR(ReadFormulas(reflection.GetRepeatedMessage(message, field, i),
                                     absl::StrCat(path, field->name(), "[", i, "].")));
    }
  }
  return absl::OkStatus();
}

void Script::NameObjects(const pddl::LiftedTask& task) {
  const v1::Vocabulary& words = staging_.predicates();
  absl::flat_hash_map<std::string, Names> types;
  for (const auto& [predicate, arguments] : task.problem.init) {
    if (arguments.size() == 1) types[arguments[0]].push_back(predicate);
    if (arguments.size() == 2 && HasName(words.type(), predicate))
      types[arguments[0]].push_back(arguments[1]);
    if (arguments.size() == 2 && HasName(words.has(), predicate))
      types[arguments[0]].push_back("%holder");
  }
  for (const v1::Noun& noun : staging_.nouns())
    nouns_.try_emplace(absl::AsciiStrToLower(noun.name()), noun);
  absl::flat_hash_map<std::string, Names> lineages;
  for (const auto& [name, own] : pddl::AllObjects(task)) {
    Names& all = types[name];
    Names& lineage = lineages[absl::StrJoin(own, " ")];
    if (lineage.empty()) lineage = pddl::Lineage(task.domain, own);
    all.insert(all.end(), lineage.begin(), lineage.end());
    const bool is_character = name == player_ || HasName(all, "%holder") ||
                              std::ranges::any_of(words.character(), [&](const auto& kind) {
                                return HasName(all, kind);
                              });
    if (is_character) characters_[name] = true;
    const auto [entry, is_new] = nouns_.try_emplace(name);
    v1::Noun& noun = entry->second;
    if (!noun.text().empty()) continue;
    Names parts = absl::StrSplit(name, absl::ByAnyChar("-_"), absl::SkipEmpty());
    // A guard who is called "guard" has no proper name.
    const bool is_common = !parts.empty() && HasName(all, parts.back());
    if (is_character && !is_common) noun.set_proper(true);
    if (is_new)
      noun.set_plural(!is_character && name.ends_with('s') &&
                      !IsOneOf(name.substr(std::max<size_t>(name.size(), 2) - 2), "ss|us|is|as"));
    for (std::string& part : parts) part = noun.proper() ? Capitalised(part) : part;
    noun.set_text(absl::StrJoin(parts, " "));
  }
}

const v1::Noun& Script::NounOf(const std::string& object) const {
  const auto found = nouns_.find(object);
  return found == nouns_.end() ? v1::Noun::default_instance() : found->second;
}

std::string Script::The(const std::string& object) const {
  const v1::Noun& noun = NounOf(object);
  if (object == player_) return "you";
  return noun.text().empty() ? object : noun.proper() ? noun.text() : "the " + noun.text();
}

std::string Script::A(const std::string& object) const {
  const v1::Noun& noun = NounOf(object);
  if (object == player_ || noun.proper() || noun.text().empty()) return The(object);
  if (!noun.indefinite().empty()) return noun.indefinite() + " " + noun.text();
  // "the doctor's bag" is no bag of any doctor's.
  if (absl::StrContains(noun.text(), "'s ")) return The(object);
  return noun.plural() ? "some " + noun.text() : WithArticle(noun.text());
}

std::string Script::Fill(const std::string& text, const Binding& binding) const {
  std::string out;
  for (size_t at = 0; at < text.size();) {
    size_t end = at + 1;
    while (text[at] == '?' && end < text.size() && IsNamePart(text[end])) ++end;
    const std::string word = text.substr(at, end - at);
    const auto bound = word.size() > 1 ? binding.find(absl::AsciiStrToLower(word)) : binding.end();
    at = end;
    if (bound == binding.end() && word != "?player") {
      out += word;
      continue;
    }
    const std::string& object = bound == binding.end() ? player_ : bound->second;
    const std::string article = TakeArticle(out);
    const std::string name = article.empty()       ? NounOf(object).text()
                             : article.size() == 4 ? The(object)
                                                   : A(object);
    const bool is_capital =
        article.empty() ? out.empty() || out.ends_with(". ") : absl::ascii_isupper(article[0]);
    out += is_capital ? Capitalised(name) : name;
    if (!NounOf(object).plural() && (object != player_ || article.empty())) continue;
    for (const auto& [one, several] : {std::pair<std::string, const char*>(" is ", " are "),
                                       {" has ", " have "},
                                       {" does ", " do "}}) {
      if (text.compare(at, one.size(), one) != 0) continue;
      out += several;
      at += one.size();
      break;
    }
  }
  return out;
}

std::optional<Binding> Script::Match(const std::string& formula, const Facts& facts,
                                     Binding binding) const {
  binding["?player"] = player_;
  return formula.empty() ? binding : facts.Match(formulas_.at(formula), binding);
}

std::string Script::FirstOf(const google::protobuf::RepeatedPtrField<v1::Wording>& wordings,
                            const Facts& facts, const Binding& binding) const {
  for (const v1::Wording& wording : wordings) {
    if (const std::optional<Binding> bound = Match(wording.when(), facts, binding))
      return Fill(wording.text(), *bound);
  }
  return "";
}

const std::vector<const v1::ActionRule*>& Script::RulesOf(const std::string& action) const {
  static const std::vector<const v1::ActionRule*> kNone;
  const auto found = actions_.find(pddl::HeadOf(action));
  return found == actions_.end() ? kNone : found->second;
}

const v1::FactRule* Script::RuleOf(const pddl::Atom& fact) const {
  const auto found = facts_.find(fact.predicate);
  if (found == facts_.end()) return nullptr;
  const auto rule = std::ranges::find_if(found->second, [&](const v1::FactRule* one) {
    return FitArguments(one->arguments(), fact.arguments);
  });
  return rule == found->second.end() ? nullptr : *rule;
}

Binding Numbered(const Names& arguments) {
  Binding binding;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!arguments[i].empty()) binding[absl::StrCat("?", i + 1)] = arguments[i];
  }
  return binding;
}

bool FitArguments(const Texts& wanted, const Names& arguments) {
  for (size_t i = 0; const std::string& one : wanted) {
    if (!one.empty() && (i >= arguments.size() || !absl::EqualsIgnoreCase(one, arguments[i])))
      return false;
    ++i;
  }
  return true;
}

std::string Listed(const Names& items, const char* last) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i)
    absl::StrAppend(&text, i == 0 ? "" : i + 1 < items.size() ? ", " : last, items[i]);
  return text;
}

void Append(std::string& text, const std::string& more, const char* gap) {
  if (!more.empty()) absl::StrAppend(&text, text.empty() ? "" : gap, more);
}

Names WordsIn(const std::string& text) {
  const std::string plain =
      absl::StrReplaceAll(absl::AsciiStrToLower(text), {{"'", ""}, {"’", ""}});
  return absl::StrSplit(plain, absl::ByAnyChar(" \t-_.,!?;:\"()"), absl::SkipEmpty());
}

}  // namespace diorama::telling
