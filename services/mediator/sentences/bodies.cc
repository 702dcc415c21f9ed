#include "services/mediator/sentences/bodies.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/words.h"
#include "services/mediator/sentences/conditions.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/pattern.h"
#include "services/mediator/sentences/wordings.h"

namespace diorama::sentences {
namespace {

constexpr size_t kMaxClauses = 60;
constexpr char kNotYet[] = "You cannot do that yet.";

class BodyReader {
 public:
  BodyReader(BodyStyle style, const Scope& scope, Story& story)
      : style_(style), scope_(scope), story_(story) {}

  Body Read(const std::vector<Sentence>& clauses) {
    if (clauses.size() > kMaxClauses) {
      story_.faults.Fail(clauses[kMaxClauses].tokens,
                         absl::StrCat("a rule may have ", kMaxClauses, " clauses; split it"));
      return {};
    }
    for (const Sentence& clause : clauses) {
      const int line = clause.tokens[0].start.line;
      while (!blocks_.empty() && line != blocks_.back().line &&
             clause.indent <= blocks_.back().indent) {
        no_earlier_ = blocks_.back().no_earlier;
        blocks_.pop_back();
      }
      clause_ = &clause;
      ReadClause(clause.tokens, blocks_.empty() ? Always() : blocks_.back().guard);
    }
    const Words at = clauses.empty() ? Words() : Words(clauses[0].tokens);
    for (Wording& text : WholeTexts(said_, at, story_))
      body_.tellings.push_back({.when = std::move(text.when), .doer = std::move(text.text)});
    for (Wording& text : WholeTexts(seen_, at, story_))
      body_.tellings.push_back({.when = std::move(text.when), .onlooker = std::move(text.text)});
    return std::move(body_);
  }

 private:
  // The clauses under "if …:".
  struct Block {
    int line = 0;
    int indent = 0;
    Formula guard;
    Formula no_earlier;
  };

  void ReadClause(Words words, const Formula& guard) {
    if (const Parts parts = Match(words, "and|then|afterwards|, ,? *")) {
      is_outcome_ |= words[0].word != "and";
      return ReadClause(parts[0], guard);
    }
    if (ReadBranch(words, guard) || ReadRemark(words) || ReadNeed(words, guard)) return;
    if (const Parts parts = Match(words, "* ,? =and|then|, then? =say|now|end|others *")) {
      ReadClause(parts[0], guard);
      return ReadClause(Words(parts[2].data(), parts[3].size() + 1), guard);
    }
    if (const Parts parts = Match(words, "* ,? =if|when|unless *")) {
      const Formula condition = ReadCondition(parts[2], scope_, story_).value_or(Always());
      return ReadClause(parts[0],
                        All({guard, parts[1][0].word == "unless" ? Not(condition) : condition}));
    }
    if (!ReadSpeech(words, guard)) ReadOutcome(words, guard);
  }

  bool ReadBranch(Words words, const Formula& guard) {
    if (const Parts parts = Match(words, "if it|this|that fails ,? say? $")) {
      body_.tellings.push_back({.when = guard, .failure = Text(parts[0])});
      return true;
    }
    const Parts parts = Match(words, "=otherwise|else? ,? =if|unless|when? *?");
    const bool is_else = !parts[0].empty();
    if (!is_else && parts[1].empty()) return false;
    if (const Parts refusal = Match(words, "otherwise|else ,? say? $ instead?");
        refusal && follows_need_) {
      body_.needs.back().refusal = Text(refusal[0]);
      return true;
    }
    Words rest = parts[2];
    Formula own = is_else ? no_earlier_ : Always();
    if (!parts[1].empty()) {
      Parts split = Match(rest, "* ,? then? =say|now|end|others|stop|move|remove|instead *?");
      if (!split) split = Match(rest, "* =,|then *");
      if (rest.empty() || (!split && !clause_->opens_block)) {
        story_.faults.Fail(words,
                           "this \"if\" has no outcome; write \"if …, now …\" or \"if …, say "
                           "\\\"…\\\"\", or \"only if …\" for what must be so");
        return true;
      }
      Formula condition = ReadCondition(split ? split[0] : rest, scope_, story_).value_or(Always());
      if (parts[1][0].word == "unless") condition = Not(std::move(condition));
      no_earlier_ = All({own, Not(condition)});
      own = All({std::move(own), std::move(condition)});
      rest = split ? Words(split[1].data(), rest.end() - split[1].data()) : Words();
    }
    follows_need_ = false;
    is_outcome_ = true;
    if (rest.empty()) {
      blocks_.push_back({words[0].start.line, clause_->indent, All({guard, own}), no_earlier_});
    } else {
      ReadClause(rest, All({guard, own}));
      follows_need_ = false;
    }
    return true;
  }

