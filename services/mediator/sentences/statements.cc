#include "services/mediator/sentences/statements.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/mediator/sentences/bodies.h"
#include "services/mediator/sentences/conditions.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/relations.h"
#include "services/mediator/sentences/wordings.h"

namespace diorama::sentences {
namespace {

// Null after a fault.
Thing* Named(Words words, Story& story) {
  const std::string name = FindThing(words, story);
  if (name.empty()) FailUnknown(words, story);
  return name.empty() ? nullptr : &story.At(name);
}

// Of "when the lamp is lit"; always, for no words.
Formula ConditionIn(Words words, const Scope& scope, Story& story) {
  if (words.empty()) return Always();
  const Parts parts = Match(words, ",? =when|if|while|once|after|until|unless *");
  if (!parts) {
    story.faults.Fail(
        words, Shown(words) +
                   " follows a quotation; start it with \"when\", or end the sentence before it");
    return Always();
  }
  Formula condition = ReadCondition(parts[1], scope, story).value_or(Always());
  return IsOneOf(parts[0][0].word, "until|unless") ? Not(std::move(condition)) : condition;
}

Scope About(const Thing& thing) {
  Scope scope;
  for (const char* word : {"it", "noun", "he", "she", "they"})
    scope.aliases.push_back({word, thing.name, thing.kind});
  return scope;
}

// Those with conditions come first, whatever the order of the sentences.
void AddWordings(const std::vector<Wording>& more, std::vector<Wording>& all) {
  all.insert(all.end(), more.begin(), more.end());
  std::ranges::stable_partition(all, [](const Wording& one) { return !one.when.IsEmpty(); });
}

// The first that follows the sentence, with or without a colon.
Words QuotationAfter(const Sentence& sentence) {
  if (!sentence.quotation.empty() || sentence.body.empty()) return sentence.quotation;
  const Parts parts = Match(sentence.body[0].tokens, "say? $");
  return parts ? parts[0] : Words();
}

void ReadDetail(const Statement& statement, Story& story) {
  const Parts& parts = statement.parts;
  const std::string& what = parts[0].back().word;
  Thing* thing = Named(parts[1], story);
  if (thing == nullptr) return;
  const std::string& text = parts[2][0].text;
  if (what == "description" || what == "text") {
    const Scope scope = About(*thing);
    AddWordings(ReadWordings(parts[2], ConditionIn(parts[3], scope, story), scope, story),
                thing->descriptions);
  } else if (what == "appearance") {
    for (const Wording& one : ReadWordings(parts[2], Always(), About(*thing), story))
      thing->appearance = one.text;
  } else {
    (what == "name" ? thing->text : thing->indefinite) = text;
  }
}

void ReadLook(const Statement& statement, Story& story) {
  const Words words = statement.parts[1];
  const std::string look = words[0].quoted() ? words[0].text : TextOf(words);
  if (Match(statement.parts[0], "the? building|setting|story") &&
      FindThing(statement.parts[0], story).empty()) {
    story.building = look;
  } else if (Thing* thing = Named(statement.parts[0], story)) {
    thing->look = look;
    thing->look_is_guessed = false;
  }
}

void ReadSetting(const Statement& statement, Story& story) {
  const Words words = WithoutArticle(statement.parts[0]);
  story.building = words[0].quoted() ? words[0].text : TextOf(words);
}

void ReadHeading(const Statement& statement, Story& story) {
  const std::string& what = statement.parts[0][0].word;
  const std::string& text = statement.parts[1][0].text;
  if (IsOneOf(what, "colour|color") &&
      !(text.size() == 7 && text[0] == '#' &&
        std::all_of(text.begin() + 1, text.end(), absl::ascii_isxdigit))) {
    story.faults.Fail(statement.parts[1], "a story's colour is written like \"#8a5a36\"");
    return;
  }
  (what == "title"                                ? story.title
   : what == "author"                             ? story.author
   : IsOneOf(what, "colour|color")                ? story.colour
   : IsOneOf(what, "opening|introduction|begins") ? story.opening
                                                  : story.tagline) = text;
}

void ReadSynonyms(const Statement& statement, Story& story) {
  Thing* thing = Named(statement.parts[1], story);
  for (const Token& token : statement.parts[0]) {
    if (thing == nullptr || !token.quoted()) continue;
    for (size_t at = 0; at < token.text.size();) {
      const size_t end = std::min(token.text.find('/', at), token.text.size());
      AddName(thing->synonyms, NormalizeName(token.text.substr(at, end - at)));
      at = end + 1;
    }
  }
}

void ReadObjective(const Statement& statement, Story& story) {
  story.objectives.push_back({statement.sentence->tokens,
                              ConditionIn(statement.parts[1], {}, story), "",
                              ReadWordings(statement.parts[0], Always(), {}, story)});
}

void ReadEnd(const Statement& statement, Story& story) {
  Words condition = statement.parts[1];
  std::vector<Token> head = Joined(statement.parts[0], {});
  if (const Parts parts = Match(condition, "* ,? saying|with|called? $")) {
    condition = parts[0];
    head.push_back(parts[1][0]);
  }
  Passage ending = ReadEnding(story.Keep(std::move(head)), story).value_or(Passage());
  ending.source = statement.sentence->tokens;
  const std::optional<Formula> when = ReadCondition(condition, {}, story);
  if (!when) return;
  ending.when = *when;
  if (ending.outcome == Passage::Outcome::kUnsaid) ending.outcome = Passage::Outcome::kWon;
  if (const Words text = QuotationAfter(*statement.sentence); !text.empty())
    ending.texts = ReadWordings(text, Always(), {}, story);
  story.endings.push_back(std::move(ending));
}

void AddRemark(Words speaker, Words about, Words quotation, Words when, Story& story) {
  const Thing* thing = Named(speaker, story);
  if (thing == nullptr) return;
  const Scope scope = About(*thing);
  if (!story.IsA(thing->name, kPerson)) {
    // "The note says …"
    return AddWordings(ReadWordings(quotation, ConditionIn(when, scope, story), scope, story),
                       story.At(thing->name).descriptions);
  }
  const std::optional<Referent> topic = about.empty() ? Referent() : FindKnown(about, {}, story);
  if (!topic) return;
  const std::vector<Wording> texts =
      ReadWordings(quotation, ConditionIn(when, scope, story), scope, story);
  for (const std::string& name : CandidatesOf(*topic, story)) {
    for (const Wording& text : texts) story.remarks.push_back({thing->name, name, text});
  }
}

void ReadRemark(const Statement& statement, Story& story) {
  const Parts& parts = statement.parts;
  Words about;
  Words when = parts[2];
  if (const Parts more = Match(when, ",? when|if? asked|told? about|of *")) {
    const Parts split = Match(more[0], "* =when|if|while|once|after|until|unless *");
    about = split ? split[0] : more[0];
    when = more[0].subspan(about.size());
  }
  AddRemark(parts[0], about, parts[1], when, story);
}

void ReadAnswer(const Statement& statement, Story& story) {
  AddRemark(statement.parts[1], statement.parts[0], statement.parts[2], statement.parts[3], story);
}

void ReadComment(const Statement& statement, Story& story) {
  const Words quotation = QuotationAfter(*statement.sentence);
  const Parts split = Match(statement.parts[1], "* =when|if|while|once|until|unless *");
  const Words about = split ? split[0] : statement.parts[1];
  if (quotation.empty())
    story.faults.Fail(statement.sentence->tokens,
                      "this does not say what is said; write Martha says \"…\" about the letter");
  AddRemark(statement.parts[0], about, quotation, statement.parts[1].subspan(about.size()), story);
}

std::vector<Atom> Assert(Words words, Story& story) {
  std::vector<Atom> facts;
  for (const Change& change : ReadChanges(words, {}, story).value_or(std::vector<Change>())) {
    const Atom& fact = change.fact;
    const bool is_unary = fact.arguments.size() == 1 && !fact.predicate.starts_with('%');
    if (!change.variables.empty() || fact.predicate.starts_with('%')) {
      story.faults.Fail(words,
                        "the story's start is told of one thing at a time; name each, or write \"A "
                        "guard is usually …\"");
    } else if (is_unary) {
      story.At(fact.arguments[0]).properties[fact.predicate] = change.positive;
    } else if (const std::string* placed = PlacedBy(fact); placed != nullptr && change.positive) {
      Thing& thing = story.At(*placed);
      thing.relation = fact.predicate;
      thing.holder = fact.arguments[fact.predicate == "has" ? 0 : 1];
    } else if (change.positive) {
      story.facts.push_back(fact);
    }
    if (change.positive) facts.push_back(fact);
  }
  return facts;
}

void ReadSecret(const Statement& statement, Story& story) {
  for (Atom& fact : Assert(statement.parts[0], story)) story.secrets.push_back({std::move(fact)});
}

// "reveals" is a rule about examining. It is read with the other rules.
void ReadRevealing(const Statement& statement, Story& story) {
  Thing* thing = Named(statement.parts[0], story);
  const Words what = statement.parts[1];
  for (const Words one : what[0].word == "that" ? std::vector{what} : SplitList(what)) {
    const std::optional<Referent> topic = FindKnown(one, {}, story);
    if (thing == nullptr || !topic || IsVariable(topic->term)) continue;
    if (story.IsA(thing->name, kPerson)) {
      story.facts.push_back({"knows", {thing->name, topic->term}});
    } else if (story.IsA(topic->term, kTopic)) {
      thing->reveals.push_back(topic->term);
    } else {
      story.At(topic->term).hidden_by = thing->name;
      story.At(topic->term).properties["hidden"] = true;
    }
  }
}

void ReadAccepting(const Statement& statement, Story& story) {
  const Thing* person = Named(statement.parts[0], story);
  for (const Words one : SplitList(statement.parts[1], /*or_too=*/true)) {
    const std::optional<Referent> thing = FindReferent(one, {}, story);
    if (!thing) FailUnknown(one, story);
    if (person == nullptr || !thing) continue;
    for (const std::string& name : CandidatesOf(*thing, story))
      story.interests.emplace(person->name, name);
  }
}

void ReadFact(const Statement& statement, Story& story) {
  const Words words = statement.sentence->tokens;
  const Parts identity = Match(words, "the * is secretly? either|one_of? *");
  if (identity && !identity[1][0].quoted()) {
    // "The murderer" is a role if it names nothing, or only a topic, and what it is names
    // something.
    const std::string name = FindThing(words.first(identity[0].size() + 1), story);
    const std::vector<Words> others = SplitList(identity[1], /*or_too=*/true);
    if ((name.empty() || story.IsA(name, kTopic)) && !others.empty() &&
        !FindThing(others[0], story).empty()) {
      const std::string role = RoleFor(identity[0], story);
      if (!name.empty()) story.secrets.push_back({{role}, name});
    }
  }
  if (Match(words, "* is|are either|one_of *") || Match(words, "either *") ||
      Match(words, "* is|are|has * or *")) {
    std::vector<Token> plain = Joined(words, {});
    if (const Parts parts = Match(words, "* is one_of *")) {
      plain = Joined(parts[0], WordsAt("is", words[0]), parts[1]);
      for (Token& token : plain) token = token.word == "and" ? WordsAt("or", token)[0] : token;
    }
    if (const auto facts = ReadAlternatives(story.Keep(std::move(plain)), story)) {
      story.open_facts.push_back(*facts);
      for (const Atom& fact : *facts) {
        if (PlacedBy(fact) == nullptr) story.secrets.push_back({fact});
      }
    }
  } else if (!StartsWithName(words, {}, story) && !Match(words, "* is|are|has|knows|wants *")) {
    story.faults.Fail(
        words,
        "cannot read " + Shown(words) +
            "; a sentence says what something is or where, as in \"The lamp is in the Hall.\" Text "
            "for the player goes in quotation marks, and a comment in [brackets]");
  } else {
    const bool is_secret = static_cast<bool>(Match(words, "* secretly *"));
    for (Atom& fact : Assert(words, story)) {
      if (is_secret) story.secrets.push_back({std::move(fact)});
    }
  }
}

struct Form {
  const char* pattern;
  void (*read)(const Statement&, Story&);
  int subject = -1;  // Among its parts.
  bool comes_first = false;
};

constexpr Form kForms[] = {
    {"the? story|game? =title|author|headline|tagline|colour|color|opening|introduction|begins "
     "is|with? $",
     ReadHeading},
    {"the? story|game =description|genre is $", ReadHeading},
    {"the? story|game is_set|takes_place in|at|on|aboard *", ReadSetting},
    {"the? objective|goal|task|hint is $ *?", ReadObjective},
    {"the? =description|text|initial_appearance|printed_name|indefinite_article of * is $ *?",
     ReadDetail},
    {"understand * as *", ReadSynonyms},
    {"it is a? secret that *", ReadSecret, -1, true},
    {"nobody|no_one knows that *", ReadSecret, -1, true},
    {"* says|replies|answers|greets_the_player_with|reads ,? $ *?", ReadRemark, 0},
    {"* says about|of *", ReadComment, 0},
    {"* "
     "looks_like|look_like|is_built_as|is_furnished_as|is_shown_as|is_drawn_as|is_described_as|is_"
     "furnished_like *",
     ReadLook, 0},
    {"* reveals|reveal|mentions|hides|conceals|tells_of *", ReadRevealing, 0, true},
    {"* accepts|will_accept|is_interested_in *", ReadAccepting, 0},
    {"* knows|know *", ReadFact, 0, true},
    {"* wants|want|wishes|desires *", ReadFact, 0},
};

}  // namespace

std::optional<Statement> AsStatement(const Sentence& sentence, Story& story) {
  const Words words = sentence.tokens;
  if (const Parts parts = Match(words, "* ,? when|if|once|as_soon_as *");
      parts && ReadEnding(parts[0], story))
    return Statement{&sentence, parts, ReadEnd};
  if (const Parts parts =
          Match(words, "when|if? asked|told about|of * , * says|replies|answers ,? $ *?"))
    return Statement{&sentence, parts, ReadAnswer, parts[1]};
  // The rest could be mistaken for a clause of a rule, or of a sentence that sets the stage.
  const Parts understood = Match(words, "understand * as *");
  if (Match(words, "to|when|whenever|if|once|after|before|instead|check|carry|report *") ||
      (understood && understood[1][0].word.ends_with("ing") && !understood[1][0].capitalised())) {
    return std::nullopt;
  }
  for (const Form& form : kForms) {
    const Parts parts = Match(words, form.pattern);
    if (!parts) continue;
    if (form.subject < 0) return Statement{&sentence, parts, form.read, {}, form.comes_first};
    const Words subject = parts[form.subject];
    if (Match(
            subject,
            "*? is|are|carries|can|cannot|can't|may|never|not|won't|keeps|tells|requires|stays|who "
            "*?") ||
        (form.read == ReadRevealing && Match(words, "* only *"))) {
      continue;
    }
    return Statement{&sentence, parts, form.read, subject, form.comes_first};
  }
  return std::nullopt;
}

Statement AsFact(const Sentence& sentence) {
  return {.sentence = &sentence,
          .read = ReadFact,
          .comes_first = static_cast<bool>(Match(sentence.tokens, "* is *"))};
}

void Describe(Words subject, Words quotation, Story& story) {
  const std::string name = FindThing(subject, story);
  if (name.empty()) {
    story.faults.Fail(quotation,
                      "it is not clear what this quotation describes; write: The description of "
                      "the lamp is \"…\"");
    return;
  }
  Thing& thing = story.At(name);
  AddWordings(ReadWordings(quotation, Always(), About(thing), story), thing.descriptions);
}

void GiveAnswers(Story& story) {
  std::ranges::stable_partition(story.remarks,
                                [](const Remark& one) { return !one.wording.when.IsEmpty(); });
  for (Action& action : story.actions) {
    // Asking is the talk by which the doer comes to know what another knows.
    const auto learns = std::ranges::find_if(action.changes, [](const Change& change) {
      return change.fact.predicate == "knows" && change.fact.arguments[0] == kWho &&
             IsVariable(change.fact.arguments[1]);
    });
    if (!action.talk || !action.library || learns == action.changes.end()) continue;
    const std::string& person = action.parameters[1].variable;
    for (const Remark& remark : story.remarks) {
      if (remark.about.empty()) continue;
      action.tellings.push_back(
          {.when = All({Same(person, remark.speaker), Same(learns->fact.arguments[1], remark.about),
                        remark.wording.when}),
           .speech = remark.wording.text,
           .speaker = person});
    }
  }
}

Sentence RuleAt(const std::string& text, const Token& at) {
  Faults ignored;
  std::vector<Sentence> read = ReadSentences(text, ignored);
  Sentence rule = std::move(read.at(0));
  const auto place = [&](Sentence& sentence) {
    for (Token& token : sentence.tokens) {
      token.start = at.start;
      token.end = at.end;
    }
  };
  place(rule);
  std::ranges::for_each(rule.body, place);
  return rule;
}

}  // namespace diorama::sentences
