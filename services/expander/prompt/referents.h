// What a noun phrase stands for: things old or new, a part of one, the room, or nothing solid.
#pragma once

#include <optional>
#include <string>

#include "services/expander/prompt/chunks.h"
#include "services/expander/prompt/discourse.h"
#include "services/expander/prompt/rooms.h"

namespace diorama::expander {

struct Referent {
  enum Type {
    kThings,  // With no members, those that are most in mind: "it", "the left".
    kShell,
    kRoom,
    kComponent,  // What a thing is made up of: its drawers.
    kQualities,  // No noun: "red".
    kIdea,
    kUnknown,
  };

  Type type = kThings;
  Members members;
  bool fresh = false;      // They come in here.
  bool described = false;  // More is said of their look.
  bool plural = false;
  bool each = false;  // The part is of each of them.
  std::string part;   // A value of the parts' list.
  std::string shell;
  std::string wall;
  bool opposite = false;  // "the opposite wall"
  int room = 0;
  bool fresh_room = false;
  std::optional<int> storey;
  std::string reading;  // As in Passage.
};

class Referents {
 public:
  struct Context {
    Rooms::Standing standing;
    int room = 0;
    bool placed = false;     // The text says where it is.
    bool ground = false;     // It is a locative's object.
    bool purpose = false;    // It follows "for".
    bool described = false;  // It follows "is" or "made of".
    Members holder;
    Members figure;
    Members antecedent;  // Of "which".
  };

  Referents(const Lexicon& lexicon, Kinds& kinds, Discourse& discourse, Rooms& rooms)
      : lexicon_(lexicon), kinds_(kinds), discourse_(discourse), rooms_(rooms) {}

  Referent Resolve(const NounPhrase& phrase, const Context& context);

  // Keeps what `phrase` names out of the room. Returns the reading; nothing if it names nothing.
  std::string Bar(const NounPhrase& phrase, int room);

  // Those that "a table for six" implies.
  Members Chairs(int count, int room);

  void Describe(const NounPhrase& qualities, const Members& members);
  // Whether words with no noun are more likely said of the room: "small and messy".
  bool IsAboutRoom(const NounPhrase& qualities) const;
  // Whether a measure could be that of the thing, and not of the room.
  bool Suits(const Measure& measure, int individual) const;

 private:
  Referent ResolveHeadless(const NounPhrase& phrase, const Context& context);
  std::optional<Referent> ResolvePart(const NounPhrase& phrase, const Context& context);
  std::optional<Referent> ResolveShell(const NounPhrase& phrase, const Context& context);
  std::optional<Referent> ResolveComponent(const NounPhrase& phrase, const Context& context);
  std::optional<Referent> ResolveThings(const NounPhrase& phrase, const Context& context);
  Referent ResolveRest(const NounPhrase& phrase, const Context& context);
  Members Recall(const std::vector<Word>& words, int room);
  Members Narrow(const NounPhrase& phrase, const Members& whole);
  Referent Introduce(const NounPhrase& phrase, Kind kind, const Attributes& attributes, int room);

  const Lexicon& lexicon_;
  Kinds& kinds_;
  Discourse& discourse_;
  Rooms& rooms_;
  std::string last_part_;  // What "the other" is of: "on one side, and on the other".
  std::string last_shell_;
};

}  // namespace diorama::expander