  // What is said of the action itself.
  bool ReadRemark(Words words) {
    if (Match(words, "it|this|that is harmful|dangerous|destructive|risky")) {
      body_.harmful = true;
    } else if (Match(words, "it|this|that is talk|speech|conversation")) {
      body_.talk = true;
    } else if (Match(words, "it|this|that is minor")) {
      body_.minor = true;
    } else if (const Parts called = Match(words, "it|this is called $")) {
      body_.phrase = Text(called[0]);
      AddCommand(called[0][0]);
    } else if (Match(words, "understand $ *?")) {
      for (const Token& token : words) {
        if (token.quoted()) AddCommand(token);
      }
    } else {
      return static_cast<bool>(Match(words, "continue_the_action|do_nothing|end_if"));
    }
    return true;
  }

  void AddCommand(const Token& quotation) {
    const auto slot = [&](Words name) {
      const std::optional<Referent> referent = FindReferent(name, scope_, story_);
      if (!referent || referent->quantity != Referent::Quantity::kOne) FailUnknown(name, story_);
      return referent ? referent->term : "";
    };
    body_.commands.push_back(ReadCommand(quotation, slot, story_));
  }

  bool ReadNeed(Words words, const Formula& guard) {
    std::string refusal;
    if (const Parts parts = Match(words, "* ,? or|otherwise|else else? say? $")) {
      words = parts[0];
      refusal = Text(parts[1]);
    }
    Words clause = words;
    if (const Parts only = Match(words,
                                 "only_if|only_when|only_while|provided|requires_that|it_requires_"
                                 "that|this_requires_that that? *")) {
      clause = only[0];
    } else if (const Parts tools = Match(words, "it|this|you? requires|needs|need|takes|require *");
               tools && tools[0][0].word != "to") {
      clause = story_.Keep(Joined(
          WordsAt(scope_.actor.empty() ? "the player has" : "the actor has", words[0]), tools[0]));
    } else if (Match(words, "* must|mustn't|should|needs|need|has_to|have_to *")) {
      if (refusal.empty() && !scope_.library && !Match(words, "*? actor|noun|it|here *?")) {
        refusal =
            Capitalised(absl::StrReplaceAll(TextOf(words), {{"the player must", "you must"},
                                                            {"The player must", "you must"}})) +
            ".";
      }
    } else if (refusal.empty()) {
      return false;
    }
    if (refusal.empty() && !scope_.library) refusal = kNotYet;
    if (const auto condition = ReadCondition(clause, scope_, story_)) {
      body_.needs.push_back({Any({Not(guard), *condition}), refusal, scope_.library});
      follows_need_ = true;
    }
    return true;
  }

  std::string Text(Words quotation) {
    const std::vector<Wording> texts = ReadWordings(quotation, Always(), scope_, story_);
    return texts.empty() ? "" : texts.back().text;
  }

  void Add(Words quotation, const Formula& guard, std::vector<Wording>& to,
           const std::string& before = "", const std::string& after = "") {
    std::vector<Wording> stretches = ReadStretches(quotation[0], guard, scope_, story_);
    if (stretches.empty()) return;
    stretches[0].text.insert(0, (to.empty() ? "" : " ") + before);
    stretches.back().text += after;
    to.insert(to.end(), stretches.begin(), stretches.end());
  }

  bool ReadSpeech(Words words, const Formula& guard) {
    follows_need_ = false;
    if (const Parts parts = Match(words, "=instead? say|print|show|you_see? $ =instead?")) {
      if (style_ != BodyStyle::kRefusal && parts[0].empty() && parts[2].empty()) {
        Add(parts[1], guard, said_);
        return true;
      }
      for (const Wording& text : ReadWordings(parts[1], guard, scope_, story_))
        body_.needs.push_back({Not(text.when), text.text});
    } else if (Match(words, "stop the_action?")) {
      body_.needs.push_back({Not(guard), kNotYet});
    } else if (const Parts others = Match(words, "others|onlookers see $")) {
      Add(others[0], guard, seen_);
    } else if (const Parts speech =
                   Match(words, "* =sees|says|replies|answers|whispers|shouts|asks ,? $")) {
      const std::optional<Referent> who = FindReferent(speech[0], scope_, story_);
      if (!who || who->quantity != Referent::Quantity::kOne) return !FailUnknown(speech[0], story_);
      if (speech[1][0].word == "sees") {
        body_.tellings.push_back(
            {.when = guard, .addressed = Text(speech[2]), .addressee = who->term});
        return true;
      }
      const std::string name = IsVariable(who->term) ? "the " + who->term : story_.The(who->term);
      const std::string lead = Capitalised(name) + " " + speech[1][0].word + ", \"";
      if (style_ == BodyStyle::kRefusal) {
        body_.needs.push_back({Not(guard), lead + Text(speech[2]) + "\""});
      } else {
        Add(speech[2], guard, said_, lead, "\"");
      }
    } else {
      return false;
    }
    return true;
  }

