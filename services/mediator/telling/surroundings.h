// What the player sees in one state, in prose. It tells nothing that they could not know.
#pragma once

#include <set>

#include "services/mediator/mediation/system.h"
#include "services/mediator/telling/script.h"

namespace diorama::telling {

// Its arguments must outlive it.
class Surroundings {
 public:
  struct Exit {
    std::string to;
    std::string direction;
    std::string door;
    bool is_shut = false;
  };

  Surroundings(const Script& script, const mediation::System& system, const planner::State& state);

  const Facts& facts() const { return facts_; }
  // Empty if the player is nowhere.
  const std::string& location() const { return location_; }
  // In the story's order, without the player and the location.
  const Names& things() const { return things_; }
  bool Sees(const std::string& object) const;
  // What the player has learnt of.
  Names Topics() const;
  std::vector<Exit> Exits() const;

  // Whether the player can tell that a true fact is so.
  bool Shows(const pddl::Atom& fact) const;

  std::string Description() const;
  std::string Inventory() const;
  std::string Examined(const std::string& object) const;
  // "In the chest are a letter and a seal." Empty if nothing shows there.
  std::string Contents(const std::string& holder) const;

  // What `character` knows and the player does not.
  Names KnownOnlyTo(const std::string& character) const;
  // What a character says of `about`, or with none as a greeting, as a whole sentence.
  std::string Remark(const std::string& speaker, const std::string& about) const;

  // Null while the story goes on.
  const v1::Campaign::Passage* Ending() const;
  std::string Objective() const;

 private:
  struct Place {
    std::string relation;
    std::string host;
  };

  Names Held(const std::string& host, const char* relation) const;
  bool IsShut(const std::string& object) const;
  // "closed", "lit".
  Names Traits(const std::string& object) const;
  std::string Item(const std::string& object) const;
  std::string Items(const Names& objects) const;
  std::string ExitsInWords() const;
  // The words with which `speaker` declines to tell of `topic`; empty if there are none.
  std::string Evasion(const std::string& speaker, const std::string& topic) const;

  const Script& script_;
  const mediation::System& system_;
  Facts facts_;
  std::string location_;
  Names things_;
  std::set<std::string> in_sight_;
  std::map<std::string, Place> places_;
};

}  // namespace diorama::telling
