#include "services/mediator/sentences/reader.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/mediator/sentences/claims.h"
#include "services/mediator/sentences/conditions.h"
#include "services/mediator/sentences/declarations.h"
#include "services/mediator/sentences/english.h"
#include "services/mediator/sentences/rules.h"
#include "services/mediator/sentences/statements.h"
#include "services/mediator/sentences/things.h"

namespace diorama::sentences {
namespace {

// An author's sentences, sorted by when they can be read.
struct Sorted {
  Claims claims;
  Usage usage;
  std::vector<Statement> statements;
  std::vector<Rule> rules;
  // A subject, and the quotation that follows its sentence.
  std::vector<std::pair<Words, Words>> descriptions;
};

void NoteWhoActs(const Sentence& sentence, Usage& usage) {
  const Words words = sentence.tokens;
  for (size_t i = 1; i < words.size(); ++i) {
    const bool is_person = words[i - 1].capitalised() && (i < 2 || words[i - 2].word != "the");
    if (IsOneOf(words[i].word, "wants|knows|carries|wears|trusts|accepts|keeps") ||
        (is_person && IsOneOf(words[i].word, "has|says|can|must|holds|stays|tells"))) {
      usage.acting.insert(PddlName(words[i - 1].word));
    }
    if (words[i].capitalised() &&
        IsOneOf(words[i - 1].word, "ask|asks|asking|tell|tells|telling|either"))
      usage.acting.insert(PddlName(words[i].word));
    if (words[i].capitalised() && words[i - 1].word == "to" &&
        Match(words.first(i), "*? give|gives|giving|show|shows|showing|talk|talks|talking *"))
      usage.acting.insert(PddlName(words[i].word));
  }
  for (const Sentence& clause : sentence.body) NoteWhoActs(clause, usage);
}

class Sorter {
 public:
  Sorter(ReadStory& read, Sorted& sorted) : read_(read), story_(read.story), sorted_(sorted) {}

  void Sort(Sentence& sentence) {
    if (ReadTitle(sentence)) return;
    NameThePronouns(sentence);
    NoteWhoActs(sentence, sorted_.usage);
    Claims& claims = sorted_.claims;
    if (std::optional<Statement> statement = AsStatement(sentence, story_)) {
      if (!statement->subject.empty()) SetSubject(statement->subject, claims.all.size());
      sorted_.statements.push_back(*statement);
    } else if (std::optional<Rule> rule = AsRule(sentence, story_)) {
      if (!rule->who.empty()) SetSubject(rule->who, claims.all.size());
      // "Martha stays in the Attic" says where she is, too.
      if (const Parts parts = Match(sentence.tokens, "* stays|stay|remains =in|at *");
          parts && rule->when.empty())
        ReadClaims(story_.Keep(Joined(parts[0], WordsAt("is in", parts[1][0]), parts[2])), story_,
                   claims);
      sorted_.rules.push_back(*std::move(rule));
    } else if (!sentence.body.empty()) {
      story_.faults.Fail(sentence.body[0].tokens,
                         "this belongs to no action or rule; start one with \"To …:\", \"After "
                         "…:\" or \"When …:\", or end the sentence before it with a full stop");
    } else if (const size_t before = claims.all.size();
               ReadClaims(sentence.tokens, story_, claims)) {
      SetSubject(claims.subject, before);
      if (!sentence.quotation.empty())
        sorted_.descriptions.emplace_back(claims.subject, sentence.quotation);
    } else {
      sorted_.statements.push_back(AsFact(sentence));
    }
    for (const Words words : std::exchange(claims.deferred, {})) {
      const Sentence& made = read_.made.emplace_back(Sentence{Joined(words, {})});
      sorted_.statements.push_back(AsStatement(made, story_).value_or(AsFact(made)));
    }
  }

 private:
  // "The Sealed Letter" by Ann Other, and then perhaps the words that the story opens with.
  bool ReadTitle(const Sentence& sentence) {
    const Parts parts = Match(sentence.tokens, "$ *?");
    if (!parts || !(parts[1].empty() || parts[1][0].word == "by")) return false;
    if (!story_.title.empty() || !sorted_.claims.subject.empty()) {
      sorted_.descriptions.emplace_back(sorted_.claims.subject, parts[0]);
      return true;
    }
    story_.title = parts[0][0].text;
    if (parts[1].size() > 1)
      story_.author = parts[1][1].quoted() ? parts[1][1].text : TextOf(parts[1].subspan(1));
    if (!sentence.quotation.empty()) story_.opening = sentence.quotation[0].text;
    return true;
  }

  void SetSubject(Words subject, size_t first_claim) {
    sorted_.claims.subject = subject;
    const std::vector<Claim>& all = sorted_.claims.all;
    bool is_person = !subject.empty() && subject[0].capitalised() &&
                     WithoutArticle(subject).size() == subject.size();
    const std::string kind = subject.empty() ? "" : story_.KindCalled(subject.back().word);
    is_person |= !kind.empty() && story_.IsKindOf(kind, kPerson);
    for (size_t i = first_claim; i < all.size(); ++i) {
      is_person |= all[i].type == Claim::Type::kKind && all[i].subject.data() == subject.data() &&
                   story_.kinds.contains(all[i].word) && story_.IsKindOf(all[i].word, kPerson);
    }
    if (is_person) person_ = subject;
  }

