#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "embedded/embedded_services.h"
#include "services/relations/consensus/claim.h"
#include "services/relations/handler.h"
#include "services/relations/relate.h"
#include "tests/support/scratch_folder.h"

namespace diorama::relations {

// Rooms whose true relations are known: those of the whole starter facts that hold in one scene of
// each place, so all of them can hold at once.
class World {
 public:
  explicit World(const std::vector<std::string>& places);

  struct Room {
    std::string place;
    std::vector<Topic> things;
    std::map<Pair, Relation> truths;
    v1::Scene scene;
  };
  const std::vector<Room>& rooms() const { return rooms_; }

  // What someone who knows says of the two, in this order, with the nearest of the eight labels.
  static Claim Known(const Room& room, const std::string& subject, const std::string& object);

  // The share of all true relations that hold in the scenes that `relations` lead to.
  double Score(const Handler& relations, const std::string& crowd_version);

 private:
  ScratchFolder home_;
  embedded::EmbeddedServices services_{home_.AsHome()};
  std::vector<Room> rooms_;
};

}  // namespace diorama::relations