  void ReadOutcome(Words words, const Formula& guard) {
    const Parts marked = Match(words, "=now|instead? * =instead?");
    is_outcome_ |= !marked[0].empty();
    words = marked[1];
    if (std::optional<Passage> ending = ReadEnding(words, story_)) {
      const std::string flag = absl::StrCat("ending-", story_.endings.size() + 1);
      story_.predicates[flag];
      ending->when = Fact(flag);
      body_.harmful |= ending->outcome == Passage::Outcome::kLost && guard.IsEmpty();
      story_.endings.push_back(*std::move(ending));
      body_.changes.push_back({guard, {}, {flag}});
      return;
    }
    if (const Parts move = Match(words, "move * to|into *")) {
      words = story_.Keep(Joined(move[0], WordsAt("is in", words[0]), move[1]));
    } else if (const Parts remove = Match(words, "remove|destroy * from_play?")) {
      words = story_.Keep(Joined(remove[0], WordsAt("is nowhere", words[0])));
    } else if (style_ == BodyStyle::kAction && !is_outcome_) {
      story_.faults.Fail(words, "it is not clear whether " + Shown(words) +
                                    " must be so or comes about; write \"… must be …\" or start "
                                    "with \"now\", or \"say\" before a quotation");
      return;
    }
    for (Change& change : ReadChanges(words, scope_, story_).value_or(std::vector<Change>())) {
      change.guard = All({guard, std::move(change.guard)});
      body_.changes.push_back(std::move(change));
    }
  }

  const BodyStyle style_;
  const Scope& scope_;
  Story& story_;
  Body body_;
  std::vector<Wording> said_;
  std::vector<Wording> seen_;
  const Sentence* clause_ = nullptr;
  std::vector<Block> blocks_;
  Formula no_earlier_;
  bool follows_need_ = false;
  bool is_outcome_ = false;
};

}  // namespace

Body ReadBody(const std::vector<Sentence>& clauses, BodyStyle style, const Scope& scope,
              Story& story) {
  return BodyReader(style, scope, story).Read(clauses);
}

std::optional<Passage> ReadEnding(Words words, Story& story) {
  Parts parts = Match(words, "=end the? story|game *?");
  if (!parts) parts = Match(words, "the? story|game also? =ends|is_over|is_won|is_lost *?");
  if (!parts)
    parts =
        Match(words, "the? player|you also? =wins|win|loses|lose|dies|die the_game|the_story? *?");
  if (!parts) return std::nullopt;
  Passage ending{.source = words};
  for (const Token& token : Joined(parts[0], parts[1])) {
    if (token.quoted()) {
      const bool is_sentence = token.text.size() > 40 || token.text.find(". ") != std::string::npos;
      if (is_sentence) {
        ending.texts = ReadWordings({token}, Always(), {}, story);
      } else {
        ending.title = token.text;
      }
    } else if (IsOneOf(token.word, "finally|victory|success|triumph|happily|well|won|win|wins")) {
      ending.outcome = Passage::Outcome::kWon;
    } else if (IsOneOf(token.word,
                       "defeat|failure|death|loss|disaster|badly|sadly|unhappily|lost|lose|loses|"
                       "die|dies")) {
      ending.outcome = Passage::Outcome::kLost;
    } else if (!IsOneOf(token.word, "end|ends|is|over|in|as|a|saying|with|called|,|(|)")) {
      return std::nullopt;
    }
  }
  return ending;
}

Names ReadCommand(const Token& quotation, const std::function<std::string(Words)>& slot,
                  Story& story) {
  Names command;
  const std::string& text = quotation.text;
  for (size_t at = 0; at < text.size();) {
    const size_t open = std::min(text.find('[', at), text.size());
    for (const Token& word : WordsAt(text.substr(at, open - at), quotation)) {
      if (!word.quoted() && !IsOneOf(word.word, "the|a|an")) command.push_back(word.word);
    }
    const size_t close = text.find(']', open);
    if (close == std::string::npos) break;
    const Words name = story.Keep(WordsAt(text.substr(open + 1, close - open - 1), quotation));
    if (std::string term = name.empty() ? "" : slot(name); !term.empty())
      command.push_back(std::move(term));
    at = close + 1;
  }
  return command;
}

}  // namespace diorama::sentences
