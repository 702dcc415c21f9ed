// What a model is, from the name that an artist gave its file and from its size.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "diorama/v1/assets.pb.h"
#include "glm/vec3.hpp"
#include "services/assets/library/curation.h"

namespace diorama::assets {

using Role = v1::StoredModel::Role;

// What the expander has said.
struct PackKnowledge {
  std::vector<v1::KnownName> known;
  std::map<std::string, v1::Thing> meanings;  // Of the words that Namer::WordsToLookUp gave.
};

struct KnownThing {
  std::string name;
  glm::vec3 size{0.0F};
  std::vector<std::string> lineage;  // Of those that facts give a size.
  bool has_front = false;
  bool is_hung = false;
  bool is_small = false;  // It stands on other things.
  bool is_creature = false;
};

// The words of one file's name, and the things that they could mean.
struct ReadName {
  struct Guess {
    const KnownThing* thing = nullptr;
    std::string phrase;  // What it was found by.
    uint32_t words = 0;  // A bit for each of those that it accounts for.
    float merit = 0;     // By the words alone.
    bool is_in_facts = true;
  };

  std::vector<std::string> words;
  std::vector<std::string> folder_words;
  std::vector<Guess> guesses;
};

// What is known of a model's shape.
struct Looks {
  glm::vec3 size{1.0F};
  bool is_real_size = false;  // Otherwise only its proportions count.
  bool is_rigged = false;
  bool walks = false;  // One of its animations says so.
};

struct Identity {
  std::vector<std::string> names;  // Empty if its words say nothing.
  std::vector<std::string> words;  // Those that the names leave over.
  Role role = v1::StoredModel::THING;
  const KnownThing* thing = nullptr;
};

class Namer {
 public:
  // `words` must outlive it.
  Namer(const PackWords& words, const PackKnowledge& knowledge);

  // The names of all the things that these files may be, and the words that no facts know.
  std::vector<std::string> WordsToLookUp(const std::vector<std::string>& paths) const;

  // The paths of a pack's files, which teach it the artist's prefixes and order of words.
  std::vector<ReadName> Read(const std::vector<std::string>& paths) const;

  Identity Identify(const ReadName& name, const Looks& looks) const;

  // The first of a user's names, or of their singulars and endings, that is a known thing's.
  const KnownThing* Find(const std::vector<std::string>& names) const;

 private:
  // A name, or a row of the table.
  struct Phrase {
    std::vector<std::string> words;
    std::vector<const KnownThing*> things;
  };

  void AddPhrase(const std::string& text, const KnownThing* thing, bool is_first);
  std::vector<std::string> WordsOf(const std::string& text) const;
  std::vector<std::string> Separated(const std::string& word) const;
  void AddGuesses(ReadName& name) const;
  bool Is(const std::string& word, PackWords::Reading reading) const;
  // The first of the name's words that `taken` leaves and that has this reading, or -1.
  int Where(const ReadName& name, PackWords::Reading reading, uint32_t taken = 0) const;
  std::optional<Identity> AsFigure(const ReadName& name, const ReadName::Guess* best,
                                   const Looks& looks) const;
  std::optional<Identity> AsShell(const ReadName& name, const ReadName::Guess* best,
                                  const Looks& looks) const;
  Role RoleOfThing(const ReadName& name, const ReadName::Guess& best, const Looks& looks) const;

  const PackWords& table_;
  std::map<std::string, KnownThing> things_;
  std::map<std::string, const KnownThing*> by_name_;     // With their synonyms.
  std::map<std::string, const KnownThing*> by_meaning_;  // Words that only WordNet knows.
  std::map<std::string, std::vector<Phrase>> by_last_word_;
  std::set<std::string> vocabulary_;
};

}  // namespace diorama::assets
