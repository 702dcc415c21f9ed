// What a story's sentences have said, in PDDL's terms. Its Words point into those sentences.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/mediator/sentences/formulas.h"
#include "services/mediator/sentences/text.h"

namespace diorama::sentences {

inline constexpr size_t kMaxThings = 500;  // With rooms, people and topics.
inline constexpr size_t kMaxActions = 500;

// The kinds that have a meaning of their own. The library declares them.
inline constexpr char kObject[] = "object";
inline constexpr char kRoom[] = "room";
inline constexpr char kThing[] = "thing";
inline constexpr char kPerson[] = "character";
inline constexpr char kDoor[] = "door";
inline constexpr char kContainer[] = "container";
inline constexpr char kSupporter[] = "supporter";
inline constexpr char kTopic[] = "topic";

// The variables that every action has.
inline constexpr char kWho[] = "?who";
inline constexpr char kHere[] = "?here";

// Facts that stand for more, until the whole story is known: (%present THING ROOM VIEWER) and
// (%nowhere THING).
inline constexpr char kPresent[] = "%present";
inline constexpr char kNowhere[] = "%nowhere";
// Only then can a character be given a thing, or told of it.
inline constexpr char kInterested[] = "interested-in";

// Text for the player, in which variables stand as in v1::Staging, but by name: "the ?item".
struct Wording {
  Formula when;
  std::string text;
};

// What a word such as "open" says: that (closed …) is false.
struct Adjective {
  std::string predicate;
  bool positive = true;
};

struct KindEntry {
  std::string parent;
  std::vector<Adjective> usually;
  bool library = false;
};

struct Predicate {
  Names kinds;  // Of its arguments.
  // What is said of the first argument when it is true and false: "be closed", "be open";
  // "trust the ?2". Empty if it only keeps the story's books.
  std::string phrase;
  std::string opposite;
  // The predicates that are false of whatever this is true of.
  Names rivals;
  // Where the author first asks about it.
  Words asked;
};

// A room, a thing, a character or a topic.
struct Thing {
  std::string name;  // "brass-key"
  std::string text;  // "brass key"
  std::string kind;
  Words source;  // Where it is first named.
  bool proper = false;
  bool plural = false;
  std::string indefinite;
  std::string pronoun;
  std::string look;  // As in a prompt.
  bool look_is_guessed = false;
  Names synonyms;
  std::vector<Wording> descriptions;
  std::string appearance;  // Until it is first moved.
  // By predicate, as the story starts.
  std::map<std::string, bool> properties;
  // Where it starts: "at", "in", "on" or "has", and the name of the room or holder.
  std::string relation;
  std::string holder;
  // What must be examined to find it.
  std::string hidden_by;
  // The topics that examining it makes known.
  Names reveals;

  bool Is(const std::string& property) const {
    const auto found = properties.find(property);
    return found != properties.end() && found->second;
  }
};

// One direction of the way between two rooms.
struct Way {
  std::string from;
  std::string to;
  std::string direction;
  std::string door;
  bool later = false;  // An action opens it.
};

struct Need {
  Formula condition;
  std::string refusal;
  bool library = false;
};

// For all `variables` of which `guard` holds, `fact` becomes true or false.
struct Change {
  Formula guard;
  std::vector<pddl::TypedName> variables;
  Atom fact;
  bool positive = true;
};

// As v1::Narration, with variables for the addressee and the speaker.
struct Telling {
  Formula when;
  std::string doer;
  std::string onlooker;
  std::string addressed;
  std::string addressee;
  std::string speech;
  std::string speaker;
  std::string failure;
};

// What the clauses of an action or a rule come to.
struct Body {
  std::vector<Need> needs;
  std::vector<Change> changes;
  std::vector<Telling> tellings;
  // Words and variables: {"give", "?item", "to", "?person"}.
  std::vector<Names> commands;
  std::string phrase;  // "give the ?item to the ?person"
  bool harmful = false;
  bool talk = false;
  // It is seldom wanted, so it is offered only to a player who asks for more.
  bool minor = false;
};

struct Parameter {
  std::string variable;
  std::string kind;
  std::string fixed;  // The one object that it may be, if any.
  Formula restriction;
  // What the action's clauses call it.
  Names aliases;
  // The word before it in the action's name.
  std::string after;
};

struct Action : Body {
  std::string name;
  Words source;
  bool library = false;
  // The first is kWho, and one is kHere.
  std::vector<Parameter> parameters;
  // Who may take it. Characters who want something join those of the library's actions.
  Names doers;
  bool for_anyone = false;
  // It changes nothing by itself, so it is offered only on the `occasions` that rules give it.
  bool needs_occasion = false;
  std::vector<Formula> occasions;
};

// "When the alarm is ringing, now …"
struct Trigger {
  Words source;
  Formula when;
  std::vector<Change> changes;
};

// An ending, an objective or an announcement.
struct Passage {
  enum class Outcome { kUnsaid, kWon, kLost };

