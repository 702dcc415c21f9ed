// The places that a text names, and what it says of them and not of their things.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "services/expander/prompt/chunks.h"
#include "services/expander/prompt/prompt.h"

namespace diorama::expander {

// Places are numbered as they come. The first is there from the start, though it may be named late
// or never.
class Rooms {
 public:
  // Where a noun phrase stands.
  struct Standing {
    bool first = false;      // No thing or place came before it.
    bool furnished = false;  // What it has follows.
    bool ends = false;       // Nothing more is said of it.
    bool container = false;  // It follows "in".
    bool renames = false;    // It is what an empty place is or has become.
    bool aside = false;      // It brings in nothing new: it follows "is", "for" or "creating".
  };

  explicit Rooms(const Lexicon& lexicon) : lexicon_(lexicon), places_(1) {}

  // The place that `phrase` names or refers to, if it does.
  std::optional<int> Read(const NounPhrase& phrase, const Standing& standing, int current);

  // Applies words that are all about a place: "small and messy", "art deco style", "at night".
  // Returns what they were read as, or nothing if some are not.
  std::optional<std::string> Qualify(const std::vector<Word>& words, int place);

  // Whether `phrase` says how or where a whole place is, and not where in it a thing stands:
  // "night", "eye level", "the airport".
  bool IsSetting(const NounPhrase& phrase) const;

  // Applies "red brick" of "walls", "vaulted" of "ceiling", and the number of doors or windows.
  std::string DescribeShell(const std::string& shell, const NounPhrase& phrase, int place);

  // "columns", "a stage". Empty if `phrase` is no part of a room's structure.
  std::string ReadStructure(const NounPhrase& phrase, int place);

  void SetSize(const Measure& measure, int place);

  // The storey that "the top floor" is.
  std::optional<int> StoreyOf(const NounPhrase& phrase);
  // Applies "three floors". False if `phrase` is not that.
  bool ReadStoreys(const NounPhrase& phrase);

  // Whether `phrase` is a room that a building may be without.
  bool Bar(const NounPhrase& phrase);

  // Names the first place as the known one that `phrase` is a misspelling of, if there is one.
  void Respell(const NounPhrase& phrase);
  bool IsOutdoors(const NounPhrase& phrase) const;
  // Names the first place as the room that is most like the open air, if the facts have it.
  void BringIndoors();

  Prompt& at(int place) { return places_[place]; }
  size_t size() const { return places_.size(); }
  bool is_building() const { return building_; }
  bool named() const { return !places_[0].place_words.empty(); }

  // The one room, or the building with its rooms.
  Prompt Finish() &&;

 private:
  size_t WordsOfName(const std::vector<Word>& words) const;
  bool IsPlainlyARoom(const NounPhrase& phrase) const;
  std::optional<int> Recall(const NounPhrase& phrase) const;
  void Name(const NounPhrase& phrase, int place);
  int Add(const NounPhrase& phrase);
  bool QualifyByWord(const Word& word, Prompt& place, std::string& reading);
  bool ReadCounted(const Word& word);
  size_t ReadDirection(const std::vector<Word>& words, size_t at, Prompt& place);
  bool Respell(const std::string& name);
  void GuessRoom(Prompt& place) const;

  const Lexicon& lexicon_;
  std::vector<Prompt> places_;
  bool building_ = false;  // The first place is one.
  bool vague_ = true;      // The first is so far no more than "the room".
  bool has_ground_floor_ = false;
  std::vector<std::pair<int, std::string>>
      zones_;                        // A place, and the room that a part of it is like.
  std::vector<std::string> around_;  // A building that was named after its rooms.
};

}  // namespace diorama::expander