  // Puts names in place of "It", "She", "Its description" and "The description".
  void NameThePronouns(Sentence& sentence) {
    const Words subject = sorted_.claims.subject;
    const Words words = sentence.tokens;
    const bool is_personal = IsOneOf(words[0].word, "he|she|his|her");
    const Words meant = is_personal && !person_.empty() ? person_ : subject;
    if (meant.empty() || Match(words, "it is a? secret that *")) return;
    std::vector<Token> name = Joined(meant, {});
    for (Token& token : name) {
      token.start = words[0].start;
      token.end = words[0].end;
    }
    if (is_personal)
      sorted_.usage.pronouns[PddlName(name.back().word)] =
          IsOneOf(words[0].word, "he|his") ? "he" : "she";
    if (const Parts parts = Match(
            words,
            "the|its|his|her|their "
            "=description|initial_appearance|printed_name|matching_key|indefinite_article is *")) {
      sentence.tokens = Joined(Joined(WordsAt("the", words[0]), parts[0], WordsAt("of", words[0])),
                               name, Joined(WordsAt("is", words[0]), parts[1]));
    } else if (Match(words, "it|he|she|they *")) {
      sentence.tokens = Joined(name, words.subspan(1));
    } else if (Match(words, "* is|are|unlocks *? it") &&
               !Match(words, "*? when|if|to|after|instead|can *")) {
      sentence.tokens = Joined(words.first(words.size() - 1), name);
    } else if (const Parts inverted = Match(words, "=in|on|inside|under|behind it *")) {
      sentence.tokens = Joined(inverted[0], name, inverted[1]);
    }
  }

  ReadStory& read_;
  Story& story_;
  Sorted& sorted_;
  Words person_;
};

// What hides or reveals something is a rule about examining it.
void AddFindingRules(ReadStory& read, std::vector<Rule>& rules) {
  Story& story = read.story;
  const auto add = [&](const std::string& text, const Thing& about) {
    const Sentence& made =
        read.made.emplace_back(RuleAt(text, about.source.empty() ? Token() : about.source[0]));
    if (std::optional<Rule> rule = AsRule(made, story)) rules.push_back(*std::move(rule));
  };
  for (const Thing& thing : story.things) {
    for (const std::string& topic : thing.reveals)
      add(absl::StrCat("After someone examines the ", thing.name, ": now the actor knows the ",
                       topic, "."),
          thing);
    if (thing.hidden_by.empty()) continue;
    add(absl::StrCat("After examining the ", thing.hidden_by, " when the ", thing.name,
                     " is hidden: now the ", thing.name, " is found; now the ", thing.name,
                     thing.Is("portable") ? " is carried by the actor" : " is here",
                     "; say \"You search [the ", thing.hidden_by, "], and find [a ", thing.name,
                     "].\""),
        thing);
  }
}

// A topic such as "that Julian is the murderer" is what reveals that fact.
void LinkSecrets(Story& story) {
  for (size_t i = 0; i < story.things.size(); ++i) {
    const Thing topic = story.things[i];
    if (topic.kind != kTopic || !Match(topic.source, "that *") ||
        !StartsWithName(topic.source.subspan(1), {}, story))
      continue;
    const Faults before = story.faults;
    for (const Change& change :
         ReadChanges(topic.source.subspan(1), {}, story).value_or(std::vector<Change>())) {
      for (Secret& secret : story.secrets) {
        if (secret.fact == change.fact) secret.topic = topic.name;
      }
    }
    story.faults = before;
  }
}

}  // namespace

void Read(const std::string& library, const std::string& text, ReadStory& read) {
  Story& story = read.story;
  read.library = ReadSentences(library, story.faults);
  std::vector<Rule> everyday;
  for (const Sentence* sentence : ReadDeclarations(read.library, true, story)) {
    if (std::optional<Rule> rule = AsRule(*sentence, story)) {
      everyday.push_back(*std::move(rule));
    } else {
      story.faults.Fail(
          sentence->tokens,
          "the library holds only kinds, properties and actions; move this to a story");
    }
  }
  for (const char* kind : {kRoom, kThing, kPerson, kDoor, kContainer, kSupporter, kTopic}) {
    if (!story.kinds.contains(kind))
      story.faults.Fail({}, absl::StrCat("the library must declare the kind ", kind));
  }
  for (const char* property :
       {"closed", "locked", "openable", "lockable", "portable", "wearable", "hidden"})
    story.AdjectiveFor(property);
  read.library_failed = story.faults.failed();
  if (read.library_failed) return;

  read.sentences = ReadSentences(text, story.faults);
  Sorted sorted;
  Sorter sorter(read, sorted);
  for (Sentence* sentence : ReadDeclarations(read.sentences, false, story)) sorter.Sort(*sentence);
  const std::vector<SettledClaim> claims = MakeThings(sorted.claims.all, sorted.usage, story);
  PlaceThings(claims, story);
  if (story.Find(story.player) == nullptr || !story.IsA(story.player, kPerson) ||
      story.faults.full())
    return;

  const Faults own = std::exchange(story.faults, {});
  ReadRules(everyday, true, story);
  read.library_failed = story.faults.failed();
  if (read.library_failed) return;
  story.faults = own;

  NoteVerbs(sorted.rules, story);
  std::ranges::stable_partition(sorted.statements, &Statement::comes_first);
  for (const Statement& statement : sorted.statements) {
    if (!story.faults.full()) statement.read(statement, story);
  }
  for (const auto& [subject, quotation] : sorted.descriptions) Describe(subject, quotation, story);
  AddFindingRules(read, sorted.rules);
  ReadRules(sorted.rules, false, story);
  RecordEvents(story);
  GiveAnswers(story);
  LinkSecrets(story);
}

}  // namespace diorama::sentences