  Words source;
  Formula when;
  std::string title;
  std::vector<Wording> texts;
  Outcome outcome = Outcome::kUnsaid;
};

struct Remark {
  std::string speaker;
  std::string about;
  Wording wording;
};

struct Secret {
  Atom fact;          // With no arguments for all of its predicate.
  std::string topic;  // Knowing this reveals it.
};

// A condition that something has been done: "the player opens the chest".
struct Event {
  Words subject;
  Words phrase;
  std::string flag;
};

struct Story {
  Story();

  const Thing* Find(const std::string& name) const;
  Thing& At(const std::string& name) { return things[index.at(name)]; }
  const Thing& At(const std::string& name) const { return things[index.at(name)]; }
  // Null, with a fault, past the limit.
  Thing* Add(Thing thing);
  // Lets `words`, and their last words, stand for the thing.
  void Call(const Thing& thing, const std::string& words);

  bool IsKindOf(const std::string& kind, const std::string& ancestor) const;
  bool IsA(const std::string& name, const std::string& kind) const {
    return IsKindOf(At(name).kind, kind);
  }
  Names AllOf(const std::string& kind) const;
  // The kind that these words name, in the singular or the plural. Empty if none.
  std::string KindCalled(const std::string& words) const;
  std::string AddKind(const std::string& words, const std::string& parent, bool library = false);

  std::optional<Adjective> FindAdjective(const std::string& words) const;
  // The same, but a new word becomes a new property.
  Adjective AdjectiveFor(const std::string& words);
  // The name of the predicate that has this `phrase`, which is declared if it is new.
  std::string PredicateFor(const std::string& words, size_t arity, const std::string& phrase);
  // A new fact with no arguments, named after `words`.
  std::string AddFlag(const std::string& words);

  // "the brass key", "Martha", "the player".
  std::string The(const std::string& name) const;

  // Keeps words that were put together for as long as the story.
  Words Keep(std::vector<Token> words) { return kept.emplace_back(std::move(words)); }

  Faults faults;
  std::deque<std::vector<Token>> kept;
  std::deque<std::vector<Sentence>> kept_clauses;

  std::string title;
  std::string author;
  std::string tagline;
  std::string colour;
  std::string building;
  std::string opening;

  std::map<std::string, KindEntry> kinds;
  absl::flat_hash_map<std::string, std::string> kind_words;
  std::map<std::string, Adjective> adjectives;
  std::map<std::string, Predicate> predicates;
  // By the last word of a name, what such a thing usually is.
  absl::flat_hash_map<std::string, std::vector<Adjective>> usual_by_name;
  // "murderer", and its predicate.
  std::map<std::string, std::string> roles;

  std::deque<Thing> things;
  absl::flat_hash_map<std::string, size_t> index;
  // By their last words, or for a person any word, the things that may be meant.
  absl::flat_hash_map<std::string, Names> short_names;
  std::string player;
  std::vector<Way> ways;

  // True at the start, besides what the things and ways say.
  std::vector<Atom> facts;
  std::vector<std::vector<Atom>> open_facts;
  std::set<std::pair<std::string, std::string>> interests;
  // Each is true at some time: the character, and the fact that they want true or false.
  std::vector<std::pair<std::string, Change>> wants;
  std::vector<Secret> secrets;

  std::deque<Action> actions;
  // The first words of all commands.
  std::set<std::string> verbs;
  std::vector<Event> events;
  std::vector<Trigger> triggers;
  std::vector<Passage> endings;
  std::vector<Passage> objectives;
  std::vector<Passage> announcements;
  std::vector<Remark> remarks;
};

// The words for the player, whatever their name.
inline constexpr char kPlayerWords[] = "player|you|yourself|i|me|myself|we";

// The argument that a fact gives a place to, if it is one of at, in, on and has.
const std::string* PlacedBy(const Atom& fact);

}  // namespace diorama::sentences
