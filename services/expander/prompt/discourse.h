// The individuals that a text has spoken of so far, which of them its words refer back to, and
// where it has put them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/expander/prompt/description.h"
#include "services/expander/prompt/kinds.h"

namespace diorama::expander {

// "on the left of the desk", "nearby", "in the corner"
struct Locative {
  // A value of the prepositions' list, and of the parts' list if it names one.
  std::string how;
  std::string part;
  // What it is measured from: things, or a part of the shell or "room". With neither, it is the
  // thing that is most in mind.
  Members ground;
  std::string shell;
  std::string wall;
  bool each = false;      // "on each side", "in every corner"
  bool for_each = false;  // "on each desk"
  bool both = false;      // "on both sides"
  bool plural = false;    // "beside them"
  bool pronoun = false;
  bool own = false;  // "to its right"
  bool hung = false;
  // It is only what "with" implies, and gives way to what is said outright.
  bool weak = false;
  int passage = 0;
};

class Discourse {
 public:
  explicit Discourse(Kinds& kinds) : kinds_(kinds) {}

  // Empty if the text has more things than a room can hold.
  Members Introduce(Group group, const Attributes& attributes);

  // Those that "the red chairs" are. Empty if there are none.
  Members Recall(const Kind& kind, const std::vector<std::string>& words, const Attributes& said,
                 bool plural, int room) const;
  // The last that were several, other than `but`.
  Members Several(const Members& but = {}) const;
  // The last that look so: "the red one".
  Members LookingLike(const Attributes& said) const;
  // The one of `several` that stands on the "left" or "right"; or all, for another `side`.
  Members OnSide(const Members& several, const std::string& side) const;
  // The last two that stand on the floor, other than `but`.
  Members LastTwo(const Members& but) const;
  // That which "another" is like.
  Members LastFigure() const { return mentions_.empty() ? Members() : mentions_.back(); }
  bool IsSingledOut(int individual) const { return states_[individual].singled_out; }
  // The last that "it" or "them" may be.
  Members InMind(bool plural) const;
  // `count` of `whole` that have not been singled out yet, or with 0 all of those.
  Members SingleOut(const Members& whole, int count);

  // Makes `figure` so many for each of `hosts`, and returns them all.
  Members ForEach(const Members& figure, const Members& hosts);

  // A thing in the background is less in mind than the one before it.
  void Mention(const Members& members, bool background = false);
  void Describe(const Members& members, const Attributes& said);

  // Gives `where` the ground that it only implies, for all of `figure` at once.
  void Anchor(const Members& figure, Locative& where, const Members& holder = {}) const;

  // Returns the figure, which "on each side" may have made more. `holder` is what it came "with".
  Members Relate(Members figure, Locative where, const Members& holder = {});

  // Sets down what the sentence left in the air.
  void EndSentence();

  const Group& GroupOf(int individual) const {
    return said_.groups[said_.individuals[individual].group];
  }
  const Kind& KindOf(int individual) const { return GroupOf(individual).kind; }
  int GroupIndexOf(int individual) const { return said_.individuals[individual].group; }
  const Attributes& AttributesOf(int individual) const {
    return said_.individuals[individual].attributes;
  }
  // Whether it is a thing to set on furniture, or has been set on some.
  bool IsSmall(int individual) const;
  bool IsPlaced(int individual) const;
  bool empty() const { return said_.groups.empty(); }
  void Move(const Members& members, int room);

  Description Finish() &&;

 private:
  struct State {
    std::vector<int> links;  // Of which it is the subject.
    int host = -1;
    std::string fixed_to;  // "floor", "wall" or "ceiling".
    bool hung = false;
    bool singled_out = false;
    int sentence = 0;
  };
  struct LinkState {
    bool weak = false;
    bool withdrawn = false;
  };

  Members Grow(const Members& figure, int count);
  Members Antecedent(const Members& figure, const Locative& where, const Members& holder) const;
  void RelateToShell(Members& figure, const Locative& where);
  void RelateToThings(Members& figure, const Locative& where);
  void RelateToPart(Members& figure, const Locative& where);
  void Pair(const Members& figure, const std::string& how, const Locative& where);
  void Place(int subject, const std::string& how, int object, const Locative& where);
  void Add(Placing link, bool weak);
  void Support(int subject, facts::Label label, int host, int passage, bool weak);
  void Fix(int subject, const std::string& shell, const Locative& where);
  void ShareHosts(size_t first_link);
  void Imply();
  void Settle(int individual);
  void FitTable(Group& group);
  void FitKind(Group& group);

  Kinds& kinds_;
  Description said_;
  std::vector<State> states_;
  std::vector<LinkState> link_states_;
  std::vector<Members> mentions_;  // The most in mind last.
  int sentence_ = 0;
  size_t first_link_ = 0;  // Of the sentence.
  size_t first_individual_ = 0;
  // The last that a part was of: "on the left of the desk, and on the right".
  Members whole_;
  std::string part_;
  int part_sentence_ = 0;
  bool took_left_ = false;
};

}  // namespace diorama::expander
