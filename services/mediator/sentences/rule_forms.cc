// The forms in which actions and rules are written.
#include <algorithm>

#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"
#include "services/mediator/sentences/rules.h"

namespace diorama::sentences {
namespace {

using Type = Rule::Type;

// Moves what follows the comma in "After taking the idol, now …" to the rule's clauses.
Words SplitOffClause(Words words, const Sentence& sentence, bool at_any_comma, Rule& rule) {
  Parts parts = Match(words, "* ,? then? =say|now|end_the|stop_the|instead_say *");
  if (!parts) parts = Match(words, "* , =then|if|unless|move|remove|the_story|the_game *");
  if (!parts) parts = Match(words, "* ,? or? $ *?");
  size_t start = parts ? parts[1].data() - words.data() : 0;
  Words head = parts ? parts[0] : words;
  // With no such word, as in "When the bell rings, the guard is awake", the last comma starts it.
  for (size_t i = head.size(); at_any_comma && i-- > 1;) {
    if (sentence.opens_block || head[i].word != "," || i + 1 == head.size()) continue;
    if (parts || IsOneOf(head[i + 1].word, "and|or")) break;
    start = i + 1;
    head = head.first(i);
    break;
  }
  if (start > 0)
    rule.clauses->push_back(
        {.tokens = Joined(words.subspan(start), {}), .indent = sentence.indent});
  if (head.size() > 1 && head.back().word == "or") head.remove_suffix(1);
  if (head.size() > 1 && head.back().word == ",") head.remove_suffix(1);
  return head;
}

void SplitOffCondition(Words words, Rule& rule, Story& story) {
  const Parts parts =
      Match(words, "* ,? but? =only? =when|while|if|once|after|unless|until|before|without *");
  rule.phrase = parts ? parts[0] : words;
  if (!parts) return;
  rule.when = parts[3];
  if (parts[2][0].word == "without")
    rule.when = story.Keep(Joined(WordsAt("the actor has", words[0]), parts[3]));
  rule.unless = IsOneOf(parts[2][0].word, "unless|until|before|without");
  if (rule.type == Type::kAction && !parts[1].empty()) rule.type = Type::kOnly;
}

// "Polishing is an action applying to one thing" is "To polish a thing".
bool ReadDeclaredAction(Words words, Rule& rule, Story& story) {
  const Parts parts = Match(words, "* is an action *?");
  if (!parts) return false;
  std::string phrase = WithoutIng(parts[0][0].word);
  const bool has_two = Match(parts[1], "*? two|and_one *?") && !Match(parts[1], "*? nothing *?");
  const bool has_one = has_two || Match(parts[1], "*? one *?");
  const Parts inner = Match(parts[0], "* it *");
  const Words verb = inner ? inner[0] : parts[0];
  if (verb.size() > 1) phrase += " " + KeyOf(verb.subspan(1));
  if (has_one) phrase += " a thing";
  if (has_two) phrase += " " + (inner ? KeyOf(inner[1]) : "with") + " a thing";
  rule.phrase = story.Keep(WordsAt(phrase, words[0]));
  return true;
}

// "Martha keeps the affair secret until …", "Martha stays in the Attic".
bool ReadHabit(Words words, Rule& rule, Story& story) {
  const auto say = [&](const char* text) { return WordsAt(text, words[0]); };
  Parts parts = Match(words, "* keeps * a? secret =until|unless *");
  if (!parts)
    parts = Match(
        words,
        "* tells|reveals|shares|mentions|talks|speaks about|of? * =only when|if|once|after *");
  if (!parts)
    parts = Match(
        words,
        "* will_not|won't|does_not|refuses_to tell|reveal|talk|speak about|of? * =until|unless *");
  if (parts) {
    rule.type = Type::kOnly;
    rule.phrase = story.Keep(Joined(Joined(say("ask"), parts[0]), say("about"), parts[1]));
    rule.when = parts[3];
    // What follows is what the character says, and not the narrator.
    for (Sentence& clause : *rule.clauses) {
      if (clause.tokens[0].quoted()) clause.tokens = Joined(parts[0], say("says"), clause.tokens);
    }
    return true;
  }
  parts = Match(words, "* stays|stay|remains|never_moves|never_leaves|does_not_move *?");
  if (!parts || Match(words, "*? when|if|can|cannot *?")) return false;
  rule.type = Type::kNever;
  rule.who = parts[0];
  rule.phrase = story.Keep(say("go to somewhere"));
  if (const Parts until = Match(parts[1], "*? until|unless *")) {
    rule.when = until[1];
    rule.unless = true;
  }
  return true;
}

bool ReadHead(const Sentence& sentence, Rule& rule, Story& story) {
  Words words = sentence.tokens;
  const bool has_body = !sentence.body.empty() || !sentence.quotation.empty();
  if (const Parts parts =
          Match(words, "=instead_of|check|before|after|carry_out|report|upon|on *")) {
    const std::string& first = parts[0][0].word;
    if (IsOneOf(first, "on|upon|check|report") && !parts[1][0].word.ends_with("ing") &&
        !sentence.opens_block)
      return false;
    rule.type = first == "instead"               ? Type::kInstead
                : IsOneOf(first, "check|before") ? Type::kCheck
                                                 : Type::kAfter;
    SplitOffCondition(SplitOffClause(parts[1], sentence, true, rule), rule, story);
    return true;
  }
  if (const Parts parts = Match(
          words,
          "=when|whenever|if|once|as_soon_as|every_turn_when|every_turn_while|the_first_time *")) {
    rule.type = Type::kWhen;
    rule.again = IsOneOf(parts[0][0].word, "whenever|every");
    rule.phrase = SplitOffClause(parts[1], sentence, true, rule);
    return true;
  }
  if (const Parts parts = Match(words, "to *");
      parts && (has_body || Match(words, "* , *")) && !Match(words, "to the *")) {
    SplitOffCondition(SplitOffClause(parts[0], sentence, true, rule), rule, story);
    rule.type = Type::kAction;
    return true;
  }
  if (const Parts parts = Match(words, "understand * as *");
      parts && parts[1][0].word.ends_with("ing") && !parts[1][0].capitalised()) {
    rule.type = Type::kTyped;
    rule.when = parts[0];
    rule.phrase = parts[1];
    return true;
  }
  if (ReadDeclaredAction(words, rule, story) || ReadHabit(words, rule, story)) return true;
  if (const Parts parts = Match(words, "* requires|needs =that? *");
      parts && words[0].word.ends_with("ing")) {
    rule.type = Type::kOnly;
    rule.phrase = parts[0];
    rule.when = SplitOffClause(parts[2], sentence, false, rule);
    if (parts[1].empty())
      rule.when = story.Keep(Joined(WordsAt("the player has", words[0]), rule.when));
    return true;
  }
  const Parts parts = Match(
      words,
      "* =cannot|can't|can_not|can_never|may_not|will_not|won't|never|can_only|can|may also? *");
  if (!parts || Match(parts[0], "*? is|are|carries|has|called|says|when|$ *?") ||
      IsOneOf(parts[2][0].word, "is|are|of|unlocks|contains|be") ||
      IsOneOf(parts[0].back().word, "the|a")) {
    return false;
  }
  const bool is_allowed = parts[1].size() == 1 && IsOneOf(parts[1][0].word, "can|may");
  const bool is_nobody = static_cast<bool>(Match(parts[0], "nobody|no_one|no-one"));
  rule.type = parts[1].back().word == "only" ? Type::kOnly
              : is_allowed && !is_nobody     ? Type::kAction
                                             : Type::kNever;
  rule.who = is_nobody ? story.Keep(WordsAt("anyone", words[0])) : parts[0];
  SplitOffCondition(SplitOffClause(parts[2], sentence, false, rule), rule, story);
  return true;
}

}  // namespace

std::optional<Rule> AsRule(const Sentence& sentence, Story& story) {
  Rule rule{.source = sentence.tokens, .clauses = &story.kept_clauses.emplace_back()};
  if (!sentence.quotation.empty())
    rule.clauses->push_back({.tokens = sentence.quotation, .indent = sentence.indent});
  const size_t quotations = rule.clauses->size();
  if (!ReadHead(sentence, rule, story)) return std::nullopt;
  std::rotate(rule.clauses->begin(), rule.clauses->begin() + static_cast<ptrdiff_t>(quotations),
              rule.clauses->end());
  rule.clauses->insert(rule.clauses->end(), sentence.body.begin(), sentence.body.end());
  return rule;
}

}  // namespace diorama::sentences
